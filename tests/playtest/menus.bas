10 CLS : PRINT "1 Stock"'"2 Orders"'"3 Reports"
20 LET k$=INKEY$: IF k$="" THEN GO TO 20
30 IF k$="3" THEN GO TO 100
40 IF k$="1" OR k$="2" THEN PRINT "Nothing here": PAUSE 50
50 GO TO 10
100 CLS : PRINT "Daily, weekly or yearly?"
110 LET k$=INKEY$: IF k$="" THEN GO TO 110
120 IF k$="y" THEN GO TO 200
130 GO TO 10
200 CLS : INPUT "Which quarter (1-4)? ";q
210 IF q<1 OR q>4 THEN GO TO 200
220 IF q=3 THEN PRINT total
230 GO TO 10
300 PRINT "Nothing leads here"
