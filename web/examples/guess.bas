#!machine spectrum48
# The machine thinks of a number, and you find it.
10 RANDOMIZE
20 LET secret=1+INT (RND*100)
30 LET tries=0
40 PRINT "My number is from 1 to 100."'
50 INPUT "Your guess? ";guess
60 GO SUB 200
70 PRINT guess;" is ";INK colour;r$
80 IF guess<>secret THEN GO TO 50
90 PRINT '"You took ";tries;" tries."
100 BEEP .1,12: BEEP .3,19: STOP

# Judges a guess: r$ is the answer.
200 LET tries=tries+1
210 LET r$="right!": LET colour=4
220 IF guess<secret THEN LET r$="too low": LET colour=1
230 IF guess>secret THEN LET r$="too high": LET colour=2
240 RETURN
