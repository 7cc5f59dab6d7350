# fault: 330
10 REM THE CRYPT
20 DIM v$(5,3): DIM n$(5,3)
30 FOR i=1 TO 5: READ v$(i),n$(i): NEXT i
40 DATA "get","rop","tie","rin","cli","pit","loo","bat","eat","bun"
50 LET r=0: LET t=0
60 PRINT "You are in a damp crypt."
70 INPUT "What now? "; LINE a$
80 FOR p=1 TO LEN a$: IF a$(p)=" " THEN GO TO 100
90 NEXT p: PRINT "Two words please": GO TO 70
100 LET b$=(a$+"   ")( TO 3): LET c$=(a$+"    ")(p+1 TO p+3)
110 LET v=0: LET n=0
120 FOR i=1 TO 5: IF v$(i)=b$ THEN LET v=i
130 IF n$(i)=c$ THEN LET n=i
140 NEXT i: POKE 23692,255
150 IF v*n=0 THEN PRINT "Eh?": GO TO 70
160 IF v=1 AND n=1 THEN LET r=1: PRINT "Taken": GO TO 70
170 IF v=2 AND n=2 AND r THEN LET t=1: PRINT "Tied": GO TO 70
180 IF v=3 AND n=3 AND t THEN GO TO 320
190 PRINT "You can't": GO TO 70
320 PRINT "Down you go"
330 READ d$: PRINT d$
