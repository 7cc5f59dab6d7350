10 DIM v$(8,4): DIM n$(8,4): LET room=1: LET key=0
20 FOR i=1 TO 8: READ v$(i),n$(i): NEXT i
30 DATA "LOOK","TREE","GO","NORT","TAKE","SOUT","DROP","LAMP","OPEN","KEY","READ","BOOK","EAT","CHES","RUB","CAKE"
40 CLS : PRINT "You are in room ";room
50 INPUT "What now? ";a$
60 LET b$="": LET c$=""
70 FOR i=1 TO LEN a$: IF a$(i)=" " THEN LET b$=a$( TO i-1): LET c$=a$(i+1 TO )
80 NEXT i
90 LET b$=(b$+"    ")( TO 4): LET c$=(c$+"    ")( TO 4): LET v=0: LET n=0
100 FOR i=1 TO 8: IF v$(i)=b$ THEN LET v=i
110 IF n$(i)=c$ THEN LET n=i
120 NEXT i
130 IF v=2 AND n=2 AND room<3 THEN LET room=room+1
140 IF v=2 AND n=3 AND room>1 THEN LET room=room-1
150 IF v=3 AND n=5 AND room=3 THEN LET key=1
160 IF v=5 AND n=7 AND room=1 AND key=1 THEN PRINT AT 30,0;"Gold!"
170 GO TO 40
