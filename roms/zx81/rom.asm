; The firmware of the ZX81, TS1000 and TS1500.

        include "config.inc"
        include "operations.inc"

        include "basic/core.inc"

        include "zx81/start.asm"
        include "zx81/display.asm"
        include "zx81/keyboard.asm"
        include "zx81/screen.asm"
        include "zx81/output.asm"
        include "zx81/lower_screen.asm"
        include "zx81/plot.asm"
        include "zx81/printer.asm"
        include "zx81/tape.asm"
        include "zx81/keywords.asm"

        include "basic/core.asm"
        include "basic/statements/list.asm"
        include "basic/tokens.asm"
        include "basic/editor/edit_line.asm"
        include "basic/editor/current_line.asm"
        include "zx81/editor.asm"
        include "zx81/edit_display.asm"
        include "zx81/listing.asm"

        include "zx81/font.asm"
        include "zx81/vectors.asm"
