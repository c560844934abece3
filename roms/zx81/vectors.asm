; The entry points of the core that programs call by address.
; The contracts are in basic/platform.md.

        FIXED vector_statement_end, 0676h
interp_next:
        jp interp_advance

        VECTOR mem_open, 099Eh
        VECTOR prog_find, 09D8h
        VECTOR mem_close, 0A60h
        VECTOR calc_pop_unsigned, 0EA7h
        VECTOR calc_push_a, 151Dh
        VECTOR calc_pop_bc, 158Ah
        VECTOR calc_pop_a, 15CDh
        VECTOR calc_print, 15DBh

        FIXED vector_push_bc, 1520h
usr_return:
        jp calc_push_bc
