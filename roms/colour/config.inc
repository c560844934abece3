; What the Spectrum and TS2068 builds share: switches, system variables and codes.
; A build's own config.inc includes this file.

; Features of the language. The shared core tests these, never a model's name.
HAS_STATEMENT_LISTS equ 1
HAS_LOWER_CASE  equ 1
HAS_CONTROL_CODES equ 1
HAS_WORKSP      equ 1
HAS_CHANNELS    equ 1
HAS_DEF_FN      equ 1
HAS_RICH_EXPRESSIONS equ 1
HAS_COLOUR      equ 1
HAS_SMALL_INTEGERS equ 1
HAS_STRICT_LITERALS equ 1
HAS_SQUARED_SCALING equ 1
HAS_FRACTION_DIGITS equ 1
PLAIN_DIGITS    equ 8
HAS_MOVING_SCREEN equ 0

; System variables. IY holds SYSVARS: write (iy+FLAGS-SYSVARS).
SYSVARS         equ 5C3Ah
KSTATE          equ 5C00h
LAST_K          equ 5C08h
REPDEL          equ 5C09h
REPPER          equ 5C0Ah
DEFADD          equ 5C0Bh
K_DATA          equ 5C0Dh
TVDATA          equ 5C0Eh
STRMS           equ 5C10h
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
LAST_LINE       equ 9999
GOSUB_END       equ 3Eh         ; high byte of the word under the GOSUB stack
VARS_END        equ 80h         ; the edit line and the channels end with it too
STACK_MARGIN    equ 80          ; bytes kept free for the machine stack

; Ports.
PORT_ULA        equ 0FEh
PORT_DISPLAY    equ 0FFh        ; the Timex machines' video mode

; Streams.
STREAM_KEYBOARD equ 1
STREAM_SCREEN   equ 2
STREAM_PRINTER  equ 3
STREAM_COUNT    equ 16

; The screen.
SCREEN_ROWS     equ 24
SCREEN_COLUMNS  equ 32
LOWER_ROWS      equ 2           ; the usual DF_SZ
FONT            equ 3D00h
UDG_COUNT       equ 21

; Control codes.
CH_PRINT_COMMA  equ 06h
CH_BACKSPACE    equ 08h
CH_NEWLINE      equ 0Dh
CH_NUMBER       equ 0Eh         ; five bytes of value follow
CH_INK          equ 10h         ; from here on, one operand follows
CH_PAPER        equ 11h
CH_FLASH        equ 12h
CH_BRIGHT       equ 13h
CH_INVERSE_VIDEO equ 14h
CH_OVER         equ 15h
CH_AT           equ 16h         ; from here on, two
CH_TAB          equ 17h

; Characters.
CH_SPACE        equ 20h
CH_QUOTE        equ 22h
CH_HASH         equ 23h
CH_DOLLAR       equ 24h
CH_APOSTROPHE   equ 27h
CH_OPEN         equ 28h
CH_CLOSE        equ 29h
CH_TIMES        equ 2Ah
CH_PLUS         equ 2Bh
CH_COMMA        equ 2Ch
CH_MINUS        equ 2Dh
CH_POINT        equ 2Eh
CH_SLASH        equ 2Fh
CH_0            equ 30h
CH_9            equ 39h
CH_COLON        equ 3Ah
CH_SEMICOLON    equ 3Bh
CH_LESS         equ 3Ch
CH_EQUALS       equ 3Dh
CH_GREATER      equ 3Eh
CH_QUERY        equ 3Fh
CH_A            equ 41h
CH_E            equ 45h
CH_Z            equ 5Ah
CH_COPYRIGHT    equ 7Fh
CH_BLOCKS       equ 80h
CH_UDG          equ 90h
LOWER_CASE_BIT  equ 5           ; makes a capital small
LOWER_CASE      equ 1 shl LOWER_CASE_BIT

; Tokens.
TK_POWER        equ 5Eh
TK_RND          equ 0A5h
TK_INKEY        equ 0A6h
TK_PI           equ 0A7h
TK_FN           equ 0A8h
TK_POINT        equ 0A9h
TK_SCREEN       equ 0AAh
TK_ATTR         equ 0ABh
TK_AT           equ 0ACh
TK_TAB          equ 0ADh
TK_VAL_STRING   equ 0AEh
TK_CODE         equ 0AFh
TK_VAL          equ 0B0h
TK_LEN          equ 0B1h
TK_SIN          equ 0B2h
TK_COS          equ 0B3h
TK_TAN          equ 0B4h
TK_ASN          equ 0B5h
TK_ACS          equ 0B6h
TK_ATN          equ 0B7h
TK_LN           equ 0B8h
TK_EXP          equ 0B9h
TK_INT          equ 0BAh
TK_SQR          equ 0BBh
TK_SGN          equ 0BCh
TK_ABS          equ 0BDh
TK_PEEK         equ 0BEh
TK_IN           equ 0BFh
TK_USR          equ 0C0h
TK_STR          equ 0C1h
TK_CHR          equ 0C2h
TK_NOT          equ 0C3h
TK_BIN          equ 0C4h
TK_OR           equ 0C5h
TK_AND          equ 0C6h
TK_LESS_EQUAL   equ 0C7h
TK_GREATER_EQUAL equ 0C8h
TK_NOT_EQUAL    equ 0C9h
TK_LINE         equ 0CAh
TK_THEN         equ 0CBh
TK_TO           equ 0CCh
TK_STEP         equ 0CDh
TK_DEF_FN       equ 0CEh
TK_CAT          equ 0CFh
TK_FORMAT       equ 0D0h
TK_MOVE         equ 0D1h
TK_ERASE        equ 0D2h
TK_OPEN         equ 0D3h
TK_CLOSE        equ 0D4h
TK_MERGE        equ 0D5h
TK_VERIFY       equ 0D6h
TK_BEEP         equ 0D7h
TK_CIRCLE       equ 0D8h
TK_INK          equ 0D9h
TK_PAPER        equ 0DAh
TK_FLASH        equ 0DBh
TK_BRIGHT       equ 0DCh
TK_INVERSE      equ 0DDh
TK_OVER         equ 0DEh
TK_OUT          equ 0DFh
TK_LPRINT       equ 0E0h
TK_LLIST        equ 0E1h
TK_STOP         equ 0E2h
TK_READ         equ 0E3h
TK_DATA         equ 0E4h
TK_RESTORE      equ 0E5h
TK_NEW          equ 0E6h
TK_BORDER       equ 0E7h
TK_CONTINUE     equ 0E8h
TK_DIM          equ 0E9h
TK_REM          equ 0EAh
TK_FOR          equ 0EBh
TK_GOTO         equ 0ECh
TK_GOSUB        equ 0EDh
TK_INPUT        equ 0EEh
TK_LOAD         equ 0EFh
TK_LIST         equ 0F0h
TK_LET          equ 0F1h
TK_PAUSE        equ 0F2h
TK_NEXT         equ 0F3h
TK_POKE         equ 0F4h
TK_PRINT        equ 0F5h
TK_PLOT         equ 0F6h
TK_RUN          equ 0F7h
TK_SAVE         equ 0F8h
TK_RANDOMIZE    equ 0F9h
TK_IF           equ 0FAh
TK_CLS          equ 0FBh
TK_DRAW         equ 0FCh
TK_CLEAR        equ 0FDh
TK_RETURN       equ 0FEh
TK_COPY         equ 0FFh
TK_FIRST_STATEMENT equ TK_DEF_FN
TK_FIRST_SPELT  equ TK_RND      ; the first in keyword_names
TK_SPACED       equ TK_FN       ; words from here on are followed by a space

; Reports, as ERR_NR holds them: the code less one.
REPORT_OK       equ 0FFh        ; 0
REPORT_NEXT     equ 0           ; 1
REPORT_VARIABLE equ 1           ; 2
REPORT_SUBSCRIPT equ 2          ; 3
REPORT_MEMORY   equ 3           ; 4
REPORT_SCREEN   equ 4           ; 5
REPORT_OVERFLOW equ 5           ; 6
REPORT_RETURN   equ 6           ; 7
REPORT_END_OF_FILE equ 7        ; 8
REPORT_STOP     equ 8           ; 9
REPORT_ARGUMENT equ 9           ; A
REPORT_RANGE    equ 10          ; B
REPORT_SYNTAX   equ 11          ; C
REPORT_BREAK    equ 12          ; D
REPORT_DATA     equ 13          ; E
REPORT_NAME     equ 14          ; F
REPORT_NO_ROOM  equ 15          ; G
REPORT_INPUT_STOP equ 16        ; H
REPORT_FOR      equ 17          ; I
REPORT_DEVICE   equ 18          ; J
REPORT_COLOUR   equ 19          ; K
REPORT_BREAK_PROGRAM equ 20     ; L
REPORT_RAMTOP   equ 21          ; M
REPORT_LOST     equ 22          ; N
REPORT_STREAM   equ 23          ; O
REPORT_FN       equ 24          ; P
REPORT_PARAMETER equ 25         ; Q
REPORT_TAPE     equ 26          ; R
