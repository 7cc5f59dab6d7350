10 LET s$="": FOR i=1 TO 4: LET s$=s$+STR$ (INT (RND*6)+1): NEXT i
20 INPUT "Your guess: ";g$: IF LEN g$<>4 THEN GO TO 20
30 LET b=0: FOR i=1 TO 4: IF g$(i)=s$(i) THEN LET b=b+1
40 NEXT i
50 PRINT AT 0,0;b: IF b<4 THEN GO TO 20
60 PRINT FN w(3)
