# fault: 210
10 REM LANDER
20 LET h=200: LET v=20: LET f=90
30 CLS
40 PRINT AT 2,0;"Height ";h;"   "
50 PRINT "Speed ";v;"   "
60 PRINT "Fuel ";f;"   "
70 INPUT "Burn (0-20)? ";b
80 IF b<0 OR b>20 THEN GO TO 70
90 IF b>f THEN LET b=f
100 LET f=f-b
110 LET v=v+4-b
120 LET h=h-v
130 IF h>0 THEN GO TO 40
140 IF v<6 THEN GO TO 200
150 PRINT "CRASH"
160 INPUT "Again? ";a$
170 IF a$="y" THEN RUN
180 STOP
200 PRINT "A fine landing"
210 PRINT "Bonus ";FN b(f)
