# fault: 200
10 REM HANGMAN
20 RANDOMIZE : RESTORE
30 FOR i=0 TO INT (RND*4): READ w$: NEXT i
40 DATA "jukebox","wizard","plywood","sphinx"
50 LET g$="--------"( TO LEN w$): LET l=6
60 CLS : PRINT g$'"Lives ";l
70 PRINT "A letter please"
80 PAUSE 0: LET k$=INKEY$
90 IF k$<"a" OR k$>"z" THEN GO TO 80
100 LET f=0
110 FOR i=1 TO LEN w$
120 IF w$(i)=k$ THEN LET g$(i)=k$: LET f=1
130 NEXT i
140 IF NOT f THEN LET l=l-1
150 IF g$=w$ THEN GO TO 190
160 IF l THEN GO TO 60
170 PRINT "Hanged": PAUSE 50
180 RUN
190 PRINT "Saved!"
200 NEXT j
