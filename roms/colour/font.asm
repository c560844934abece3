; The 96 glyphs from the space to the copyright sign, eight bytes each, top row first.

        include "font/glyphs.inc"
        include "font/ascii.inc"

        FIXED font, FONT
        defs 8                  ; the space
        irp glyph, bang, quote, hash, dollar, percent, ampersand, apostrophe, open, close
        GLYPH glyph
        endm
        irp glyph, times, plus, comma, minus, point, slash, digit_0, digit_1, digit_2
        GLYPH glyph
        endm
        irp glyph, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, colon, semicolon
        GLYPH glyph
        endm
        irp glyph, less, equals, greater, query, at, big_a, big_b, big_c, big_d
        GLYPH glyph
        endm
        irp glyph, big_e, big_f, big_g, big_h, big_i, big_j, big_k, big_l, big_m
        GLYPH glyph
        endm
        irp glyph, big_n, big_o, big_p, big_q, big_r, big_s, big_t, big_u, big_v
        GLYPH glyph
        endm
        irp glyph, big_w, big_x, big_y, big_z, open_square, backslash, close_square, arrow
        GLYPH glyph
        endm
        defb 0, 0, 0, 0, 0, 0, 0, 0FFh ; underscores join up
        irp glyph, pound, small_a, small_b, small_c, small_d, small_e, small_f, small_g, small_h
        GLYPH glyph
        endm
        irp glyph, small_i, small_j, small_k, small_l, small_m, small_n, small_o, small_p, small_q
        GLYPH glyph
        endm
        irp glyph, small_r, small_s, small_t, small_u, small_v, small_w, small_x, small_y, small_z
        GLYPH glyph
        endm
        irp glyph, open_brace, bar, close_brace, tilde, copyright
        GLYPH glyph
        endm
