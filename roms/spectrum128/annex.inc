; The tokens and reports that 128 BASIC adds.

TK_SPECTRUM     equ 0A3h
TK_PLAY         equ 0A4h

REPORT_FILE_TYPE equ 29         ; b
REPORT_CODE     equ 30          ; c
REPORT_BRACKETS equ 31          ; d
REPORT_EXISTS   equ 32          ; e
REPORT_NO_FILE  equ 35          ; h
REPORT_NOTE     equ 38          ; k
REPORT_TOO_BIG  equ 39          ; l
REPORT_PITCH    equ 40          ; m
REPORT_OUTSIDE  equ 41          ; n
REPORT_TIES     equ 42          ; o
