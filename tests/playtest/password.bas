10 INPUT "First word? ";a$
20 INPUT "Second word? ";b$
30 IF a$="open" AND b$="sesame" THEN GO TO 100
40 PRINT "No": GO TO 10
100 PRINT z
