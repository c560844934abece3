; The 64 glyphs, eight bytes each, top row first.
;
; The letters are zxtower's own: one thick stroke and one thin, six dots square, with
; a clear border all round so that they read in inverse too.

; A block graphic: the pattern of its top half and of its bottom half.
BLOCK   macro top, bottom
        defb top, top, top, top, bottom, bottom, bottom, bottom
        endm

; Half a cell of grey.
GREY    macro
        defb 0AAh, 55h, 0AAh, 55h
        endm

; Row n (r1-r7) of six glyphs that are drawn side by side.
ROW     macro n, first, second, third, fourth, fifth, sixth
font_g1_##n defl first
font_g2_##n defl second
font_g3_##n defl third
font_g4_##n defl fourth
font_g5_##n defl fifth
font_g6_##n defl sixth
        endm

; Lays down glyph g of the rows just drawn.
GLYPH   macro g
        defb 0, font_##g##_r1 << 1, font_##g##_r2 << 1, font_##g##_r3 << 1, font_##g##_r4 << 1
        defb font_##g##_r5 << 1, font_##g##_r6 << 1, font_##g##_r7 << 1
        endm

; Lays down the glyphs just drawn, five or six.
GLYPHS  macro count
        GLYPH g1
        GLYPH g2
        GLYPH g3
        GLYPH g4
        GLYPH g5
        if count = 6
        GLYPH g6
        endif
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

        ;       "        pound    $        :        ?        (
        ROW r1, 110110b, 001110b, 001100b, 000000b, 011110b, 000110b
        ROW r2, 110110b, 011001b, 011111b, 001100b, 100011b, 001100b
        ROW r3, 010010b, 111100b, 111000b, 001100b, 000110b, 011000b
        ROW r4, 000000b, 011000b, 000111b, 000000b, 001100b, 011000b
        ROW r5, 000000b, 011000b, 111110b, 001100b, 000000b, 001100b
        ROW r6, 000000b, 111111b, 001100b, 001100b, 001100b, 000110b
        ROW r7, 000000b, 000000b, 000000b, 000000b, 000000b, 000000b
        GLYPHS 6

        ;       )        >        <        =        +        -
        ROW r1, 011000b, 000000b, 000000b, 000000b, 000000b, 000000b
        ROW r2, 001100b, 110000b, 000011b, 000000b, 001100b, 000000b
        ROW r3, 000110b, 001100b, 001100b, 111111b, 001100b, 000000b
        ROW r4, 000110b, 000011b, 110000b, 000000b, 111111b, 111111b
        ROW r5, 001100b, 001100b, 001100b, 111111b, 001100b, 000000b
        ROW r6, 011000b, 110000b, 000011b, 000000b, 001100b, 000000b
        ROW r7, 000000b, 000000b, 000000b, 000000b, 000000b, 000000b
        GLYPHS 6

        ;       *        /        ;        ,        .        0
        ROW r1, 000000b, 000011b, 000000b, 000000b, 000000b, 011110b
        ROW r2, 110011b, 000110b, 001100b, 000000b, 000000b, 110011b
        ROW r3, 011110b, 001100b, 001100b, 000000b, 000000b, 110101b
        ROW r4, 111111b, 011000b, 000000b, 000000b, 000000b, 111001b
        ROW r5, 011110b, 110000b, 001100b, 001100b, 011100b, 110001b
        ROW r6, 110011b, 100000b, 001100b, 001100b, 011100b, 011110b
        ROW r7, 000000b, 000000b, 011000b, 011000b, 000000b, 000000b
        GLYPHS 6

        ;       1        2        3        4        5        6
        ROW r1, 001100b, 011110b, 111111b, 001110b, 111111b, 001110b
        ROW r2, 111100b, 100011b, 000110b, 010110b, 110000b, 011000b
        ROW r3, 001100b, 000011b, 001110b, 100110b, 111110b, 111110b
        ROW r4, 001100b, 001110b, 000011b, 111111b, 000011b, 110001b
        ROW r5, 001100b, 011000b, 100011b, 000110b, 100011b, 110001b
        ROW r6, 111111b, 111111b, 011110b, 000110b, 011110b, 011110b
        ROW r7, 000000b, 000000b, 000000b, 000000b, 000000b, 000000b
        GLYPHS 6

        ;       7        8        9        A        B        C
        ROW r1, 111111b, 011110b, 011110b, 001100b, 111100b, 001111b
        ROW r2, 100011b, 110001b, 100011b, 010110b, 110010b, 011001b
        ROW r3, 000110b, 011110b, 100011b, 100011b, 111110b, 110000b
        ROW r4, 001100b, 100011b, 011111b, 111111b, 110001b, 110000b
        ROW r5, 001100b, 100011b, 000110b, 100011b, 110001b, 111001b
        ROW r6, 001100b, 011110b, 011100b, 100011b, 111110b, 011110b
        ROW r7, 000000b, 000000b, 000000b, 000000b, 000000b, 000000b
        GLYPHS 6

        ;       D        E        F        G        H        I
        ROW r1, 111100b, 111111b, 111111b, 001111b, 110001b, 011110b
        ROW r2, 110010b, 110000b, 110001b, 011000b, 110001b, 001100b
        ROW r3, 110001b, 111100b, 110000b, 110000b, 111111b, 001100b
        ROW r4, 110001b, 110000b, 111100b, 110111b, 110001b, 001100b
        ROW r5, 110011b, 110001b, 110000b, 110001b, 110001b, 001100b
        ROW r6, 111110b, 111111b, 110000b, 011111b, 110001b, 011110b
        ROW r7, 000000b, 000000b, 000000b, 000000b, 000000b, 000000b
        GLYPHS 6

        ;       J        K        L        M        N        O
        ROW r1, 001111b, 110001b, 110000b, 100001b, 110001b, 011110b
        ROW r2, 000011b, 110010b, 110000b, 110011b, 111001b, 110001b
        ROW r3, 000011b, 111100b, 110000b, 111111b, 111101b, 110001b
        ROW r4, 000011b, 110110b, 110000b, 101011b, 101111b, 110001b
        ROW r5, 100011b, 110011b, 110001b, 100011b, 100111b, 110001b
        ROW r6, 011110b, 110011b, 111111b, 100011b, 100011b, 011110b
        ROW r7, 000000b, 000000b, 000000b, 000000b, 000000b, 000000b
        GLYPHS 6

        ;       P        Q        R        S        T        U
        ROW r1, 111110b, 011110b, 111110b, 011111b, 111111b, 110001b
        ROW r2, 110001b, 110001b, 110001b, 110001b, 101101b, 110001b
        ROW r3, 110001b, 110001b, 110001b, 011100b, 001100b, 110001b
        ROW r4, 111110b, 110001b, 111110b, 000111b, 001100b, 110001b
        ROW r5, 110000b, 110110b, 110110b, 100011b, 001100b, 110001b
        ROW r6, 110000b, 011011b, 110011b, 111110b, 001100b, 011110b
        ROW r7, 000000b, 000000b, 000000b, 000000b, 000000b, 000000b
        GLYPHS 6

        ;       V        W        X        Y        Z
        ROW r1, 110001b, 110001b, 110001b, 110001b, 111111b, 0
        ROW r2, 110001b, 110001b, 011010b, 110001b, 100110b, 0
        ROW r3, 110001b, 110101b, 001100b, 011010b, 001100b, 0
        ROW r4, 011010b, 111111b, 001100b, 001100b, 011000b, 0
        ROW r5, 011100b, 110011b, 010110b, 001100b, 110001b, 0
        ROW r6, 001000b, 100001b, 100011b, 001100b, 111111b, 0
        ROW r7, 000000b, 000000b, 000000b, 000000b, 000000b, 0
        GLYPHS 5
