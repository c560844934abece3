#!machine spectrum48
#
# The game: what each key does.
#
#   key    the code of the last key. 8 to 11 are LEFT, RIGHT, DOWN and UP;
#          a Spectrum has those arrows on 5, 8, 6 and 7, which work too
#   said   1 while row 20 holds a message

6000 REM Only a solver that is missing, or has no RETURN, gets here
6010 PRINT AT 20,0;INK 6;BRIGHT 1;" No RETURN in lines 5000-5999",: STOP: RUN

6100 REM Show the keys and the score
6110 PRINT #1;AT 0,0;INK 5;" LEFT RIGHT";INK 7;"  ";INK 5;"UP";INK 7;" lift ";INK 5;"DOWN";INK 7;" drop";\
     AT 1,1;INK 5;"S";INK 7;" give up   ";INK 5;"R";INK 7;" restart  ";INK 5;"Q";INK 7;" quit";
6120 LET fewest=INT (2^discs-.5): LET said=0: LET stride=1+INT (discs/4)
6130 PRINT AT 2,23-LEN STR$ fewest;"MINIMUM ";fewest;AT 2,1;BRIGHT 1;"MOVES 0"

6200 REM Obey one key
6210 GO SUB 6600: IF said THEN PRINT AT 20,0,,: LET said=0
6220 IF (key=8 OR key=CODE "5") AND peg>1 THEN LET aim=peg-1: GO SUB 1200
6230 IF (key=9 OR key=CODE "8") AND peg<3 THEN LET aim=peg+1: GO SUB 1200
6240 IF (key=11 OR key=CODE "7") AND NOT held THEN GO SUB 6300
6250 IF (key=10 OR key=CODE "6") AND held THEN GO SUB 6350
6260 IF key=CODE "s" OR key=CODE "S" THEN GO SUB 6400
6270 GO SUB 2300: IF NOT won THEN GO TO 6200
6280 GO TO 6500

6300 REM UP
6310 IF PEEK pile THEN GO SUB 2000: RETURN
6320 PRINT AT 20,5;INK 6;BRIGHT 1;"There is nothing to lift": LET said=1: RETURN

6350 REM DOWN
6360 GO SUB 2200: IF fits THEN GO SUB 2100: RETURN
6370 PRINT AT 20,1;INK 6;BRIGHT 1;"ILLEGAL MOVE: disc is too big": LET said=1: BEEP .1,-12: RETURN

# A disc in the air goes back first. That is free, so the finish is still the
# shortest. The computer moves twice as fast as the player.
6400 REM Give up: the solver takes over
6410 IF held THEN LET aim=home: GO SUB 1200: GO SUB 2100
6420 PRINT AT 20,4;INK 4;"The computer is playing": LET before=moves: LET stride=2*stride
6430 LET n=discs: LET f=0: LET t=0: RESTORE 5000: GO SUB 5000
6440 LET stride=stride/2: PRINT AT 20,0,,: GO SUB 2300: IF won THEN RETURN
6450 IF moves=before THEN PRINT AT 20,0;INK 6;BRIGHT 1;"Write your solver from line 5000"
6460 IF moves>before THEN PRINT AT 20,2;INK 6;BRIGHT 1;"The solver returned too soon"
6470 LET said=1: RETURN

6500 REM The end: only R and Q are left
6510 PRINT AT air-1,0,,: BEEP .06,12: BEEP .06,16: BEEP .06,19: BEEP .12,24
6520 PRINT AT air-1,11;PAPER 4;INK 0;BRIGHT 1;"  SOLVED  "
6530 GO SUB 6600: GO TO 6530

# The firmware keeps the last key at 23560, and PAUSE ends at once if it is
# new. So a tap during an animation counts, which INKEY$ would miss.
6600 REM Wait for a key
6610 PAUSE 0

# PAUSE 1 uses the key up, or INPUT or the editor would get it too.
6700 REM R and Q work at any time, even between the solver's moves
6710 LET key=PEEK 23560: IF key=CODE "r" OR key=CODE "R" THEN PAUSE 1: RUN
6720 IF key<>CODE "q" AND key<>CODE "Q" THEN RETURN

6800 REM Quit
6810 PAUSE 1: BORDER 7: PAPER 7: INK 0: CLS: PRINT "RUN plays again."
