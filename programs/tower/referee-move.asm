; The referee's GO SUB 4000, which in BASIC would take a third of the time of marking.
; referee.bas has these bytes as DATA, and describes the memory that they use.
;
; Moves the top disc of peg f to peg t, and updates p().
; Out: BC = the moves that the solver has left. 0 if it has none, or if the move is refused.

VARS            equ 23627
SCR_CT          equ 23692
TOPS            equ 65000
UNDER           equ 65010
MOVES_LEFT      equ 65004
NAME_OF_P       equ 144
SIZE_OF_P       equ 56          ; its name, length and size, and ten numbers

        org 65100

        ld a,255                ; "scroll?" must not hold up a solver that prints
        ld (SCR_CT),a
        ld hl,(VARS)            ; p(), f and t are the first variables, unless a DIM has moved p()
        ld a,(hl)
        cp NAME_OF_P
        jr nz,refuse
        push hl
        ld de,SIZE_OF_P
        add hl,de
        call read_peg
        ld c,a                  ; C = f
        call read_peg
        ld b,a                  ; B = t
        pop de
        or a
        jr z,refuse
        call find_top
        ld a,c
        or a
        jr z,refuse
        ld a,(hl)               ; the disc that is to be covered
        push af
        ld a,c
        call find_top
        pop af
        cp (hl)
        jr c,refuse             ; smaller than the one to move
        jr z,refuse             ; the same peg, or both are empty

        push af
        ld a,(hl)               ; the disc to move
        push hl
        ld l,a
        add a,a
        add a,a
        add a,l
        add a,3
        ld h,0
        ld l,a
        add hl,de               ; the low byte of p(disc)
        pop de
        ld a,(hl)
        cp c
        jr nz,refuse_and_pop
        ld (hl),b
        ld a,(de)
        ld c,a                  ; C = the disc
        add a,UNDER-TOPS
        call find_top           ; its place in UNDER
        ld a,(hl)
        ld (de),a
        pop af
        ld (hl),a
        ld a,b
        call find_top
        ld (hl),c
        ld bc,(MOVES_LEFT)
        dec bc
        ld (MOVES_LEFT),bc
        ret

refuse_and_pop:
        pop af
refuse: ld bc,0
        ret

; Out: HL = TOPS + A. Changes AF.
find_top:
        ld hl,TOPS
        add a,l
        ld l,a
        ret

; In: HL = a variable of one letter. Out: A = its value if that is 1, 2 or 3, and else 0;
; HL = the next variable. Changes F and DE.
read_peg:
        bit 7,(hl)
        ld de,6
        jr z,sized
        ld e,19                 ; the solver has used it in a FOR
sized:  ex de,hl
        add hl,de
        push hl
        push bc
        ld hl,FORMS
        ld c,6
form:   push de
        ld b,5
        push hl
byte:   inc de
        ld a,(de)
        cp (hl)
        jr nz,differs
        inc hl
        djnz byte
differs:
        pop hl
        ld de,5
        jr z,found
        add hl,de
        pop de
        dec c
        jr nz,form
        push de
found:  pop de
        ld a,c                  ; 6 and 5 give 3, and so on down; 0 gives 0
        inc a
        srl a
        pop bc
        pop hl
        ret

; Each peg as a whole number, and in floating point.
FORMS:  defb 0,0,3,0,0, 130,64,0,0,0
        defb 0,0,2,0,0, 130,0,0,0,0
        defb 0,0,1,0,0, 129,0,0,0,0
