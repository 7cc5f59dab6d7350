10 INPUT "Name? ";n$
20 PRINT "Hello ";n$
30 INPUT "Pick a number from 1 to 10: ";n
40 IF n<1 OR n>10 THEN GO TO 30
50 PRINT AT n,0;100/n
60 INPUT "Again? (y/n) ";a$
70 IF a$(1)="y" THEN GO TO 30
