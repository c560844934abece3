#!machine spectrum48
# Frere Jacques. Each note is its beats, and its semitones above middle C.
10 FOR l=1 TO 4
20 FOR r=1 TO 2
30 RESTORE 100*l: READ w$,notes
40 PRINT INK l;w$
50 FOR n=1 TO notes
60 READ beats,pitch: BEEP beats/3,pitch
70 NEXT n: NEXT r: NEXT l
100 DATA "Frere Jacques",4,1,0,1,2,1,4,1,0
200 DATA "Dormez-vous?",3,1,4,1,5,2,7
300 DATA "Sonnez les matines!",6,.5,7,.5,9,.5,7,.5,5,1,4,1,0
400 DATA "Ding, dang, dong",3,1,0,1,-5,2,0
