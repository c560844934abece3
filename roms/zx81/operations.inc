; The ZX81's calculator operation codes. Machine-code programs use them too.

        include "basic/calculator/operations.inc"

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
