; The home ROM of the TS2068. exrom.asm is its other ROM.

        include "config.inc"
        include "colour/language.asm"
        include "colour/console.asm"
        include "colour/devices.asm"
        include "ts2068/statements.asm"
        include "ts2068/on_err.asm"
        include "ts2068/extension.asm"
        include "ts2068/cartridge.asm"
        include "ts2068/vectors.asm"
