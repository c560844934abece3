#!machine spectrum48
#!autostart 10
# check: part
# Tower: the Towers of Hanoi, for the Spectrum and TS2068. It is four modules:
#
#   main.bas      10-999     the title page and the number of discs
#   puzzle.bas    1000-4999  the state, the rules, drawing and animation
#   solver.bas    5000-5999  how the computer finishes
#   game.bas      6000-6999  the keys
#
# One-letter names belong to the solver, and an array, a string, a function or
# a FOR loop can have no other kind. So once play has begun the other modules
# use none of those: only numbers with long names, and memory above RAMTOP.

  10 REM TOWER
  20 CLEAR 64999: GO SUB 3000
  30 BORDER 0: PAPER 0: INK 7: BRIGHT 0: CLS

 100 REM The title page
 110 PRINT BRIGHT 1;\
     INK 6;AT 2,3;"▀▀█▀▀ ▟▀▀▙ █   █ █▀▀▀ █▀▀▙";\
     INK 4;AT 3,3;"  █   █  █ █ ▄ █ █▀▀  █▄▄▛";\
     INK 5;AT 4,3;"  █   ▜▄▄▛ ▜▟▀▙▛ █▄▄▄ █ ▝▙"
 120 PRINT AT 7,5;"▌         ▐          ▌";AT 8,15;"▐          ▌";\
     AT 9,15;"▐          ▌";AT 10,15;"▐          ▌";\
     AT 11,0;"▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▘";BRIGHT 1;\
     INK 6;AT 8,4;"▐█";INK 4;AT 9,4;"██▌";INK 5;AT 10,3;"▐███"
 130 PRINT AT 13,2;"Carry the tower to peg 3,";AT 14,2;"one disc at a time.";\
     AT 16,2;"No disc may ever rest on";AT 17,2;"a smaller one."

# LINE takes the reply as text, so that a slip cannot stop the program.
 200 REM Ask how many discs
 210 INPUT "DISCS (1-10) "; LINE a$
 220 LET discs=0: IF a$="q" OR a$="Q" THEN GO TO 6930
 230 FOR i=1 TO LEN a$
 240 IF a$(i)=" " THEN GO TO 270
 250 IF a$(i)<"0" OR a$(i)>"9" OR discs>1 THEN GO TO 290
 260 LET discs=10*discs+VAL a$(i)
 270 NEXT i
 280 IF discs>=1 AND discs<=10 THEN GO SUB 3100: GO TO 6100
 290 PRINT AT 20,2;INK 6;BRIGHT 1;"Type a number from 1 to 10."
 300 GO TO 210
