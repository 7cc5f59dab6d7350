# fault: 190
10 REM SAFE CRACKER
20 RANDOMIZE : DIM c(4)
30 FOR i=1 TO 4: LET c(i)=INT (RND*6)+1: NEXT i
40 PRINT "Four digits, each 1 to 6"
50 FOR t=1 TO 12
60 INPUT "Code? "; LINE g$
70 IF LEN g$<>4 THEN GO TO 60
80 LET b=0
90 FOR i=1 TO 4
100 LET b=b+(CODE g$(i)-48=c(i))
110 NEXT i
120 PRINT g$;" ";b;" right"
130 IF b=4 THEN GO TO 170
140 NEXT t
150 PRINT "The police arrive"
160 STOP
170 PRINT "It swings open"
180 BEEP .5,12
190 RETURN
200 REM end
