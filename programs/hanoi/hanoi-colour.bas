#!machine spectrum48
#!autostart 960
# check: allow-file missing-line
# Towers of Hanoi, for the Spectrum and TS2068: hanoi.bas in colour, with sound.
#
# Lines 2, 200 and 300 do not exist here either, so jumps to them land on 65, 205 and 305.
#
#   N        the number of discs
#   N(P)     the height of peg P; the array lives beside the scalar
#   D(K,P)   the size of the disc at height K on peg P: 1 is the smallest, 0 is none
#   NN       the moves made
#   X, Y     the pegs that a move goes from and to
#   S        the size of the disc that is moving
#   H, V     the pixel at the left of a peg, at the bottom of its top disc
#   K$       the ink of each size of disc; there are only seven, so the largest is not bright
#   C, W     the code of a key, and the column in which it is asked for
#   E        1 while a move stands refused
#
# Codes 49 to 56 are the keys 1 to 8; 78 is N, 89 is Y and 13 is ENTER.

# ---- Set-up: three pegs on a base, then the discs on peg 1

 65 BORDER 0: PAPER 0: INK 7: BRIGHT 0: CLS
 70 LET NN=0
 75 FOR I=0 TO 7
 80 PRINT AT I,7;"█";AT I,17;"█";AT I,27;"█"
 86 NEXT I
 90 PRINT AT 8,0;"████████████████████████████████"
 95 PRINT BRIGHT 1;AT 9,7;"1";AT 9,17;"2";AT 9,27;"3"
 96 LET K$="26451372"
 97 PRINT AT 20,0; BRIGHT 1;"Towers of Hanoi";AT 20,16;
 98 FOR I=1 TO 8: PRINT INK VAL K$(I); BRIGHT I<8;"▄▄";: NEXT I
100 LET B$="                          "
105 LET W=21
110 PRINT AT 14,0; INK 6; BRIGHT 1;"HOW MANY DISCS (1-8)"
115 GO SUB 290
116 IF C<49 OR C>56 THEN GO TO 115
117 LET N=VAL (CHR$ C)
120 PRINT AT 14,0;B$
135 DIM D(N,3)
140 DIM N(3)
145 LET Y=1
150 FOR S=N TO 1 STEP -1
155 GO SUB 400
160 NEXT S
# Powers are not exact, hence the rounding.
165 PRINT AT 11,0; INK 5;"MOVES 0";TAB 16;"MINIMUM ";INT (2^N-.5)
170 GO SUB 600
180 IF C=89 THEN GO TO 700
185 LET E=0

# ---- Manual play

205 PRINT AT 14,0;B$;AT 14,0; INK 6; BRIGHT 1;"FROM ?";AT 16,0; INK 7; PAPER 2;"ILLEGAL MOVE" AND E
206 IF E THEN BEEP .15,-20
208 LET W=5
210 GO SUB 290
215 IF C<49 OR C>51 THEN GO TO 210
220 PRINT AT 16,0;B$;AT 14,5; INK 6; BRIGHT 1;CHR$ C;" TO"
225 LET X=VAL (CHR$ C)
230 LET W=10
240 GO SUB 290
242 IF C<49 OR C>51 THEN GO TO 240
244 PRINT AT 14,0;B$
245 LET Y=VAL (CHR$ C)
# The move is refused unless it passes every test.
247 LET E=1
250 IF X=Y THEN GO TO 200
255 IF N(X)=0 THEN GO TO 200
257 IF N(Y)=0 THEN GO TO 271
270 IF D(N(X),X)>=D(N(Y),Y) THEN GO TO 200
271 GO SUB 300
273 LET E=0
275 IF N(3)<N THEN GO TO 200
280 GO TO 383
285 GO TO 2

# ---- Read a key into C, in upper case, under a flashing question mark

290 PRINT AT 14,W; INK 6; BRIGHT 1; FLASH 1;"?"
292 LET C=CODE INKEY$
294 IF C=0 THEN GO TO 292
# Wait for its release, or one press would answer the next question too.
296 IF CODE INKEY$=C THEN GO TO 296
297 IF C>96 THEN LET C=C-32
298 RETURN

# ---- Move the top disc from peg X to peg Y

305 LET S=D(N(X),X)
# Erasing works on peg Y, as drawing does.
310 LET T=Y
320 LET Y=X
330 GO SUB 500
340 LET Y=T
350 GO SUB 400
# The smaller the disc, the higher its note.
360 BEEP .04,26-3*S
370 LET NN=NN+1
380 PRINT AT 11,6; INK 5;NN
382 RETURN

# ---- The win. SOLVED comes last, so the screen is complete once it shows.

383 PRINT AT 16,0;"ENTER FOR NEW GAME"
385 BEEP .1,12: BEEP .1,16: BEEP .1,19: BEEP .3,24
390 PRINT AT 14,0; INK 4; BRIGHT 1;"SOLVED"
395 IF CODE INKEY$<>13 THEN GO TO 395
397 GO TO 2

# ---- Put a disc of size S on peg Y, and draw it four pixels out to each side for each size

400 LET N(Y)=N(Y)+1
405 LET D(N(Y),Y)=S
410 LET H=80*Y-24
420 LET V=104+8*N(Y)
425 INK VAL K$(S)
430 FOR I=0 TO 7
440 PLOT BRIGHT S<8;H-4*S,V+I
445 DRAW BRIGHT S<8;8*S+7,0
450 NEXT I
455 INK 7
460 RETURN

# ---- Erase the top disc of peg Y, which has size S, and take it off

500 LET H=80*Y-24
510 LET V=104+8*N(Y)
520 FOR I=7 TO 0 STEP -1
530 PLOT INVERSE 1;H-4*S,V+I
540 DRAW INVERSE 1;8*S+7,0
550 NEXT I
555 PRINT AT 8-N(Y),H/8;"█"
560 LET D(N(Y),Y)=0
570 LET N(Y)=N(Y)-1
580 RETURN

# ---- Offer the computer's solution; C is the answer

600 LET W=24
610 PRINT AT 14,0; INK 6; BRIGHT 1;"COMPUTER TO SOLVE (Y/N)"
630 GO SUB 290
650 IF C<>89 AND C<>78 THEN GO TO 630
670 PRINT AT 14,0;B$
695 RETURN

# ---- The solver. Between two pegs only one move is legal, so it need only choose the pairs.

700 REM SOLVER
703 LET NN=0
705 IF N<>2*INT (N/2) THEN GO TO 800

# An even number of discs: 1-2, 1-3, 2-3. The last move ends a round.
710 LET P=1
715 LET Q=2
720 GO SUB 900
730 LET Q=3
735 GO SUB 900
745 LET P=2
750 GO SUB 900
760 IF N(3)=N THEN GO TO 383
780 GO TO 710

# An odd number: 1-3, 1-2, 3-2. The last move begins a round.
800 LET P=1
805 LET Q=3
810 GO SUB 900
820 IF N(3)=N THEN GO TO 383
830 LET Q=2
835 GO SUB 900
845 LET P=3
850 GO SUB 900
855 GO TO 800

# ---- The one legal move between pegs P and Q

900 LET X=P
903 LET Y=Q
906 IF N(Q)=0 THEN GO TO 930
910 IF N(P)=0 THEN GO TO 920
915 IF D(N(P),P)<D(N(Q),Q) THEN GO TO 930
920 LET X=Q
925 LET Y=P
930 GO SUB 300
935 RETURN

# ---- GO TO 940 saves a copy that starts itself.

940 CLEAR
950 SAVE "hanoi" LINE 960
960 RUN
