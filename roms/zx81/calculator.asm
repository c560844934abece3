; The calculator as the ZX81 has it: its entry points and its table of operations.

        include "basic/calculator/calculator.asm"

        FIXED calc_restart, RST_CALC
        jp calc_run

        FIXED calc_unsigned_entry, 0EA7h
        jp calc_pop_unsigned

        FIXED calc_push_entries, 151Dh
        jp calc_push_a
        PAD_TO 1520h
        jp calc_push_bc

        FIXED calc_pop_bc_entry, 158Ah
        jp calc_pop_bc

        FIXED calc_pop_a_entry, 15CDh
        jp calc_pop_a

        FIXED calc_print_entry, 15DBh
        jp calc_print

        SECTION calc_table

; In the order of operations.inc.
calc_operations:
        defw calc_jump_true, calc_swap, calc_pop
        defw calc_subtract, calc_multiply, calc_divide, calc_power, calc_or
        defw calc_and
        rept 6
        defw calc_compare
        endm
        defw calc_add
        defw fn_string_and
        rept 6
        defw calc_compare
        endm
        defw fn_concatenate
        defw calc_negate, fn_code, fn_val, fn_len
        defw calc_sin, calc_cos, calc_tan, calc_asn, calc_acs, calc_atn
        defw calc_ln, calc_exp, calc_int, calc_sqr, calc_sgn, calc_abs
        defw fn_peek, fn_usr, fn_str, fn_chr, calc_not
        defw calc_push, calc_mod, calc_jump, calc_literal, calc_loop
        defw calc_negative, calc_positive, calc_top             ; OP_END
        defw calc_reduce_angle, calc_truncate, calc_single, calc_scale
        defw calc_series, calc_constant, calc_store, calc_recall
