; INPUT.

; Has the editor read a reply, and gives its value to the variable.
; Report 8 in a direct command, whose text the reply would replace.
; Changes AF, BC, DE, HL.
        SECTION stmt_input
stmt_input:
        call assign_target
        call syntax_stop
        bit 7,(iy+PPC+1-SYSVARS)
        jr nz,_direct
        set FLAGX_INPUT,(iy+FLAGX-SYSVARS)
        call editor_input
        res FLAGX_INPUT,(iy+FLAGX-SYSVARS)
        jr input_reply
_direct:
        rst RST_REPORT
        defb REPORT_INPUT

; Checks the reply in the edit line or, when running, assigns it. A reply that
; starts with STOP gives report D. Changes AF, BC, DE, HL.
input_reply:
        call syntax_rewind
        cp TK_STOP
        jp nz,assign_expression
        call stmt_rem
        call syntax_stop
        rst RST_REPORT
        defb REPORT_BREAK
