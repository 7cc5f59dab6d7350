10 DIM a(5): LET t=0
20 INPUT "Shelf (1 to 5)? ";s
30 PRINT a(s)
40 INPUT "Price? ";p$
50 LET t=t+VAL p$
60 INPUT "Row? ";r
70 PRINT AT r,0;t
80 GO TO 20
