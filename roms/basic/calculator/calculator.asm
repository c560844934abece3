; The calculator's files. A build includes this one, and supplies calc_operations:
; a word for each of its OP_COUNT plain operations, then one for each family.

        include "basic/calculator/engine.asm"
        include "basic/calculator/stack.asm"
        include "basic/calculator/logic.asm"
        include "basic/calculator/mantissa.asm"
        include "basic/calculator/arithmetic.asm"
        include "basic/calculator/integers.asm"
        if HAS_SMALL_INTEGERS
        include "basic/calculator/small.asm"
        endif
        include "basic/calculator/powers.asm"
        include "basic/calculator/trigonometry.asm"
        include "basic/calculator/parse.asm"
        include "basic/calculator/digits.asm"
        include "basic/calculator/format.asm"
