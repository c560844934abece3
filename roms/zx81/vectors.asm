; The addresses at which programs call routines that are not FIXED where they are
; written. The contracts are with the routines, and in basic/platform.md.

interp_next     equ interp_advance
usr_return      equ calc_push_bc

        PIN text_after, text_after, 004Ch
        PIN start_new, stmt_new, 03C3h
        PIN interp_run, interp_advance, 0676h
        VECTOR token_print, 094Bh
        PIN token_find, token_find, 0975h
        PIN mem_open, mem_prepare_gap, 09ADh ; and mem_open at 099E
        PIN prog_find, prog_find, 09D8h
        VECTOR mem_close, 0A60h
        PIN stmt_plot, plot_dot, 0BB2h
        PIN output_pop_pair, output_pop_pair, 0BF5h ; and output_pop_signed at 0C02h
        PIN expr_number, expr_number, 0D92h
        PIN calc_to_unsigned, calc_pop_unsigned, 0EA7h
        PIN mem_check, mem_check, 0EC5h
        PIN expr_evaluate, expr_evaluate, 0F55h
        PIN var_find, var_find, 111Ch
        PIN mem_multiply, mem_multiply, 1305h
        PIN calc_popping, calc_pop_string, 13F8h
        PIN vars_clear, vars_clear, 149Ah
        PIN calc_from_integer, calc_push_bc, 1520h
        PIN calc_to_integer, calc_pop_bc, 158Ah
        PIN calc_to_byte, calc_pop_a, 15CDh
        PIN calc_formatting, calc_print, 15DBh
        PIN stmt_let, assign_copy_number, 19F6h
        PIN fn_str, fn_str, 1BD5h
        PIN calc_remainder, calc_mod, 1C37h

; Measures the line or variable at HL, for programs that walk through either.
; Out: BC = its size, DE = the next one. Changes AF.
        FIXED vector_measure, 09F2h
        ld a,(hl)
        cp PROGRAM_END
        push af
        call c,prog_next
        pop af
        call nc,var_next
        call mem_span
        add hl,de
        ex de,hl
        ret

; Prints the number BC, as list_number does. Changes AF, BC.
        FIXED vector_number, 0A98h
        push hl
        push de
        call list_number
        pop de
        pop hl
        ret

; Prints the number HL as four digits, with the character E for leading zeros. Then
; unstacks HL and DE, and returns. Changes AF, BC.
        FIXED vector_four_digits, 0AADh
vector_four_digits:
        ld a,e
        ld de,LIST_DIGITS
        call list_digits_padded
        call list_print_digits
        pop hl
        pop de
        ret

; Prints one digit of the number HL, as games do for a score.
; In: BC = minus the digit's worth; E = what to print for 0, or nothing if bit 7 is set.
; Out: HL = the remainder; E = CH_0 if the digit was not 0. Changes AF.
        FIXED vector_digit, 07E1h
vector_digit:
        ld a,-1
_count: inc a
        add hl,bc
        jr c,_count
        sbc hl,bc
        jr _counted

; Prints the digit whose value is A. Out: E = CH_0. Changes AF.
        PAD_TO 07EBh
_value: ld e,CH_0
        add a,e

; Prints the character A, from here or from 07EE. Changes F.
        PAD_TO 07F1h
        rst RST_PRINT
        ret
_counted:
        and a
        jr nz,_value
        or e
        ret m
        rst RST_PRINT
        ret
