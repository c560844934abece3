; Constants that the console's files share.

RAM_START       equ 4000h
STREAM_LOWER    equ 0FDh        ; channel K, whatever a program has opened
LIST_DIGITS     equ MEMBOT + 26 ; a line number as text
CH_CURRENT_LINE equ CH_GREATER
CH_POUND        equ 60h

; Bits of FLAGS2.
FLAGS2_REPEATED equ 5           ; LAST_K came from a key that is being held
FLAGS2_EDITING  equ 6           ; it is the editor that waits for a key

; Values of MODE.
MODE_EXTENDED   equ 1
MODE_GRAPHICS   equ 2

; Codes in LAST_K that are not characters.
KEY_FLASH       equ 00h         ; off, then on
KEY_BRIGHT      equ 02h
KEY_INVERSE     equ 04h
KEY_CAPS_LOCK   equ 06h
KEY_EDIT        equ 07h
KEY_LEFT        equ 08h
KEY_RIGHT       equ 09h
KEY_DOWN        equ 0Ah
KEY_UP          equ 0Bh
KEY_RUBOUT      equ 0Ch
KEY_EXTEND      equ 0Eh
KEY_GRAPHICS    equ 0Fh
KEY_PAPER       equ 10h         ; plus the colour
KEY_INK         equ 18h
KEY_NONE        equ KEY_EXTEND  ; what the editor gets when only the mode has changed
