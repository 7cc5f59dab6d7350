10 DIM s(8): INPUT "Your name? ";n$
20 FOR r=1 TO 10
30 LET a=INT (RND*90)+10: LET b=INT (RND*90)+10
40 CLS : PRINT n$;", what is ";a;"+";b;"?"
50 INPUT c
60 IF c<>a+b THEN PRINT "Wrong": STOP
70 LET s(r)=1: BEEP .3,10
80 NEXT r
