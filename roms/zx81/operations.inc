; The ZX81's calculator operation codes. Machine-code programs use them too.

OP_JUMP_TRUE    equ 00h
OP_SWAP         equ 01h
OP_DROP         equ 02h
OP_SUBTRACT     equ 03h
OP_MULTIPLY     equ 04h
OP_DIVIDE       equ 05h
OP_POWER        equ 06h
OP_OR           equ 07h
OP_AND          equ 08h
OP_LESS_EQUAL   equ 09h
OP_GREATER_EQUAL equ 0Ah
OP_NOT_EQUAL    equ 0Bh
OP_GREATER      equ 0Ch
OP_LESS         equ 0Dh
OP_EQUAL        equ 0Eh
OP_ADD          equ 0Fh
OP_STRING_FORM  equ 8           ; added to OP_AND..OP_ADD
OP_NEGATE       equ 18h
OP_CODE         equ 19h
OP_VAL          equ 1Ah
OP_LEN          equ 1Bh
OP_SIN          equ 1Ch
OP_COS          equ 1Dh
OP_TAN          equ 1Eh
OP_ASN          equ 1Fh
OP_ACS          equ 20h
OP_ATN          equ 21h
OP_LN           equ 22h
OP_EXP          equ 23h
OP_INT          equ 24h
OP_SQR          equ 25h
OP_SGN          equ 26h
OP_ABS          equ 27h
OP_PEEK         equ 28h
OP_USR          equ 29h
OP_STR          equ 2Ah
OP_CHR          equ 2Bh
OP_NOT          equ 2Ch
OP_COPY         equ 2Dh
OP_MOD          equ 2Eh
OP_JUMP         equ 2Fh
OP_LITERAL      equ 30h
OP_LOOP         equ 31h
OP_NEGATIVE     equ 32h
OP_POSITIVE     equ 33h
OP_END          equ 34h
OP_REDUCE_ANGLE equ 35h
OP_TRUNCATE     equ 36h
OP_SINGLE       equ 37h
OP_SCALE        equ 38h
OP_COUNT        equ 39h

; These four families carry a number in their low five bits.
OP_SERIES       equ 80h
OP_CONSTANT     equ 0A0h
OP_STORE        equ 0C0h
OP_RECALL       equ 0E0h

OP_ZERO         equ OP_CONSTANT
OP_ONE          equ OP_CONSTANT + 1
OP_HALF         equ OP_CONSTANT + 2
OP_HALF_PI      equ OP_CONSTANT + 3
OP_TEN          equ OP_CONSTANT + 4
