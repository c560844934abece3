; PLAY: notes and their lengths.

FIRST_TRIPLET   equ 10
LAST_LENGTH     equ 12

; Reads a length, or several with ties, and queues the lengths of the notes that they govern.
; A triplet governs three notes: a tie before it lengthens the first, and one after it the last.
; Reports l, n and o.
        ANNEX play_lengths
play_lengths:
        ld a,VOICE_QUEUE
        call play_field
        ld bc,1 * 256 + LAST_LENGTH
        ld a,MOST_TRIPLETS + 1
_tied:  push hl                 ; the entry for the note that is growing
        push af                 ; one more than the triplets that may yet come
        call play_byte
        ld hl,_ticks
        call play_index
        ld c,(hl)
        ld a,e
        cp FIRST_TRIPLET
        pop de
        pop hl
        jr nc,_triplet
        ld (ix+VOICE_LENGTH),c
        call _lengthen
        jr _more
_triplet:
        dec d
        ld a,REPORT_TIES
        jp z,play_fail
        call _lengthen
        rept 2
        inc hl
        inc hl
        ld (hl),c
        endm
_more:  push hl
        call play_peek
        jr c,_done
        cp '_'
        jr nz,_done
        call play_step
        pop hl
        ld bc,LAST_LENGTH       ; after a tie, 0 is a length too
        ld a,d
        jr _tied
_done:  pop hl
        ret
_lengthen:
        ld a,(hl)
        add a,c
        ld (hl),a
        ret nc
        inc hl
        inc (hl)
        dec hl
        ret
_ticks: defb 128, 6, 9, 12, 18, 24, 36, 48, 72, 96, 4, 8, 16

NOTE_NAMES      equ 7

; Reads a note or a rest, to start at the next tick; or ends the voice. Reports k and m.
        ANNEX play_note
play_note:
        call play_is_over
        ret m
        call play_time_note
        ld c,1
_flat:  dec c                   ; semitones to add
_next:  call play_take
        jr c,_ended
        cp '$'
        jr z,_flat
        inc c
        cp '#'
        jr z,_next
        dec c
        cp '&'
        jr z,_read
        ld b,(ix+VOICE_OCTAVE)
        bit 5,a
        jr nz,_small
        inc b                   ; capitals are an octave higher
_small: or 'a' - 'A'
        sub 'a'
        cp NOTE_NAMES
        jr nc,_unknown
        ld hl,_scale
        call play_index
        ld a,b
        add a,a
        add a,b
        add a,a
        add a,a
        add a,(hl)
        add a,c
        jp m,_beyond
        set VOICE_DUE,(ix+VOICE_FLAGS)
        call play_tune
        ld b,DELAY_MIDI
        bit VOICE_MIDI,(ix+VOICE_FLAGS)
        call nz,play_idle
_read:  ld b,DELAY_NOTE
        jp play_idle
_ended: set VOICE_ENDED,(ix+VOICE_FLAGS)
        dec (iy+PIECE_PLAYING)
        ret
_unknown:
        ld a,REPORT_NOTE
        jp play_fail
_beyond:
        ld a,REPORT_PITCH
        jp play_fail
_scale: defb 9, 11, 0, 2, 4, 5, 7

; Starts the count of a note's ticks: the first in the queue, which moves up, or else the usual.
        ANNEX play_time_note
play_time_note:
        call play_queued
        jr nz,_count
        ld e,(ix+VOICE_LENGTH)
_count: ld (ix+VOICE_LEFT),e
        ld (ix+VOICE_LEFT+1),d
        ret z
        ld a,VOICE_QUEUE + 2
        call play_field
        ld d,h
        ld e,l
        dec de
        dec de
        ld bc,QUEUE_SIZE - 2
        ldir
        ret

; DE = the first length in the queue; Z if there is none. Keeps BC, HL.
play_queued:
        ld e,(ix+VOICE_QUEUE)
        ld d,(ix+VOICE_QUEUE+1)
        ld a,d
        or e
        ret
