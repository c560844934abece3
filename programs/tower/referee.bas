#!machine spectrum48
#!autostart 10
#
# The referee stands in for the game, and tries a solver on all 363 positions
# of 1 to 5 discs. Like the game, it leaves one-letter names to the solver.
#
#   ndiscs, posn   the position: digit d of posn in base 3 is the peg of disc d, less 1
#   fewest, made   the moves that it needs, and that the solver has made
#   checksum       what the weighted sum of p() should be
#   pfirst         where p() is. It is the first variable, until a DIM moves it
#
# The true position is in memory, out of the solver's way:
#
#   65000+peg      the top disc of the peg, or 9 for none
#   65010+d        the disc under disc d, or 9
#   65020+d        the weight of disc d, 3^(d-1)
#   65030+d        the peg that disc d started on
#
# Each variable, and each line before 5000, slows the solver. So there are few.

  10 CLEAR 64999: GO TO 7000

# A solver may go on past the fewest moves, since it may yet turn out to be
# wrong in a worse way. 250 moves are enough to visit every position.
4000 GO SUB 4100: IF f<>1 AND f<>2 AND f<>3 OR t<>1 AND t<>2 AND t<>3 THEN GO TO 8100
4010 LET lifted=PEEK (65000+f): IF lifted>=PEEK (65000+t) THEN GO TO 8100
4020 POKE 65000+f,PEEK (65010+lifted): POKE 65010+lifted,PEEK (65000+t): POKE 65000+t,lifted: \
     LET p(lifted)=t: LET checksum=checksum+(t-f)*PEEK (65020+lifted): \
     LET made=made+1: IF made<250 THEN RETURN
4030 GO TO 8300

# Is p() as it was left? 144 is the name of that array in memory.
4100 IF PEEK pfirst=144 THEN IF p(1)+3*p(2)+9*p(3)+27*p(4)+81*p(5)=checksum THEN RETURN
4110 GO TO 8400

6000 REM The solver is missing, or ran off its end
6010 CLS: PRINT AT 2,0;"no RETURN in lines 5000-5999": GO TO 8800

7000 REM Try every position
7010 DIM p(10): LET f=0: LET t=0: LET lifted=0: LET checksum=0: LET made=0
7020 LET pfirst=PEEK 23627+256*PEEK 23628: LET ndiscs=1: LET posn=0: LET tried=0
7030 POKE 65021,1: POKE 65022,3: POKE 65023,9: POKE 65024,27: POKE 65025,81
7040 PRINT "REFEREE. Trying the solver on"
7050 GO SUB 7200: LET n=ndiscs: LET f=0: LET t=0: RESTORE 5000: GO SUB 5000
7060 GO SUB 4100: IF PEEK 65001<9 OR PEEK 65002<9 THEN GO TO 8200
7070 IF made>fewest THEN GO TO 8300
7080 LET tried=tried+1: LET posn=posn+1: IF posn<3*PEEK (65020+ndiscs) THEN GO TO 7050
7090 IF ndiscs<5 THEN LET ndiscs=ndiscs+1: LET posn=0: GO TO 7050
7100 GO SUB 7400: CLS: PRINT AT 1,0;tried;" positions";AT 0,0;"PASS": GO TO 9999

# From the largest disc down: disc d costs 2^(d-1) moves if it is not where it
# is wanted, and then the smaller ones are wanted on the third peg.
7200 REM Set up the position, and count the moves that it needs
7210 POKE 65001,9: POKE 65002,9: POKE 65003,9: LET made=0: LET checksum=0
7220 LET lifted=ndiscs: LET digits=posn: LET wanted=3: LET fewest=0
7230 LET t=INT ((digits+.5)/PEEK (65020+lifted))+1: LET digits=digits-(t-1)*PEEK (65020+lifted): \
     LET p(lifted)=t: LET checksum=3*checksum+t: POKE 65030+lifted,t: \
     POKE 65010+lifted,PEEK (65000+t): POKE 65000+t,lifted: \
     LET fewest=2*fewest: IF t<>wanted THEN LET fewest=fewest+1: LET wanted=6-wanted-t
7240 LET lifted=lifted-1: IF lifted THEN GO TO 7230

# The POKE keeps "scroll?" from holding up a solver that prints.
7300 REM Show the position that the solver was given
7310 PRINT AT 1,0;"n=";CHR$ (48+ndiscs);" p()=";: LET lifted=1
7320 PRINT CHR$ (48+PEEK (65030+lifted));" ";: IF lifted<ndiscs THEN LET lifted=lifted+1: GO TO 7320
7330 PRINT: POKE 23692,255: RETURN

# A write that changes nothing, or is undone before the next move, shows only
# in the text. A line is its number (2 bytes), its length (2) and its codes:
# 14 hides a number's five bytes, 234 is REM and 241 is LET.
7400 REM Look through the solver for LET p(
7410 LET ahead=PEEK 23635+256*PEEK 23636
7420 LET lineno=256*PEEK ahead+PEEK (ahead+1): IF lineno>5999 THEN RETURN
7430 LET byte=ahead+4: LET ahead=byte+PEEK (ahead+2)+256*PEEK (ahead+3): IF lineno<5000 THEN GO TO 7420
7440 IF byte>=ahead OR PEEK byte=234 THEN GO TO 7420
7450 IF PEEK byte=241 THEN IF PEEK (byte+2)=CODE "(" AND \
     (PEEK (byte+1)=CODE "p" OR PEEK (byte+1)=CODE "P") THEN GO TO 8500
7460 LET byte=byte+1+(5 AND PEEK byte=14): GO TO 7440

8000 REM The reasons for failing
8100 CLS: PRINT AT 2,0;"illegal move"'"move ";made+1;" had f=";f;" t=";t: GO TO 8800
8200 CLS: PRINT AT 2,0;"not solved"'made;" made, ";fewest;" needed": GO TO 8800
8300 CLS: PRINT AT 2,0;"more moves than needed"'made;" made, ";fewest;" needed": GO TO 8800
8400 CLS: PRINT AT 2,0;"wrote to p()": GO TO 8800
8500 CLS: PRINT AT 1,0;"line ";lineno'"wrote to p()": GO TO 8810
8800 GO SUB 7300
8810 PRINT AT 0,0;"FAIL"
9999 REM The end
