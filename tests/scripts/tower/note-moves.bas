# Stands in for the game, and notes each of the solver's moves in m$.
10 DIM p(10): LET m$="": STOP
4000 LET d=1
4010 IF p(d)<>f THEN LET d=d+1: GO TO 4010
4020 LET p(d)=t: LET m$=m$+STR$ f+STR$ t+" ": RETURN
