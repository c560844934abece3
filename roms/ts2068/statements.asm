; DELETE, SOUND, RESET, STICK and FREE. Each routine changes AF, BC, DE, HL.

AY_MIXER        equ 7
AY_PORT         equ 14          ; the joysticks
AY_LAST_TAKEN   equ 16          ; the highest register number that SOUND accepts
MIXER_OUTPUT    equ 6           ; the bit that makes AY_PORT an output
STICK_DIRECTIONS equ 00001111b

; Reads and obeys the statement whose token is C.
        SECTION extra_statement
extra_statement:
        rst RST_CHAR
        ld b,a
        ld a,c
        cp TK_ON_ERR
        jp z,stmt_on_err
        cp TK_DELETE
        jp z,stmt_delete
        cp TK_SOUND
        jr z,stmt_sound
        cp TK_RESET
        jp nz,report_syntax

; RESET, RESET * and RESET #n are for devices that were never made.
        ld a,b
        cp CH_TIMES
        jp z,RST_NEXT
        cp CH_HASH
        ret nz
        rst RST_NEXT
        call expr_number
        call syntax_stop
        jp stream_pop

; SOUND register, value; ... Only the low byte of each number counts.
sound_another:
        rst RST_NEXT
stmt_sound:
        call expr_pair
        TEST_RUNNING
        jr z,_next
        call calc_pop_bc
        push bc
        call calc_pop_bc
        pop bc
        cp AY_LAST_TAKEN + 1
        jp nc,report_syntax
        call sound_write
_next:  rst RST_CHAR
        cp CH_SEMICOLON
        jr z,sound_another
        ret

; Turns off every tone and noise. Changes A, C.
sound_silence:
        ld c,0FFh
sound_write_mixer:
        ld a,AY_MIXER

; Writes C to the register A. Changes A.
sound_write:
        out (PORT_AY_SELECT),a
        ld a,c
        out (PORT_AY_DATA),a
        ret

; DELETE first, last. Either may be left out. If it deletes the line it is in, the program
; goes on after the last.
        SECTION stmt_delete
stmt_delete:
        ld a,b
        ld bc,0
        cp CH_COMMA
        call nz,expr_integer
        push bc
        ld c,CH_COMMA
        call text_expect
        ld bc,LAST_LINE
        call text_is_end
        call nz,expr_integer
        pop de
        call syntax_stop
        ld a,b
        cp PROGRAM_END
        jr c,_in_range
        ld b,PROGRAM_END
_in_range:
        ld h,b
        ld l,c
        call _from_first
        jp c,report_syntax
        inc bc
        ld hl,(PPC)
        call _from_first
        jr c,_remove
        add hl,de
        and a
        sbc hl,bc
        ld a,0
        call c,flow_jump
_remove:
        push de
        call prog_find_bc
        ex (sp),hl
        call prog_find
        ex de,hl
        pop hl
        push hl
        ld bc,(DATADD)
        scf
        sbc hl,bc
        jr c,_close
        ld h,b
        ld l,c
        call _from_first
        jr c,_close
        ld h,d                  ; READ was among these lines
        ld l,e
        dec hl
        ld (DATADD),hl
_close: pop hl
        jp mem_close_span
_from_first:
        and a
        sbc hl,de
        ret

; Reads the operand that starts with A.
        SECTION extra_operand
extra_operand:
        ld de,fn_stick
        cp TK_STICK
        jp z,operand_of_pair
        cp TK_FREE
        jp nz,report_syntax
        rst RST_NEXT
        call syntax_stop
        ld hl,(RAMTOP)
        ld de,(STKEND)
        call mem_span
        jp calc_push_bc

; STICK (1 for the direction or 2 for the button, player). Reports A and B.
fn_stick:
        call _one_or_two
        push af
        call _one_or_two
        pop de
        ld e,a
        ld a,AY_MIXER
        out (PORT_AY_SELECT),a
        in a,(PORT_AY_DATA)
        push af
        ld c,a
        res MIXER_OUTPUT,c
        call sound_write_mixer
        ld a,AY_PORT
        out (PORT_AY_SELECT),a
        ld a,d                  ; an address line chooses the player
        in a,(PORT_AY_DATA)
        cpl
        ld d,a
        pop af
        ld c,a
        call sound_write_mixer
        ld a,d
        dec e
        jr z,_direction
        rlca
        and 1
_direction:
        and STICK_DIRECTIONS
        cp STICK_DIRECTIONS
        jr nz,_stack
        xor a
_stack: jp calc_push_a
_one_or_two:
        call calc_pop_a
        jp c,report_range
        dec a
        cp 2
        inc a
        ret c
        rst RST_REPORT
        defb REPORT_ARGUMENT
