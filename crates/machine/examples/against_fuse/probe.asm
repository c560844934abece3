; A ROM that tries each kind of machine cycle at each T-state, and each way of paging.
;
; Whenever it reaches `mark`, the emulator's time and A' are noted, and its time is set to IY + DE.
; The last byte of each ROM and RAM bank tells which it is.
; HALF is given: a little under half a frame, so that the frame does not end within a trial.
; So are TOP and BOTTOM, the times at which the first and the last lines of the picture start.

NUMBER  equ 3FFFh

        org 0
        di
        im 1
        ld sp,7FF0h
        jp start

        org 10h
mark:   jp (ix)

        org 20h
finish: jr finish

        org 38h
        inc a
        ret

; Runs the code up to END_TRY `count` times, each a T-state earlier than the last.
TRY     macro first, count
        local body
        ld iy,first
        ld de,count
        ld ix,body
        jp mark
body:
        endm

END_TRY macro
        ex af,af'
        dec de
        ld a,d
        or e
        jp nz,mark
        ld ix,$ + 7
        jp mark
        endm

; One instruction at every T-state of the lines around the top and the bottom of the picture. A is 0 before it.
SWEEP   macro first_byte, second_byte
        irp first, TOP - 300, BOTTOM - 300
        TRY first, 750
        ld a,0
        defb first_byte, second_byte
        END_TRY
        endm
        endm

; The same over two lines that are in the picture on every model.
SAMPLE  macro first_byte, second_byte
        TRY 20000, 460
        ld a,0
        defb first_byte, second_byte
        END_TRY
        endm

PORT    macro number, value
        ld bc,number
        ld a,value
        out (c),a
        endm

; Which bank is in each quarter of the map, and whether it is contended.
MAP     macro
        irp quarter, 0, 4000h, 8000h, 0C000h
        ld hl,quarter + NUMBER
        TRY 20000, 16
        ld a,(hl)
        END_TRY
        endm
        endm

COPY_TO macro address
        ld hl,0
        ld de,address
        ld bc,4000h
        ldir
        endm

; Every bank gets a copy of the probe, which so survives any paging, and gives the screen a pattern.
start:  PORT 0FFFEh, 0
        COPY_TO 4000h
        COPY_TO 8000h
        irp bank, 7, 6, 5, 4, 3, 2, 1, 0
        PORT 7FFDh, bank
        COPY_TO 0C000h
        ld a,bank
        ld (0C000h + NUMBER),a
        endm
        xor a
        ld i,a
        ld hl,$ + 4000h + 6     ; a Pentagon in Fuse starts in its disk ROM, and leaves it for RAM
        jp (hl)
        nop
        nop
        jp frame

; The length of a frame: time starts again within this loop.
frame:  TRY 58000, 1
        ld bc,1000
delay:  dec bc
        ld a,b
        or c
        jr nz,delay
        END_TRY

; The length of INT
        TRY 0, 48
        ei
        nop
        di
        END_TRY

        ld hl,7F00h
        irp first, 0, HALF      ; a read at every T-state of the frame
        TRY first, HALF
        ld a,(hl)
        END_TRY
        endm
        SWEEP 77h, 0            ; ld (hl),a
        SWEEP 0EDh, 6Fh         ; rld, which has four internal cycles with HL on the bus
        irp number, 0FFFEh, 40FEh, 0FFF7h, 40F7h
        ld bc,number
        SWEEP 0EDh, 78h         ; in a,(c)
        SAMPLE 0EDh, 79h        ; out (c),a
        endm
        ld a,40h
        ld i,a
        SAMPLE 03h, 0           ; inc bc, with I on the bus
        xor a
        ld i,a

; What the speaker and MIC do to EAR
        irp value, 0, 8, 10h, 18h
        PORT 0FFFEh, value
        TRY 100, 1
        in a,(c)
        END_TRY
        endm

; The AY's ports on a 128K, and on a Timex
        PORT 0FFFDh, 2
        PORT 0BFFDh, 5Ah
        PORT 00F5h, 2
        PORT 00F6h, 3Ch
        irp number, 0FFFDh, 0BFFDh, 00F6h
        ld bc,number
        TRY 100, 1
        in a,(c)
        END_TRY
        endm

        irp value, 0, 1, 2, 3, 4, 5, 6, 7, 10h
        PORT 7FFDh, value
        MAP
        ld bc,0C0F7h
        SAMPLE 0EDh, 78h
        endm
        irp value, 1, 3, 5, 7, 4, 0
        PORT 1FFDh, value
        MAP
        endm

; How much of the ports' numbers is decoded
        irp number, 3FFDh, 40FDh, 0FFDh, 10FDh, 7FF9h
        PORT 7FFDh, 0
        PORT number, 14h
        MAP
        endm

; The lock
        PORT 7FFDh, 23h
        PORT 7FFDh, 1
        PORT 1FFDh, 1
        MAP
        jp finish
