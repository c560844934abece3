; The shared core, and what the colour machines' BASIC adds to it.

        include "colour/operations.inc"
        include "basic/core.inc"

        include "basic/core.asm"
        include "colour/keywords.asm"
        include "colour/reports.asm"
        include "colour/items.asm"
        include "colour/operands.asm"
        include "colour/statements.asm"
        include "colour/resume.asm"
        include "colour/vectors.asm"
