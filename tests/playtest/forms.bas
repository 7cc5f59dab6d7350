10 DIM b(8,8): DIM c(12)
20 INPUT "Square (like e4) "; LINE m$
30 IF LEN m$<>2 THEN GO TO 20
40 LET b(CODE m$-96,VAL m$(2))=1
50 INPUT "Name (up to 20 letters) ";n$
60 FOR i=1 TO LEN n$: LET c(i)=1: NEXT i
