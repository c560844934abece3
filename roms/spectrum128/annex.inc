; The tokens and reports that 128 BASIC adds.

TK_SPECTRUM     equ 0A3h
TK_PLAY         equ 0A4h

REPORT_FILE_TYPE equ 28         ; b
REPORT_CODE     equ 29          ; c
REPORT_BRACKETS equ 30          ; d
REPORT_EXISTS   equ 31          ; e
REPORT_NO_FILE  equ 34          ; h
REPORT_NOTE     equ 37          ; k
REPORT_TOO_BIG  equ 38          ; l
REPORT_PITCH    equ 39          ; m
REPORT_OUTSIDE  equ 40          ; n
REPORT_TIES     equ 41          ; o
