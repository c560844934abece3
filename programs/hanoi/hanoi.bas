#!machine ts1000
#!autostart 960
# check: allow-file missing-line
# Towers of Hanoi, for the TS1000 and ZX81.
#
# A reconstruction, from a description, of a program on tape 1006 of the Timex Sinclair Public
# Domain Library. It keeps the line numbers that are known, and their quirks: lines 2, 200 and 300
# do not exist, so jumps to them land on 65, 205 and 305.
#
#   N        the number of discs
#   N(P)     the height of peg P; the array lives beside the scalar
#   D(K,P)   the size of the disc at height K on peg P: 1 is the smallest, 0 is none
#   NN       the moves made
#   X, Y     the pegs that a move goes from and to
#   S        the size of the disc that is moving
#   H, V     the pixel at the left of a peg, at the height of its top disc
#   C, W     the code of a key, and the column in which it is asked for
#   E        1 while a move stands refused
#
# Codes 29 to 36 are the keys 1 to 8; 51 is N, 62 is Y and 118 is ENTER.

# ---- Set-up: three pegs on a base, then the discs on peg 1

 65 CLS
 70 LET NN=0
 75 FOR I=0 TO 7
 80 PRINT AT I,7;"\@@";AT I,17;"\@@";AT I,27;"\@@"
 86 NEXT I
 90 PRINT AT 8,0;"████████████████████████████████"
 95 PRINT AT 9,7;"1";TAB 17;"2";TAB 27;"3"
100 LET B$="                          "
105 LET W=21
110 PRINT AT 14,0;"HOW MANY DISCS (1-8)"
115 GOSUB 290
116 IF C<29 OR C>36 THEN GOTO 115
117 LET N=VAL (CHR$ C)
120 PRINT AT 14,0;B$
135 DIM D(N,3)
140 DIM N(3)
145 LET Y=1
150 FOR S=N TO 1 STEP -1
155 GOSUB 400
160 NEXT S
# Powers are not exact, hence the rounding.
165 PRINT AT 11,0;"MOVES 0";TAB 16;"MINIMUM ";INT (2**N-.5)
170 GOSUB 600
180 IF C=62 THEN GOTO 700
185 LET E=0

# ---- Manual play

205 PRINT AT 14,0;B$;AT 14,0;"FROM ?";AT 16,0;"ILLEGAL MOVE" AND E
208 LET W=5
210 GOSUB 290
215 IF C<29 OR C>31 THEN GOTO 210
220 PRINT AT 16,0;B$;AT 14,5;CHR$ C;" TO"
225 LET X=VAL (CHR$ C)
230 LET W=10
240 GOSUB 290
242 IF C<29 OR C>31 THEN GOTO 240
244 PRINT AT 14,0;B$
245 LET Y=VAL (CHR$ C)
# The move is refused unless it passes every test.
247 LET E=1
250 IF X=Y THEN GOTO 200
255 IF N(X)=0 THEN GOTO 200
257 IF N(Y)=0 THEN GOTO 271
270 IF D(N(X),X)>=D(N(Y),Y) THEN GOTO 200
271 GOSUB 300
273 LET E=0
275 IF N(3)<N THEN GOTO 200
280 GOTO 383
285 GOTO 2

# ---- Read a key into C, under a flashing question mark

290 PRINT AT 14,W;"?"
292 LET C=CODE INKEY$
293 PRINT AT 14,W;"%?"
294 IF C=0 THEN GOTO 290
# Wait for its release, or one press would answer the next question too.
296 IF CODE INKEY$=C THEN GOTO 296
298 RETURN

# ---- Move the top disc from peg X to peg Y

305 LET S=D(N(X),X)
# Erasing works on peg Y, as drawing does.
310 LET T=Y
320 LET Y=X
330 GOSUB 500
340 LET Y=T
350 GOSUB 400
370 LET NN=NN+1
380 PRINT AT 11,6;NN
382 RETURN

# ---- The win. SOLVED comes last, so the screen is complete once it shows.

383 PRINT AT 16,0;"ENTER FOR NEW GAME"
390 PRINT AT 14,0;"SOLVED"
395 IF CODE INKEY$<>118 THEN GOTO 395
397 GOTO 2

# ---- Put a disc of size S on peg Y, and draw it from the centre outward

400 LET N(Y)=N(Y)+1
405 LET D(N(Y),Y)=S
410 LET H=20*Y-6
420 LET V=27+2*N(Y)
430 FOR I=1 TO S
440 PLOT H-I,V
445 PLOT H+1+I,V
450 NEXT I
460 RETURN

# ---- Erase the top disc of peg Y, which has size S, and take it off

500 LET H=20*Y-6
510 LET V=27+2*N(Y)
520 FOR I=1 TO S
530 UNPLOT H-I,V
540 UNPLOT H+1+I,V
550 NEXT I
560 LET D(N(Y),Y)=0
570 LET N(Y)=N(Y)-1
580 RETURN

# ---- Offer the computer's solution; C is the answer

600 LET W=24
610 PRINT AT 14,0;"COMPUTER TO SOLVE (Y/N)"
630 GOSUB 290
650 IF C<>62 AND C<>51 THEN GOTO 630
670 PRINT AT 14,0;B$
695 RETURN

# ---- The solver. Between two pegs only one move is legal, so it need only choose the pairs.

700 REM SOLVER
703 LET NN=0
705 IF N<>2*INT (N/2) THEN GOTO 800

# An even number of discs: 1-2, 1-3, 2-3. The last move ends a round.
710 LET P=1
715 LET Q=2
720 GOSUB 900
730 LET Q=3
735 GOSUB 900
745 LET P=2
750 GOSUB 900
760 IF N(3)=N THEN GOTO 383
780 GOTO 710

# An odd number: 1-3, 1-2, 3-2. The last move begins a round.
800 LET P=1
805 LET Q=3
810 GOSUB 900
820 IF N(3)=N THEN GOTO 383
830 LET Q=2
835 GOSUB 900
845 LET P=3
850 GOSUB 900
855 GOTO 800

# ---- The one legal move between pegs P and Q

900 LET X=P
903 LET Y=Q
906 IF N(Q)=0 THEN GOTO 930
910 IF N(P)=0 THEN GOTO 920
915 IF D(N(P),P)<D(N(Q),Q) THEN GOTO 930
920 LET X=Q
925 LET Y=P
930 GOSUB 300
935 RETURN

# ---- GOTO 940 saves a copy that starts itself. SAVE inverts the last character of the name.

940 CLEAR
950 SAVE "1026%1"
960 RUN
