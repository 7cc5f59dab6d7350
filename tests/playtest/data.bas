10 FOR r=1 TO 12
20 READ a$: CLS : PRINT "Round ";r;a$;" press any key"
30 FOR t=1 TO 1500: NEXT t
40 PAUSE 0
50 NEXT r
60 DATA "a","b","c","d","e","f","g","h"
