use super::Kind::{Constant, Label, Local, Variable};
use super::*;

/// A sample of each format, and the kinds of its symbols.
const SAMPLES: [(&str, &[Kind]); 7] = [
    (
        "00000000\tEQU 08002H\nCLS\tEQU 00D6BH\nSIZE\tEQU 00005H\nSTART\tEQU 08000H\n",
        &[Constant, Constant, Label],
    ),
    (
        "DOWN: EQU 0xFFFFFFFF\na: EQU 0x00008000\na.loop: EQU 0x00008002\nm.b: EQU 0x00008006\n",
        &[Constant, Label, Local, Label],
    ),
    (
        "|SLD.data.version|1\ns.asm|3||0|-1|5|D|SIZE\ns.asm|3||0|-1|5|L|,SIZE,,+equ\ns.asm|9||0|2|32768|F|a\n\
         s.asm|9||0|2|32768|L|,a,\ns.asm|9:4||0|2|32768|T|\ns.asm|10||0|2|32770|F|a.b\ns.asm|10||0|2|32770|L|,a,b,+local\n",
        &[Constant, Label, Local],
    ),
    (
        "_f = $8000 ; addr, local, , a, code_compiler, a.c:1\ni_2 = $8004 ; addr, local, , a, code_compiler, a.c:2\n\
         _n = $9000 ; addr, public, , a, bss_compiler, a.c:3\n__head = $8000 ; const, public, def, , ,\n",
        &[Label, Local, Variable, Constant],
    ),
    ("DEF s__CODE 0x200\nDEF C$c.c$2$0_0$2 0x200\nDEF Fc$hidden$0$0 0x200\nLOAD c.ihx\n", &[Constant, Label]),
    (
        "ASxxxx Linker\n_CODE 00008000 00000016 = 22. bytes (REL,CON)\n  00008002  _f |  00008008  _g\n\
         _DATA 00009000 00000002 = 2. bytes (REL,CON)\n  00009000  _n  c\n",
        &[Label, Label, Variable],
    ),
    (
        "8018: .core.ZXBASIC_USER_DATA\n8018: ._n\n801A: .core.ZXBASIC_USER_DATA_END\n801A: .LABEL._10\n8020: ._F\n8027: ._F__leave\n",
        &[Variable, Variable, Constant, Local, Label, Local],
    ),
];

#[test]
fn routines_are_told_from_other_symbols() {
    for (text, kinds) in SAMPLES {
        let found: Vec<Kind> =
            SymbolFile::parse(text).unwrap().definitions.iter().map(|symbol| symbol.kind).collect();
        assert_eq!(found, kinds, "{text}");
    }
}

#[test]
fn a_cut_file_gives_an_error_or_some_of_its_symbols() {
    for (text, kinds) in SAMPLES {
        for (start, end) in (0..text.len()).flat_map(|at| [(0, at), (at, text.len())]) {
            let count = SymbolFile::parse(&text[start..end]).map_or(0, |file| file.definitions.len());
            assert!(count <= kinds.len() + 1, "{}", &text[start..end]);
        }
    }
}
