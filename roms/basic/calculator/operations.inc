; The operation codes that are the same in every build.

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
