; PLAY: all that may come between notes.

; Obeys the voice's string up to its next note. As on the original, nothing but notes may follow
; a length until it has had all those that it governs. Reports L, d, l, n and o.
        ANNEX play_commands
play_commands:
        call play_queued
        ret nz
_next:  call play_peek
        ret c
        ld c,a
        sub '0'
        cp 10
        jp c,play_lengths
        ex de,hl
        ld hl,play_command_table - 2
_find:  inc hl
        inc hl
        ld a,(hl)
        and a
        ret z
        cp c
        inc hl
        jr nz,_find
        ex de,hl
        call play_step
        ld hl,_next
        push hl
        ld b,DELAY_COMMAND
        call play_idle
        ex de,hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        ex de,hl
        jp (hl)

PLAY_COMMAND macro letter, routine
        defb letter
        defw routine
        endm

; Each routine is entered after its letter, with B = 0.
        ANNEX play_command_table
play_command_table:
        PLAY_COMMAND 'N', play_nothing
        PLAY_COMMAND 'O', play_set_octave
        PLAY_COMMAND 'V', play_set_volume
        PLAY_COMMAND 'U', play_use_envelope
        PLAY_COMMAND 'W', play_set_shape
        PLAY_COMMAND 'X', play_set_period
        PLAY_COMMAND 'M', play_set_mixer
        PLAY_COMMAND 'T', play_set_tempo
        PLAY_COMMAND '(', play_open
        PLAY_COMMAND ')', play_close
        PLAY_COMMAND '!', play_comment
        PLAY_COMMAND 'H', play_halt
        PLAY_COMMAND 'Y', play_midi_channel
        PLAY_COMMAND 'Z', play_number           ; a byte for MIDI
        defb 0

        ANNEX play_set_octave
play_set_octave:
        ld c,8
        call play_byte
        ld (ix+VOICE_OCTAVE),a
play_nothing:
        ret

; As on the original it acts at once, so the last note sounds again if a rest follows.
        ANNEX play_set_volume
play_set_volume:
        ld c,FULL_VOLUME
        call play_byte
        ld (ix+VOICE_VOLUME),a
        jp play_volume

        ANNEX play_use_envelope
play_use_envelope:
        ld (ix+VOICE_VOLUME),SHAPED_VOLUME
        ret

        ANNEX play_set_shape
play_set_shape:
        ld c,7
        call play_byte
        ld hl,_shapes
        call play_index
        ld a,(hl)
        ld (iy+PIECE_SHAPE),a
        ret
; Fall or rise: then off; then full; again and again; and there and back.
_shapes:
        defb 0, 4, 11, 13, 8, 12, 14, 10

        ANNEX play_set_period
play_set_period:
        call play_number
        ex de,hl
        jp play_envelope

        ANNEX play_set_mixer
play_set_mixer:
        ld c,63
        call play_byte
        cpl
        jp play_mixer

; Any string's is checked, but only the first string's counts.
        ANNEX play_set_tempo
play_set_tempo:
        ld bc,60 * 256 + 240
        call play_byte
        ld a,d
        and a
        jp nz,play_outside
        or (ix+VOICE_CHANNEL)
        ret nz
        ld (iy+PIECE_TEMPO),e
        ld b,DELAY_TEMPO
        jp play_idle

        ANNEX play_midi_channel
play_midi_channel:
        set VOICE_MIDI,(ix+VOICE_FLAGS)
        ld bc,1 * 256 + 16
        jp play_byte

        ANNEX play_comment
play_comment:
        call play_take
        ret c
        cp '!'
        jr nz,play_comment
        ret

; Ends the whole piece at the next tick.
        ANNEX play_halt
play_halt:
        ld (iy+PIECE_PLAYING),b
        ret

        ANNEX play_open
play_open:
        ld a,(ix+VOICE_DEPTH)
        cp MOST_BRACKETS
        ld a,REPORT_BRACKETS
        jp z,play_fail
        inc (ix+VOICE_DEPTH)
        ld a,VOICE_PHRASES + PHRASES_SIZE - 1
        call play_field
        ex de,hl
        ld hl,-PHRASE_SIZE
        add hl,de
        ld c,PHRASES_SIZE - PHRASE_SIZE
        lddr
        call play_look

; Makes HL the start of the innermost phrase, on its first time through. Changes nothing.
play_start_phrase:
        ld (ix+VOICE_PHRASES+PHRASE_START),l
        ld (ix+VOICE_PHRASES+PHRASE_START+1),h
        ld (ix+VOICE_PHRASES+PHRASE_REPEATED),0
        ret

; A phrase in brackets plays twice. With none open, the whole string repeats for ever.
        ANNEX play_close
play_close:
        call play_check_break   ; the string may have no note
        ld a,(ix+VOICE_DEPTH)
        and a
        jr z,_again
        bit 0,(ix+VOICE_PHRASES+PHRASE_REPEATED)
        jr nz,_leave
        inc (ix+VOICE_PHRASES+PHRASE_REPEATED)
_again: ld l,(ix+VOICE_PHRASES+PHRASE_START)
        ld h,(ix+VOICE_PHRASES+PHRASE_START+1)
        jp play_seek
_leave: dec (ix+VOICE_DEPTH)
        ld a,VOICE_PHRASES
        call play_field
        ex de,hl
        ld hl,PHRASE_SIZE
        add hl,de
        ld c,PHRASES_SIZE - PHRASE_SIZE
        ldir
        ret
