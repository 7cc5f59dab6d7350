10 LET x=15: LET y=10
20 PRINT AT y,x;"*"
30 LET k$=INKEY$
40 PRINT AT y,x;" "
50 LET x=x+(k$="p" AND x<31)-(k$="o" AND x>0): LET y=y+(k$="a")-(k$="q" AND y>0)
60 GO TO 20
