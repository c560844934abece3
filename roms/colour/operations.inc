; The colour machines' calculator operation codes. Machine-code programs use them too.

        include "basic/calculator/operations.inc"

OP_VAL_STRING   equ 18h
OP_USR_STRING   equ 19h
OP_READ_STREAM  equ 1Ah
OP_NEGATE       equ 1Bh
OP_CODE         equ 1Ch
OP_VAL          equ 1Dh
OP_LEN          equ 1Eh
OP_SIN          equ 1Fh
OP_COS          equ 20h
OP_TAN          equ 21h
OP_ASN          equ 22h
OP_ACS          equ 23h
OP_ATN          equ 24h
OP_LN           equ 25h
OP_EXP          equ 26h
OP_INT          equ 27h
OP_SQR          equ 28h
OP_SGN          equ 29h
OP_ABS          equ 2Ah
OP_PEEK         equ 2Bh
OP_IN           equ 2Ch
OP_USR          equ 2Dh
OP_STR          equ 2Eh
OP_CHR          equ 2Fh
OP_NOT          equ 30h
OP_COPY         equ 31h
OP_MOD          equ 32h
OP_JUMP         equ 33h
OP_LITERAL      equ 34h
OP_LOOP         equ 35h
OP_NEGATIVE     equ 36h
OP_POSITIVE     equ 37h
OP_END          equ 38h
OP_REDUCE_ANGLE equ 39h
OP_TRUNCATE     equ 3Ah
OP_SINGLE       equ 3Bh
OP_SCALE        equ 3Ch
OP_WIDEN        equ 3Dh
OP_COUNT        equ 3Eh
