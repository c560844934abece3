#!machine spectrum48
# check: part
# The game: what each key does.
#
#   key    the code of the last key. 8 to 11 are LEFT, RIGHT, DOWN and UP;
#          a Spectrum has those arrows on 5, 8, 6 and 7, which work too
#   said   1 while row 20 holds a message

6000 REM Only a solver that is missing, or has no RETURN, gets here
# check: allow unreachable
6010 PRINT AT 20,0;INK 6;BRIGHT 1;"  No RETURN in lines 5000-5999",: STOP: RUN

6100 REM Show the keys and the score
6110 PRINT #1;INK 5;AT 0,1;"LEFT RIGHT  UP";AT 0,21;"DOWN";AT 1,1;"S";AT 1,13;"R";AT 1,24;"Q";\
     INK 7;AT 0,16;"lift";AT 0,26;"drop";AT 1,3;"give up";AT 1,15;"restart";AT 1,26;"quit";
6120 LET fewest=INT (2^discs-.5): LET said=0: LET stride=1+INT (discs/4)
6130 PRINT AT 2,23-LEN STR$ fewest;"MINIMUM ";fewest;AT 2,1;BRIGHT 1;"MOVES 0"

6200 REM Wait for a key, and obey it
6210 LET key=CODE INKEY$: IF key=0 THEN GO TO 6210
6220 IF said THEN PRINT AT 20,0,,: LET said=0
6230 IF key=8 OR key=CODE "5" THEN LET aim=peg-(peg>1): GO TO 6300
6240 IF key=9 OR key=CODE "8" THEN LET aim=peg+(peg<3): GO TO 6300
6250 IF key=11 OR key=CODE "7" THEN GO TO 6400
6260 IF key=10 OR key=CODE "6" THEN GO TO 6500
6270 IF key=CODE "s" OR key=CODE "S" THEN GO TO 6600
6280 GO SUB 6900: GO TO 6200

# An empty marker moves so fast that one press would count twice.
6300 REM LEFT and RIGHT
6310 GO SUB 1200: IF held THEN GO TO 6200
6320 IF INKEY$<>"" THEN GO TO 6320
6330 GO TO 6200

6400 REM UP
6410 IF held THEN GO TO 6200
6420 IF PEEK pile THEN GO SUB 2000: GO TO 6200
6430 PRINT AT 20,4;INK 6;BRIGHT 1;"There is nothing to lift": LET said=1: GO TO 6320

6500 REM DOWN
6510 IF NOT held THEN GO TO 6200
6520 GO SUB 2200: IF fits THEN GO SUB 2100: GO TO 6700
6530 PRINT AT 20,1;INK 6;BRIGHT 1;"ILLEGAL MOVE: disc is too big": BEEP .1,-12: LET said=1: GO TO 6320

# A disc in the air goes back first. That is free, so the finish is still the
# shortest. The computer's discs rise and fall twice as fast as the player's.
6600 REM S gives up: the solver takes over
6610 IF held THEN LET aim=home: GO SUB 1200: GO SUB 2100
6620 PRINT AT 20,4;INK 4;"The computer is playing": LET before=moves: LET stride=2*stride
6630 LET n=discs: LET f=0: LET t=0: RESTORE 5000: GO SUB 5000
6640 LET stride=stride/2: PRINT AT 20,0,,: GO SUB 2300: IF won THEN GO TO 6720
6650 IF moves=before THEN PRINT AT 20,0;INK 6;BRIGHT 1;"Write your solver from line 5000"
6660 IF moves>before THEN PRINT AT 20,2;INK 6;BRIGHT 1;"The solver returned too soon"
6670 LET said=1: GO TO 6320

6700 REM Is that the end? Then only R and Q are left
6710 GO SUB 2300: IF NOT won THEN GO TO 6200
6720 PRINT AT air-1,0,,AT air-1,11;PAPER 4;INK 0;BRIGHT 1;"  SOLVED  "
6730 BEEP .06,12: BEEP .06,16: BEEP .06,19: BEEP .12,24
6740 GO SUB 6800: GO TO 6740

6800 REM Look for R or Q without waiting. The solver's moves do this too
6810 LET key=CODE INKEY$: IF key=0 THEN RETURN

6900 REM R restarts and Q quits
6910 IF key=CODE "r" OR key=CODE "R" THEN RUN
6920 IF key<>CODE "q" AND key<>CODE "Q" THEN RETURN
6930 BORDER 7: PAPER 7: INK 0: CLS: PRINT "RUN plays again."
