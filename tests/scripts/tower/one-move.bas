# Moves from peg 1 to peg 2, whatever the position.
5000 LET f=1: LET t=2: GO SUB 4000: RETURN
