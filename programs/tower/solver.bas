#!machine spectrum48
# check: part
# The solver: from any position to peg 3 in the fewest moves.
#
# To gather discs 1 to k on peg g, look at disc k, the largest. If it is there
# already it need never move. If not it must move once, and before it can, all
# the smaller discs must be gathered on the third peg. Either way what is left
# is the same task with one disc fewer.
#
# GO SUB remembers where to return to, but not k and g. So the routine keeps
# them on a stack, k() and g(), whose height is s.

5000 REM Gather all n discs on peg 3
5010 DIM k(n): DIM g(n): LET s=0
5020 LET k=n: LET g=3: GO SUB 5100
5030 RETURN

5100 REM Gather discs 1 to k on peg g
5110 IF k=0 THEN RETURN
5120 IF p(k)=g THEN GO TO 5170
# Push the arguments, clear the way, and pop them. The pegs add up to 6.
5130 LET s=s+1: LET k(s)=k: LET g(s)=g
5140 LET g=6-g-p(k): LET k=k-1: GO SUB 5100
5150 LET k=k(s): LET g=g(s): LET s=s-1
5160 LET f=p(k): LET t=g: GO SUB 4000
# Disc k is in place. This call comes last, so k and g need no saving.
5170 LET k=k-1: GO SUB 5100
5180 RETURN
