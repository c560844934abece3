; The files of the interpreter, which every build includes after core.inc.

        include "basic/restarts.asm"
        include "basic/calculator/calculator.asm"
        include "basic/text.asm"
        include "basic/memory.asm"
        include "basic/program.asm"
        include "basic/variables.asm"
        include "basic/subscripts.asm"
        include "basic/expression.asm"
        include "basic/operands.asm"
        include "basic/strings.asm"
        include "basic/functions.asm"
        include "basic/syntax.asm"
        include "basic/interpreter.asm"
        if HAS_STATEMENT_LISTS
        include "basic/run_statements.asm"
        include "basic/search.asm"
        include "basic/statements/data.asm"
        else
        include "basic/run_lines.asm"
        endif
        if HAS_DEF_FN
        include "basic/user_functions.asm"
        endif
        include "basic/statements/assign.asm"
        include "basic/statements/dim.asm"
        include "basic/statements/flow.asm"
        include "basic/statements/loops.asm"
        include "basic/statements/print.asm"
        include "basic/statements/input.asm"
