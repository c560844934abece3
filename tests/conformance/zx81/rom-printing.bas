# The printing routines, and the registers that programs expect back from them.
# Line 1 holds this code, from 16514:
#           ld b,22
#           call 0A2Ch          ; clear all but two rows
#           ld bc,141Eh
#           call 0918h          ; row 4, column 3
#           ld a,26h
#           rst 10h
#           rst 10h             ; A is kept
#           ld de,text
#           ld bc,2
#           call 0B6Bh
#           ld bc,2
#           call 0B6Bh          ; DE has moved on
#           ld hl,text
#           ld de,text+3
#           ld bc,1981
#           call 0A98h          ; keeps HL and DE
#           ld a,(hl)
#           rst 10h
#           ld a,(de)
#           rst 10h
#           ld a,0F5h
#           call 0975h          ; the spelling of PRINT
#   spell:  ld a,(bc)
#           inc bc
#           rst 10h
#           rla
#           jr nc,spell
#           ld (iy+3Ch),9
#           call 08E2h          ; clear the printer's buffer
#           ld bc,(403Ch)
#           ret
#   text:   defb 3Ch,3Dh,3Eh,3Fh
1 REM \06\16\CD\2C\0A\01\1E\14\CD\18\09\3E\26\D7\D7\11\C7\40\01\02\00\CD\6B\0B\01\02\00\CD\6B\0B\21\C7\40\11\CA\40\01\BD\07\CD\98\0A\7E\D7\1A\D7\3E\F5\CD\75\09\0A\03\D7\17\30\FA\FD\36\3C\09\CD\E2\08\ED\4B\3C\40\C9\3C\3D\3E\3F
10 PRINT "STAYS",,,,"GOES"
20 PRINT USR 16514
