#!machine spectrum48
# check: part
# The puzzle: its state, its rules and its picture.
#
#   discs, moves   how many discs there are, and how many moves have been made
#   peg            the peg that the marker is over
#   pile           its address. PEEK pile is the height of the pile, and
#                  PEEK (pile+h) the disc at height h
#   held, home     the disc in the air (0 for none), and the peg that it left
#   n, p()         the solver's copy of the position. Nothing here relies on it
#
# Across the screen the unit is half a character. The pegs are at 10, 31 and
# 52, and disc d reaches d halves to each side: d whole blocks and one half.
#
#   floor, tip, air   the rows of the base, the pegs' tips and a lifted disc
#   row, rest         the row of the moving disc, and its row on the pile
#   mid, col          its centre in halves, and its first column
#   cut, hue          where its picture starts in "▐██████████▌", and its ink
#   stride            the rows that it moves at each step

# ---- Animation. BASIC finds early lines soonest, so this comes first.

1000 REM Slide the disc along its peg, by way rows a step
1010 LET was=row: LET row=row+way: IF row<tip THEN LET row=air
1020 IF row>rest THEN LET row=rest
1030 PRINT AT was,col;"     ▌         ▐          ▌     "(col+1 TO col+held+1);\
     AT row,col;INK hue;BRIGHT held<7;"▐██████████▌"(cut TO cut+held): \
     IF row>air AND row<rest THEN GO TO 1010
1040 RETURN

1100 REM Rub the disc out of the air, and draw it at row and mid
1110 LET was=col: LET col=INT ((mid-held)/2): LET cut=1: IF col+col=mid-held THEN LET cut=12-held
1120 PRINT AT air,was;"           "( TO held+1);\
     AT row,col;INK hue;BRIGHT held<7;"▐██████████▌"(cut TO cut+held): RETURN

1200 REM Take the marker to peg aim, and with it any disc in the air
1210 IF aim=peg THEN RETURN
1220 PRINT AT air-1,10*peg-6;"   ";AT air-1,10*aim-6;BRIGHT 1;"▝▛  ▜▘ ▝▛"(3*aim-2 TO 3*aim)
1230 LET way=7*(aim-peg): LET peg=aim: LET pile=piles+16*peg: IF NOT held THEN RETURN
1240 LET mid=mid+way: GO SUB 1100: IF mid<>21*peg-11 THEN GO TO 1240
1250 RETURN

# ---- The rules

2000 REM Lift the top disc
2010 LET held=PEEK (pile+PEEK pile): LET home=peg: LET rest=floor-PEEK pile: POKE pile,PEEK pile-1
2020 LET row=rest: LET mid=21*peg-11: LET col=0: LET hue=VAL "6451326453"(held): GO SUB 1100
2030 LET way=-stride: GO SUB 1000: RETURN

2100 REM Drop the disc. Putting it back is not a move
2110 POKE pile,PEEK pile+1: POKE pile+PEEK pile,held: LET p(held)=peg: LET rest=floor-PEEK pile
2120 LET row=tip: GO SUB 1100: LET way=stride: GO SUB 1000: BEEP .01,24-2*held: LET held=0
2130 IF peg<>home THEN LET moves=moves+1: PRINT AT 2,1;BRIGHT 1;"MOVES ";moves
2140 RETURN

2200 REM May the disc in the air be dropped here?
2210 LET fits=PEEK pile=0 OR held<PEEK (pile+PEEK pile): RETURN

2300 REM Is the whole tower on peg 3?
2310 LET won=PEEK (piles+48)=discs: RETURN

# ---- A new puzzle

# BASIC finds early variables soonest too, so the animation's are made first.
3000 REM Make the variables
3010 LET row=0: LET col=0: LET held=0: LET cut=0: LET was=0: LET air=0: LET mid=0
3020 LET way=0: LET hue=0: LET rest=0: LET tip=0: LET peg=0: LET pile=0: LET aim=0
3030 LET piles=65000: RETURN

3100 REM Draw the pegs, and stack the discs on peg 1
3110 LET moves=0: LET n=discs: DIM p(10)
3120 LET floor=13+INT (discs/2): LET tip=floor-discs-1: LET air=tip-2
3130 CLS: PRINT PAPER 1;BRIGHT 1;" TOWER";TAB 27;INK 2;"▟";PAPER 2;INK 6;"▟";\
     PAPER 6;INK 4;"▟";PAPER 4;INK 5;"▟";PAPER 5;INK 0;"▟"
3140 PRINT AT floor,0;"▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▘";\
     INK 5;AT floor+1,5;"1";AT floor+1,15;"2";AT floor+1,26;"3";\
     INK 7;AT tip,5;"▌";AT tip,15;"▐";AT tip,26;"▌"
3150 POKE piles+16,discs: POKE piles+32,0: POKE piles+48,0: LET mid=10
3160 LET held=held+1: LET p(held)=1: POKE piles+17+discs-held,held
3170 LET row=tip+held: LET hue=VAL "6451326453"(held): GO SUB 1100: PRINT AT row,15;"▐";AT row,26;"▌"
3180 IF held<discs THEN GO TO 3160
3190 LET held=0: LET peg=2: LET aim=1: GO SUB 1200: RETURN

# ---- The solver's one way to move. f and t may hold anything, and are left as they are.

4000 REM Move the top disc of peg f to peg t
4010 IF f<>1 AND f<>2 AND f<>3 OR t<>1 AND t<>2 AND t<>3 OR f=t THEN GO TO 4100
4020 LET aim=f: GO SUB 1200: IF PEEK pile=0 THEN GO TO 4100
4030 GO SUB 2000: LET aim=t: GO SUB 1200: GO SUB 2200: IF NOT fits THEN GO TO 4100
4040 GO SUB 2100: GO SUB 6800: RETURN

4100 REM Stop, so that the solver's variables can be looked at
4110 PRINT AT 20,0,,AT 20,1;INK 6;BRIGHT 1;"ILLEGAL MOVE: f=";f;" t=";t: STOP: RUN
