10 LET w$="ZEPHYR": LET f=0: LET m=0: DIM u(6)
20 INPUT "Letter? ";l$: LET h=0
30 FOR i=1 TO 6: IF w$(i)=l$ AND u(i)=0 THEN LET u(i)=1: LET f=f+1: LET h=1
40 NEXT i: IF NOT h THEN LET m=m+1: IF m=3 THEN STOP
50 IF f<6 THEN GO TO 20
60 PRINT AT 0,33;"win"
