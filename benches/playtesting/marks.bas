# fault: 210
10 REM CLASS MARKS
20 LET t=0: LET n=0: LET f=0: LET u=0
30 PRINT "Enter marks out of 100."
40 PRINT "Type 999 when done."
50 INPUT "Mark: ";m
60 IF m=999 THEN GO TO 130
70 IF m<0 OR m>100 THEN GO TO 50
80 LET n=n+1
90 LET t=t+m
100 IF m<40 THEN LET f=f+1: LET u=u+m
110 GO TO 50
130 IF n<3 THEN PRINT "Three at least": GO TO 50
140 CLS
150 PRINT "Pupils ";n
160 PRINT "Mean ";t/n
170 PRINT "Failed ";f
180 INPUT "Details (y/n)? ";a$
190 IF a$<>"y" THEN STOP
200 PRINT "Mean of failures ";
210 PRINT u/f
