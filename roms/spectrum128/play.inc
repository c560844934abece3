; What PLAY keeps while it runs, and the sound chip.

; The piece, at IY. A voice for each string follows it.
PIECE_VOICES    equ 0           ; how many
PIECE_PLAYING   equ 1           ; how many have not ended; 0 after H
PIECE_TEMPO     equ 2           ; crotchets a minute
PIECE_SHAPE     equ 3           ; of the envelope
PIECE_DELAY     equ 4           ; for play_idle, before the next tick
PIECE_SIZE      equ 5

MOST_BRACKETS   equ 4
MOST_TRIPLETS   equ 4           ; tied together

; A phrase is the whole string, or a part in brackets.
PHRASE_START    equ 0
PHRASE_REPEATED equ 2           ; 1 on the second time through
PHRASE_SIZE     equ 3

; A voice, at IX. Lengths are in ticks, of which a crotchet has 24.
VOICE_NEXT      equ 0           ; the character to read
VOICE_END       equ 2           ; the address after the string
VOICE_LEFT      equ 4           ; ticks until it reads on
VOICE_CHANNEL   equ 6           ; from 0; the chip has only the first three
VOICE_FLAGS     equ 7
VOICE_OCTAVE    equ 8
VOICE_VOLUME    equ 9
VOICE_LENGTH    equ 10          ; of a note that is not in VOICE_QUEUE
VOICE_DEPTH     equ 11          ; open brackets
VOICE_PHRASES   equ 12          ; the innermost first
PHRASES_SIZE    equ (MOST_BRACKETS + 1) * PHRASE_SIZE
VOICE_QUEUE     equ VOICE_PHRASES + PHRASES_SIZE ; words: lengths of the coming notes, then zeros
QUEUE_SIZE      equ 2 * (2 * MOST_TRIPLETS + 2)
VOICE_SIZE      equ VOICE_QUEUE + QUEUE_SIZE

; Bits of VOICE_FLAGS.
VOICE_DUE       equ 0           ; its note starts at the next tick
VOICE_ENDED     equ 1
VOICE_MIDI      equ 2           ; it has had a Y

FIRST_TEMPO     equ 120
FIRST_OCTAVE    equ 5
FIRST_LENGTH    equ 24
FULL_VOLUME     equ 15
SHAPED_VOLUME   equ 31          ; follows the envelope

PORT_AY_SELECT  equ 0FFFDh
PORT_AY_DATA    equ 0BFFDh
AY_CHANNELS     equ 3
AY_NOISE        equ 6           ; registers 0 to 5 are the tones' periods
AY_MIXER        equ 7           ; a set bit turns a source off
AY_VOLUME       equ 8
AY_ENVELOPE     equ 11
AY_SHAPE        equ 13
MIXER_TONES     equ 11111000b
MIXER_OFF       equ 11111111b

; Music drags by the time that the original takes to read it, so we take as long. For play_idle.
DELAY_START     equ 125
DELAY_CHANGE    equ 27          ; once in a tick in which any voice reads on
DELAY_NOTE      equ 7
DELAY_MIDI      equ 52          ; to send a note
DELAY_COMMAND   equ 1
DELAY_TEMPO     equ 208
