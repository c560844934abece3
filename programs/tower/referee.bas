#!machine spectrum48
#!autostart 10
# check: part
# The referee stands in for the game. It tries a solver on all 363 positions of
# 1 to 5 discs, and on some of up to 10. Like the game, it leaves one-letter
# names to the solver. `zxtower mark tower` gives it the positions one by one.
#
#   ndiscs         the number of discs
#   fewest, made   the moves that the position needs, and that the solver has made
#   most           the move at which the solver is stopped
#   fault          0 none, 1 illegal move, 2 not solved, 3 more moves than needed,
#                  4 wrote to p(), 5 no RETURN
#   pfirst         where p() is. It is the first variable, until a DIM moves it
#
# The true position is in memory, out of the solver's way:
#
#   65000+peg      the top disc of the peg, or 11 for none
#   65004, 65005   the moves that are left before `most`
#   65010+d        the disc under disc d, or 11
#   65030+d        the peg that disc d started on
#
# Each variable, and each line before 5000, slows the solver. So there are few.

  10 CLEAR 64999: GO TO 7000

# The move is made by the code of referee-move.asm, which refuses a wrong one.
4000 IF USR 65100 THEN RETURN
4010 GO SUB 7260: LET fault=1+2*(made=most): GO TO 7075

6000 REM The solver is missing, or ran off its end
6010 LET fault=5: GO TO 7080

7000 REM Try every position
7010 DIM p(10): LET f=0: LET t=0: LET lifted=0: LET made=0: LET most=0
7020 LET pfirst=PEEK 23627+256*PEEK 23628: LET fewest=0: LET fault=0
7030 LET ndiscs=1: LET tried=0: LET larger=0: POKE 65031,1
7035 RESTORE 9000: LET lifted=65100
7036 READ t: IF t>=0 THEN POKE lifted,t: LET lifted=lifted+1: GO TO 7036
7040 PRINT "REFEREE. Trying the solver on"
7050 GO SUB 7300
7060 GO SUB 7200: LET n=ndiscs: LET f=0: LET t=0: RESTORE 5000: GO SUB 5000
7070 GO SUB 7260: LET fault=(2 AND PEEK 65001+PEEK 65002<22): IF made>fewest AND NOT fault THEN LET fault=3
7075 IF fault THEN GO SUB 7350
7080 IF fault THEN GO TO 8000
7090 IF ndiscs>5 THEN GO TO 7140

# The next position: the pegs count up, as the digits of a number do.
7100 LET tried=tried+1: LET lifted=1
7110 IF PEEK (65030+lifted)<3 THEN POKE 65030+lifted,PEEK (65030+lifted)+1: GO TO 7050
7120 POKE 65030+lifted,1: LET lifted=lifted+1: IF lifted<=ndiscs THEN GO TO 7110
7130 IF ndiscs<5 THEN LET ndiscs=lifted: POKE 65030+lifted,1: GO TO 7050

7140 RESTORE 7180+larger: READ ndiscs: IF NOT ndiscs THEN GO TO 7170
7150 LET larger=larger+1: LET lifted=1
7160 READ t: POKE 65030+lifted,t: LET lifted=lifted+1: IF lifted<=ndiscs THEN GO TO 7160
7165 GO TO 7050
7170 GO SUB 7400: CLS: PRINT AT 1,0;tried;" positions"'"and ";larger;" of 6 to 10 discs";AT 0,0;"PASS": GO TO 9999
7180 DATA 6,2,3,1,1,3,2
7181 DATA 8,1,2,3,1,2,1,3,3
7182 DATA 10,1,1,1,1,1,1,1,1,1,1
7183 DATA 0

# From the largest disc down: disc d costs 2^(d-1) moves if it is not where it
# is wanted, and then the smaller ones are wanted on the third peg. A solver may
# go on past the fewest moves, since it may yet turn out to be wrong in a worse way.
7200 REM Set up the position, and count the moves that it needs
7210 POKE 65001,11: POKE 65002,11: POKE 65003,11: POKE 23692,255
7220 LET lifted=ndiscs: LET f=3: LET fewest=0
7230 LET t=PEEK (65030+lifted): LET p(lifted)=t: POKE 65010+lifted,PEEK (65000+t): POKE 65000+t,lifted: \
     LET fewest=2*fewest: IF t<>f THEN LET fewest=fewest+1: LET f=6-f-t
7240 LET lifted=lifted-1: IF lifted THEN GO TO 7230
7250 LET most=fewest+250: POKE 65005,INT (most/256): POKE 65004,most-256*PEEK 65005: RETURN
7260 LET made=most-PEEK 65004-256*PEEK 65005: RETURN

7300 REM Show the position that the solver was given
7310 PRINT AT 1,0;"n=";ndiscs;" p()=";: LET lifted=1
7320 PRINT CHR$ (48+PEEK (65030+lifted));" ";: IF lifted<ndiscs THEN LET lifted=lifted+1: GO TO 7320
7330 PRINT: RETURN

# A write to p() explains any other fault, so it is the one to report. 144 is
# the name of that array in memory.
7350 REM Is p() the true position?
7355 LET pegno=1: IF PEEK pfirst<>144 THEN LET fault=4: RETURN
7360 LET lifted=PEEK (65000+pegno)
7370 IF lifted<11 THEN IF p(lifted)<>pegno THEN LET fault=4: RETURN
7380 IF lifted<11 THEN LET lifted=PEEK (65010+lifted): GO TO 7370
7390 IF pegno<3 THEN LET pegno=pegno+1: GO TO 7360
7395 RETURN

# A write that changes nothing, or is undone in time, shows only in the text.
# A line is its number (2 bytes), its length (2) and its codes: 14 hides a
# number's five bytes, 234 is REM and 241 is LET.
7400 REM Look through the solver for LET p(
7410 LET ahead=PEEK 23635+256*PEEK 23636
7420 LET lineno=256*PEEK ahead+PEEK (ahead+1): IF lineno>5999 THEN RETURN
7430 LET byte=ahead+4: LET ahead=byte+PEEK (ahead+2)+256*PEEK (ahead+3): IF lineno<5000 THEN GO TO 7420
7440 IF byte>=ahead OR PEEK byte=234 THEN GO TO 7420
7450 IF PEEK byte=241 THEN IF PEEK (byte+2)=CODE "(" AND \
     (PEEK (byte+1)=CODE "p" OR PEEK (byte+1)=CODE "P") THEN GO TO 8600
7460 LET byte=byte+1+(5 AND PEEK byte=14): GO TO 7440

8000 REM The reasons for failing
8010 CLS: PRINT AT 2,0;: GO TO 8000+100*fault
8100 PRINT "illegal move"'"move ";made+1;" had f=";f;" t=";t: GO TO 8800
8200 PRINT "not solved"'made;" made, ";fewest;" needed": GO TO 8800
8300 PRINT "more moves than needed"'made;" made, ";fewest;" needed": GO TO 8800
8400 PRINT "wrote to p()": GO TO 8800
8500 PRINT "no RETURN in lines 5000-5999": GO TO 8800
8600 CLS: PRINT AT 1,0;"line ";lineno'"wrote to p()": GO TO 8810
8800 GO SUB 7300
8810 PRINT AT 0,0;"FAIL"

9000 REM referee-move.asm
9010 DATA 62,255,50,140,92,42,75,92,126,254,144,32,82,229,17,56
9020 DATA 0,25,205,181,254,79,205,181,254,71,209,183,40,65,205,175
9030 DATA 254,121,183,40,58,126,245,121,205,175,254,241,190,56,48,40
9040 DATA 46,245,126,229,111,135,135,133,198,3,38,0,111,25,209,126
9050 DATA 185,32,27,112,26,79,198,10,205,175,254,126,18,241,119,120
9060 DATA 205,175,254,113,237,75,236,253,11,237,67,236,253,201,241,1
9070 DATA 0,0,201,33,232,253,133,111,201,203,126,17,6,0,40,2
9080 DATA 30,19,235,25,229,197,33,231,254,14,6,213,6,5,229,19
9090 DATA 26,190,32,3,35,16,248,225,17,5,0,40,6,25,209,13
9100 DATA 32,233,213,209,121,60,203,63,193,225,201,0,0,3,0,0
9110 DATA 130,64,0,0,0,0,0,2,0,0,130,0,0,0,0,0
9120 DATA 0,1,0,0,129,0,0,0,0
9900 DATA -1
9999 REM The end
