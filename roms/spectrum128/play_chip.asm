; PLAY: the AY-3-8912.

; Gives the mixer the value A.
        ANNEX play_write
play_mixer:
        ld d,AY_MIXER
        ld e,a

; Gives register D the value E, and steps D on. Keeps A, E, HL.
play_write:
        ld bc,PORT_AY_SELECT
        out (c),d
        ld b,HIGH PORT_AY_DATA
        out (c),e
        inc d
        ret

; Gives the envelope the period HL.
play_envelope:
        ld d,AY_ENVELOPE

; Gives registers D and D + 1 the word HL.
play_write_word:
        ld e,l
        call play_write
        ld e,h
        jr play_write

; Gives the voice's channel the volume A, if the chip has that channel.
play_volume:
        ld e,a
        ld a,(ix+VOICE_CHANNEL)
        cp AY_CHANNELS
        ret nc
        add a,AY_VOLUME
        ld d,a
        jr play_write

HIGHEST_NOTE    equ 127
LOWEST_NOTE     equ 21          ; whose period fits in 12 bits; those below sound the same

; Makes the voice's channel ready to sound the note A, where 60 is middle C.
        ANNEX play_tune
play_tune:
        ld l,a
        ld a,(ix+VOICE_CHANNEL)
        cp AY_CHANNELS
        ret nc
        add a,a
        push af
        jr nz,_tone
        ld a,HIGHEST_NOTE       ; channel A's notes also set the pitch of the noise
        sub l
        rra
        srl a
        ld e,a
        ld d,AY_NOISE
        call play_write
_tone:  ld a,l
        sub LOWEST_NOTE
        jr nc,_audible
        xor a
_audible:
        ld b,PERIOD_PLACES - 1
_octave:
        inc b
        sub SEMITONES
        jr nc,_octave
        add a,a
        ld e,a
        ld d,0FFh
        ld hl,play_periods + 2 * SEMITONES
        add hl,de
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
_halve: srl h
        rr l
        djnz _halve
        ld c,b
        adc hl,bc               ; rounds
        pop de
        call play_write_word
        ld a,(ix+VOICE_VOLUME)
        cp SHAPED_VOLUME
        ret nz

; Starts the envelope again, in the piece's shape.
play_shape:
        ld d,AY_SHAPE
        ld e,(iy+PIECE_SHAPE)
        jp play_write

; The octave from LOWEST_NOTE (27.5 Hz) up: 1773450 / 16 / hertz, with four binary places.
PERIOD_PLACES   equ 4
        ANNEX play_periods
play_periods:
        defw 64489, 60870, 57453, 54229, 51185, 48312, 45601, 43041, 40626, 38345, 36193, 34162
