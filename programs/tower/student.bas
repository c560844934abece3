#!machine spectrum48
# check: part
# Your solver for Tower. Use lines 5000 to 5999 and no others.
#
# When the player presses S, the game does GO SUB 5000. The discs may then be
# in any legal position. Bring them all to peg 3 in the fewest moves, and RETURN.
#
#   n            the number of discs, from 1 to 10. Only read it
#   p(d)         the peg, 1 to 3, of disc d. Disc 1 is the smallest. Only read it
#   GO SUB 4000  moves the top disc of peg f to peg t, and updates p()
#
# Every other one-letter variable and array is yours, and keeps its value over
# GO SUB 4000. Longer names belong to the game. Use no USR.
#
#   zxtower library.tap my-solver.bas
#   zxtower mark tower my-solver.bas

5000 REM Bring all n discs to peg 3
# A move looks like this. Take out the REM to see it.
5010 REM LET f=p(1): LET t=3: IF f<>t THEN GO SUB 4000
5090 RETURN

# Some questions to start from:
#
#  1. Where must all the other discs be when the largest one moves?
#  2. What is there to do if the largest is on the right peg already?
#  3. The pegs are 1, 2 and 3. Given two of them, what sum gives the third?
#  4. A routine may GO SUB to itself, but all the calls share its variables.
#     How can an array keep each call's values safe?
5100 REM Bring discs 1 to k to peg g
5190 RETURN
