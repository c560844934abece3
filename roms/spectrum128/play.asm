; PLAY: its start and end, and the clock that moves the voices on.
;
; In all of PLAY's files IY is the piece and IX a voice (see play.inc), and a routine may
; change AF, BC, DE and HL unless it says that it keeps them.

; Plays the E stacked strings, and unstacks them. Changes IX. Reports 4, L, d, and k to o.
; As on the original, interrupts are off meanwhile, so FRAMES stands still.
        ANNEX play_strings
play_strings:
        ld b,e
        ld hl,PIECE_SIZE
        push de
        ld de,VOICE_SIZE
_size:  add hl,de
        djnz _size
        ld b,h
        ld c,l
        call mem_free           ; mem_check would raise its report in this ROM
        and a
        sbc hl,bc
        pop de
        ld a,REPORT_MEMORY
        jp c,annex_raise
        di
        ld hl,(STKEND)          ; nothing else uses the spare memory until we return
        push hl
        pop iy
        push de
        ld e,0
        call mem_fill
        pop de
        ld (iy+PIECE_VOICES),e
        ld (iy+PIECE_PLAYING),e
        ld (iy+PIECE_TEMPO),FIRST_TEMPO
        push hl
        pop ix
_voice: ld bc,-VOICE_SIZE       ; the last string is on top
        add ix,bc
        push de
        call play_new_voice
        pop de
        dec e
        jr nz,_voice

        ld b,DELAY_START
        call play_idle
        ld bc,PORT_AY_SELECT    ; the last PLAY's W holds until there is another
        ld a,AY_SHAPE
        out (c),a
        in a,(c)
        ld (iy+PIECE_SHAPE),a
        ld a,MIXER_TONES
        call play_mixer
        ld hl,0FFFFh
        call play_envelope
        ld hl,play_commands     ; a W in any string shapes the first notes of all
        call play_each
        ld hl,play_note
        call play_each
_tick:  call play_check_break
        call play_is_over
        jp m,play_finish
        ld hl,play_advance
        call play_each
        call play_wait
        jr _tick

; Unstacks a string, and makes the zeroed voice play it as the Eth.
play_new_voice:
        dec e
        ld (ix+VOICE_CHANNEL),e
        ld (ix+VOICE_OCTAVE),FIRST_OCTAVE
        ld (ix+VOICE_VOLUME),FULL_VOLUME
        ld (ix+VOICE_LENGTH),FIRST_LENGTH
        call calc_pop_string
        ex de,hl
        call play_start_phrase
        call play_seek
        add hl,bc
        ld (ix+VOICE_END),l
        ld (ix+VOICE_END+1),h
        ret

; Calls the routine at HL for each voice in turn.
        ANNEX play_each
play_each:
        push iy
        pop ix
        ld de,PIECE_SIZE
        ld b,(iy+PIECE_VOICES)
_next:  add ix,de
        push bc
        push hl
        call interp_call_hl
        pop hl
        pop bc
        ld de,VOICE_SIZE
        djnz _next
        ret

; Moves a voice on by a tick. A note's last tick is silent, which parts it from the next.
        ANNEX play_advance
play_advance:
        bit VOICE_DUE,(ix+VOICE_FLAGS)
        call nz,_sound
        ld l,(ix+VOICE_LEFT)
        ld h,(ix+VOICE_LEFT+1)
        dec hl
        ld (ix+VOICE_LEFT),l
        ld (ix+VOICE_LEFT+1),h
        ld a,h
        or l
        ret nz
        bit VOICE_ENDED,(ix+VOICE_FLAGS)
        ret nz
        ld (iy+PIECE_DELAY),DELAY_CHANGE
        call play_volume
        call play_commands
        jp play_note
_sound: res VOICE_DUE,(ix+VOICE_FLAGS)
        ld a,(ix+VOICE_VOLUME)
        jp play_volume

PASS_TIME       equ 142         ; T-states
TICK_AT_TEMPO_1 equ 62445       ; in passes: a minute of 3546900 T a second, over 24 ticks
PASSES_SKIPPED  equ 25

; Waits for the rest of a tick. Like the original's, it is 2500 T short of the true one.
        ANNEX play_wait
play_wait:
        ld b,(iy+PIECE_DELAY)
        ld (iy+PIECE_DELAY),0
        inc b
        call play_idle
        ld hl,-TICK_AT_TEMPO_1
        ld e,(iy+PIECE_TEMPO)
        ld d,b
        ld a,(iy+PIECE_VOICES)  ; each has used the time that two skipped passes save
        add a,a
        add a,PASSES_SKIPPED
        ld b,a
_skip:  add hl,de
        djnz _skip
_pass:  ld b,9
_spin:  djnz _spin
        add hl,de
        jr nc,_pass
        ret

; Waits for B times 150 T. Out: B = 0. Keeps C, DE, HL.
        ANNEX play_idle
play_idle:
        ld a,8
_spin:  dec a
        jr nz,_spin
        ld a,0                  ; for its time
        djnz play_idle
        ret

; Sign set if every voice has ended, or one has met H. Changes only AF.
        ANNEX play_is_over
play_is_over:
        ld a,(iy+PIECE_PLAYING)
        dec a
        ret

; Report L if BREAK is down. Changes only AF.
        ANNEX play_finish
play_check_break:
        call keyboard_break
        ret c
        ld a,REPORT_BREAK_PROGRAM

; Stops the music with the report A.
play_fail:
        push af
        call play_finish
        pop af
        jp annex_raise

; Silences the chip, and gives IY and the interrupts back to BASIC.
play_finish:
        ld a,MIXER_OFF
        call play_mixer
        ld de,AY_VOLUME * 256
        rept AY_CHANNELS
        call play_write
        endm
        call play_shape         ; for the next PLAY to find
        ld iy,SYSVARS
        ei
        ret
