; PLAY: reading a voice's string.

; A = the next character, without taking it. Carry set if the string has ended.
; Out: HL = its address. Keeps BC, DE.
        ANNEX play_text
play_look:
        ld l,(ix+VOICE_NEXT)
        ld h,(ix+VOICE_NEXT+1)
        ld a,l
        sub (ix+VOICE_END)
        ld a,h
        sbc a,(ix+VOICE_END+1)
        ccf
        ld a,(hl)
        ret

; As play_look, after taking any spaces and NEWLINEs.
play_peek:
        call play_look
        ret c
        cp CH_SPACE
        jr z,_blank
        cp CH_NEWLINE
        scf
        ccf
        ret nz
_blank: call play_step
        jr play_peek

; As play_peek, and takes the character.
play_take:
        call play_peek
        ret c

; Takes the character at HL. Keeps AF, BC, DE.
play_step:
        inc hl

; Reads on from HL. Changes nothing.
play_seek:
        ld (ix+VOICE_NEXT),l
        ld (ix+VOICE_NEXT+1),h
        ret

; DE = the number that comes next, or 0 if there is no digit. Report l. Keeps BC.
        ANNEX play_number
play_number:
        ld de,0
_digit: call play_look
        ret c
        sub '0'
        cp 10
        ret nc
        call play_step
        ld l,a
        ld h,0
        ld a,10
_times: add hl,de
        jr c,_too_big
        dec a
        jr nz,_times
        ex de,hl
        jr _digit
_too_big:
        ld a,REPORT_TOO_BIG
        jp play_fail

; A = E = the number that comes next, which must be from B to C, or report n.
; As on the original, only its low byte counts: D = the other. Keeps BC.
play_byte:
        call play_number
        ld a,c
        cp e
        jr c,play_outside
        ld a,e
        cp b
        ret nc
play_outside:
        ld a,REPORT_OUTSIDE
        jp play_fail

; HL = the address in the voice of its field A. Keeps BC, DE.
        ANNEX play_field
play_field:
        push ix
        pop hl

; HL = HL + A. Keeps BC, DE.
play_index:
        add a,l
        ld l,a
        ret nc
        inc h
        ret
