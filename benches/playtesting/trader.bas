# fault: 230
10 REM SPICE TRADER
20 LET c=100: LET s=0: LET d=0
30 LET p=5+INT (RND*16): LET d=d+1
40 CLS : PRINT "Day ";d;" Cash ";c'"Sacks ";s;" Price ";p
50 PRINT "Buy, Sell or Wait?"
60 LET k$=INKEY$: IF k$="" THEN GO TO 60
70 IF k$="w" THEN GO TO 30
80 IF k$="s" THEN GO TO 150
90 IF k$<>"b" THEN GO TO 60
100 INPUT "How many? ";q
110 IF q<0 OR q*p>c THEN GO TO 100
120 LET c=c-q*p: LET s=s+q
130 GO TO 30
150 LET c=c+s*p
160 LET s=0
170 IF c>=1000 THEN GO TO 210
180 GO TO 30
210 PRINT "You retire rich"
220 LET t$="TYCOON"
230 PRINT t$( TO 8)
