; The items of PRINT, INPUT and the drawing statements that steer a channel. They are
; sent as control codes. Each routine changes AF, BC, DE, HL.

        SECTION print_positions
; To row B, column C.
print_at:
        ld a,CH_AT
        rst RST_PRINT
        ld a,b
        jr print_operands

; To the column BC.
print_tab:
        ld a,CH_TAB
        rst RST_PRINT
        ld a,c
        ld c,b

; Prints A and then C.
print_operands:
        rst RST_PRINT
        ld a,c
        rst RST_PRINT
        ret

; To the next half line.
        SECTION print_comma
print_comma:
        ld a,CH_PRINT_COMMA
        rst RST_PRINT
        ret

; If the current character, A, starts a colour item: prints it, and sets carry.
; Otherwise it keeps A.
        SECTION item_colour
item_colour:
        call item_is_colour
        ret nc
        call item_read_colour
        TEST_RUNNING
        call nz,print_operands
        scf
        ret

; Carry if A is one of the tokens INK to OVER. Changes F.
item_is_colour:
        cp TK_INK
        ccf
        ret nc
        cp TK_OVER + 1
        ret

; Reads the colour item whose token, A, is the current character. item_colour_value
; starts after the token. Out: A = its control code and, when running, C = its value.
item_read_colour:
        ld c,a
        rst RST_NEXT
        ld a,c
item_colour_value:
        sub TK_INK - CH_INK
        push af
        call expr_number
        TEST_RUNNING
        call nz,calc_pop_byte
        pop af
        ret

; Reads the colour items before the numbers of PLOT, DRAW or CIRCLE, and obeys them.
        SECTION item_drawing_colours
item_drawing_colours:
        TEST_RUNNING
        call nz,colour_for_graphics
        rst RST_CHAR
_each:  call item_is_colour
        ret nc
        call item_read_colour
        TEST_RUNNING
        call nz,colour_item
        rst RST_CHAR
        cp CH_COMMA
        jr z,_separated
        cp CH_SEMICOLON
        jp nz,report_syntax
_separated:
        rst RST_NEXT
        jr _each

; Reads the # at CH_ADD and a number, and selects that stream.
        SECTION item_stream
item_stream:
        rst RST_NEXT
        call expr_number
        call syntax_stop
        jp stream_pop
