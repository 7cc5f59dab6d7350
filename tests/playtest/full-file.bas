10 DIM n$(25,12): LET n=0
20 CLS : INPUT "Add or List? ";c$
30 IF c$="l" THEN PRINT n
40 IF c$<>"a" OR n>25 THEN GO TO 20
50 LET n=n+1: INPUT "Name? ";n$(n)
60 GO TO 20
