; The 64 glyphs, eight bytes each, top row first.

        include "font/glyphs.inc"

; A block graphic: the pattern of its top half and of its bottom half.
BLOCK   macro top, bottom
        defb top, top, top, top, bottom, bottom, bottom, bottom
        endm

; Half a cell of grey.
GREY    macro
        defb 0AAh, 55h, 0AAh, 55h
        endm

        FIXED font, FONT
        BLOCK 00h, 00h
        BLOCK 0F0h, 00h
        BLOCK 0Fh, 00h
        BLOCK 0FFh, 00h
        BLOCK 00h, 0F0h
        BLOCK 0F0h, 0F0h
        BLOCK 0Fh, 0F0h
        BLOCK 0FFh, 0F0h

        GREY                    ; the whole cell
        GREY
        defs 4                  ; the lower half
        GREY
        GREY                    ; the upper half
        defs 4

        irp glyph, quote, pound, dollar, colon, query, open, close, greater, less
        GLYPH glyph
        endm
        irp glyph, equals, plus, minus, times, slash, semicolon, comma, point, digit_0
        GLYPH glyph
        endm
        irp glyph, digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9
        GLYPH glyph
        endm
        irp glyph, big_a, big_b, big_c, big_d, big_e, big_f, big_g, big_h, big_i
        GLYPH glyph
        endm
        irp glyph, big_j, big_k, big_l, big_m, big_n, big_o, big_p, big_q, big_r
        GLYPH glyph
        endm
        irp glyph, big_s, big_t, big_u, big_v, big_w, big_x, big_y, big_z
        GLYPH glyph
        endm
