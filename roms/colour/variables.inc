; The system variables, and the bits and marks that they hold.

; IY holds SYSVARS: write (iy+FLAGS-SYSVARS).
SYSVARS         equ 5C3Ah
KSTATE          equ 5C00h
LAST_K          equ 5C08h
REPDEL          equ 5C09h
REPPER          equ 5C0Ah
DEFADD          equ 5C0Bh
K_DATA          equ 5C0Dh
TVDATA          equ 5C0Eh
STRMS           equ 5C10h
STREAM_0        equ STRMS + 6   ; after the three that only the firmware uses
CHARS           equ 5C36h
RASP            equ 5C38h
PIP             equ 5C39h
ERR_NR          equ 5C3Ah
FLAGS           equ 5C3Bh
TV_FLAG         equ 5C3Ch
ERR_SP          equ 5C3Dh
LIST_SP         equ 5C3Fh
MODE            equ 5C41h
NEWPPC          equ 5C42h
NSPPC           equ 5C44h
PPC             equ 5C45h
SUBPPC          equ 5C47h
BORDCR          equ 5C48h
E_PPC           equ 5C49h
VARS            equ 5C4Bh
DEST            equ 5C4Dh
CHANS           equ 5C4Fh
CURCHL          equ 5C51h
PROG            equ 5C53h
NXTLIN          equ 5C55h
DATADD          equ 5C57h
E_LINE          equ 5C59h
K_CUR           equ 5C5Bh
CH_ADD          equ 5C5Dh
X_PTR           equ 5C5Fh
WORKSP          equ 5C61h
STKBOT          equ 5C63h
STKEND          equ 5C65h
BERG            equ 5C67h       ; also known as BREG
MEM             equ 5C68h
FLAGS2          equ 5C6Ah
DF_SZ           equ 5C6Bh
S_TOP           equ 5C6Ch
OLDPPC          equ 5C6Eh
OSPCC           equ 5C70h
FLAGX           equ 5C71h
STRLEN          equ 5C72h
T_ADDR          equ 5C74h
OWNER           equ 5C75h       ; T_ADDR's other byte, which is under 20h with an original ROM
SEED            equ 5C76h
FRAMES          equ 5C78h
UDG             equ 5C7Bh
COORDS          equ 5C7Dh
P_POSN          equ 5C7Fh
PR_CC           equ 5C80h
ECHO_E          equ 5C82h
DF_CC           equ 5C84h
DF_CCL          equ 5C86h
S_POSN          equ 5C88h
S_POSNL         equ 5C8Ah
SCR_CT          equ 5C8Ch
ATTR_P          equ 5C8Dh
MASK_P          equ 5C8Eh
ATTR_T          equ 5C8Fh
MASK_T          equ 5C90h
P_FLAG          equ 5C91h
MEMBOT          equ 5C92h
NMIADD          equ 5CB0h
RAMTOP          equ 5CB2h
P_RAMT          equ 5CB4h
PRBUFF          equ 5B00h

; The pointers that follow memory when it moves: a run of words.
FIRST_POINTER   equ VARS
POINTER_COUNT   equ 14

; Bits of FLAGS.
FLAG_NO_SPACE   equ 0           ; a keyword needs no space before it
FLAG_PRINTER    equ 1
FLAG_L_PRINTED  equ 2           ; the text printed so far calls for letters, not keywords
FLAG_L_MODE     equ 3           ; so does the text before the cursor
FLAG_NEW_KEY    equ 5
FLAG_NUMERIC    equ 6           ; the last value was a number
FLAG_RUNNING    equ 7           ; clear while syntax is checked

; Bits of FLAGX.
FLAGX_WHOLE     equ 0           ; the target of an assignment is a whole simple string
FLAGX_NEW       equ 1           ; the target does not exist yet
FLAGX_INPUT     equ 5           ; INPUT is waiting
FLAGX_NUMERIC   equ 6           ; the target is a number
FLAGX_LINE      equ 7           ; INPUT LINE

; Bits of TV_FLAG and FLAGS2.
TV_LOWER        equ 0           ; printing goes to the lower screen
TV_REDRAW       equ 3           ; the edit line must be drawn again
TV_AUTO_LIST    equ 4           ; an automatic listing is being printed
TV_CLEAR_LOWER  equ 5           ; the next key clears the lower screen
FLAGS2_SCREEN_USED equ 0        ; an automatic listing is on the screen
FLAGS2_PRINTER_USED equ 1       ; the printer buffer is not empty
FLAGS2_QUOTES   equ 2           ; a listing is between quotes
FLAGS2_CAPS     equ 3
FLAGS2_KEYBOARD equ 4           ; the current channel is K

DIRECT_LINE     equ 0FFFEh      ; PPC during a direct command
NO_JUMP         equ 0FFh        ; NSPPC when the next statement simply follows
OWNER_OURS      equ 0FFh
OWNER_RESUMING  equ OWNER_OURS - 1
LAST_LINE       equ 9999
GOSUB_END       equ 3Eh         ; high byte of the word under the GOSUB stack
VARS_END        equ 80h         ; the edit line and the channels end with it too
STACK_MARGIN    equ 80          ; bytes kept free for the machine stack
