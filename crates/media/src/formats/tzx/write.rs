//! Writing TZX blocks.

use super::{SIGNATURE, id};
use crate::tape::block::{Edge, MenuItem, Symbol, Symbols, zx81_bit};
use crate::tape::{Block, Data, Tape};

const VERSION: [u8; 2] = [1, 20];

#[derive(Default)]
struct Output(Vec<u8>);

impl Output {
    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend(bytes);
        self
    }

    fn number(&mut self, width: usize, value: usize) -> &mut Self {
        self.bytes(&value.to_le_bytes()[..width])
    }

    fn words(&mut self, words: &[u16]) -> &mut Self {
        self.0.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        self
    }

    fn counted(&mut self, width: usize, bytes: &[u8]) -> &mut Self {
        self.number(width, bytes.len()).bytes(bytes)
    }

    fn id(&mut self, id: u8) -> &mut Self {
        self.bytes(&[id])
    }
}

pub fn write(tape: &Tape) -> Vec<u8> {
    write_blocks(tape.blocks())
}

pub fn write_blocks<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> Vec<u8> {
    let mut file = Output([SIGNATURE, &VERSION].concat());
    for block in blocks {
        match block {
            Block::Data(data) => data_block(&mut file, data),
            Block::Zx81 { bytes, pause } => {
                file.id(id::GENERALISED).counted(4, &generalised(&zx81(bytes, *pause)))
            }
            Block::Tone { length, count } => file.id(id::TONE).words(&[*length, *count]),
            Block::Pulses(lengths) => file.id(id::PULSES).number(1, lengths.len()).words(lengths),
            Block::Samples { period, bits, pause } => {
                file.id(id::DIRECT).words(&[*period, *pause]).bytes(&[bits.in_last]).counted(3, &bits.bytes)
            }
            Block::Recording { lengths, pause } => {
                file.id(id::GENERALISED).counted(4, &generalised(&recording(lengths, *pause)))
            }
            Block::Symbols(symbols) => file.id(id::GENERALISED).counted(4, &generalised(symbols)),
            Block::Pause(pause) => file.id(id::PAUSE).words(&[*pause]),
            Block::Stop => file.id(id::PAUSE).words(&[0]),
            Block::StopIf48K => file.id(id::STOP_IF_48K).counted(4, &[]),
            Block::Level(level) => file.id(id::LEVEL).counted(4, &[u8::from(*level)]),
            Block::Jump(distance) => file.id(id::JUMP).words(&[distance.cast_unsigned()]),
            Block::LoopStart(count) => file.id(id::LOOP_START).words(&[*count]),
            Block::LoopEnd => file.id(id::LOOP_END),
            Block::Call(distances) => {
                let words: Vec<u16> = distances.iter().map(|distance| distance.cast_unsigned()).collect();
                file.id(id::CALL).number(2, words.len()).words(&words)
            }
            Block::Return => file.id(id::RETURN),
            Block::Menu(items) => file.id(id::SELECT).counted(2, &menu(items)),
            Block::Note { id, body } => file.id(*id).bytes(body),
        };
    }
    file.0
}

fn data_block<'a>(file: &'a mut Output, data: &Data) -> &'a mut Output {
    if data.is_exactly_standard() && data.bits.bytes.len() <= u16::MAX.into() {
        return file.id(id::STANDARD).words(&[data.pause]).counted(2, &data.bits.bytes);
    }
    match data.leader {
        Some(leader) => file
            .id(id::TURBO)
            .words(&[leader.pilot])
            .words(&leader.sync)
            .words(&data.lengths)
            .words(&[leader.count]),
        None => file.id(id::PURE_DATA).words(&data.lengths),
    };
    file.bytes(&[data.bits.in_last]).words(&[data.pause]).counted(3, &data.bits.bytes)
}

fn menu(items: &[MenuItem]) -> Vec<u8> {
    let mut body = Output(vec![items.len() as u8]);
    for item in items {
        body.words(&[item.distance.cast_unsigned()]).counted(1, &item.text);
    }
    body.0
}

/// Few programs read CSW blocks, so each length becomes a symbol. An edge moves by 5 µs at most.
fn recording(lengths: &[u32], pause: u16) -> Symbols {
    const UNIT: u16 = 35;
    const LONGEST: u16 = 255;
    let longer = Symbol { edge: Edge::None, lengths: vec![LONGEST * UNIT] };
    let pulses = (1..=LONGEST).map(|units| Symbol { edge: Edge::Flip, lengths: vec![units * UNIT] });
    let (unit, longest) = (usize::from(UNIT), usize::from(LONGEST));
    let (mut stream, mut remainder) = (Vec::new(), unit / 2);
    for &length in lengths {
        let time = length as usize + remainder;
        let more_units = (time / unit).saturating_sub(1);
        remainder = time % unit;
        stream.push((more_units % longest + 1) as u8);
        stream.resize(stream.len() + more_units / longest, 0);
    }
    Symbols {
        pilot_alphabet: Vec::new(),
        pilot: Vec::new(),
        alphabet: [longer].into_iter().chain(pulses).collect(),
        count: stream.len() as u32,
        stream,
        pause,
    }
}

fn zx81(bytes: &[u8], pause: u16) -> Symbols {
    let alphabet = [false, true].map(|bit| Symbol { edge: Edge::To(true), lengths: zx81_bit(bit).collect() });
    Symbols {
        pilot_alphabet: Vec::new(),
        pilot: Vec::new(),
        alphabet: alphabet.into(),
        count: 8 * bytes.len() as u32,
        stream: bytes.to_vec(),
        pause,
    }
}

fn generalised(symbols: &Symbols) -> Vec<u8> {
    let longest = |alphabet: &[Symbol]| alphabet.iter().map(|symbol| symbol.lengths.len()).max().unwrap_or(0);
    let table = |body: &mut Output, alphabet: &[Symbol]| {
        let longest = longest(alphabet);
        for Symbol { edge, lengths } in alphabet {
            let flags = match *edge {
                Edge::Flip => 0,
                Edge::None => 1,
                Edge::To(level) | Edge::Rest(level) => 2 + u8::from(level),
            };
            body.bytes(&[flags]).words(lengths).words(&vec![0; longest - lengths.len()]);
        }
    };
    let mut body = Output::default();
    body.words(&[symbols.pause]);
    for (count, alphabet) in
        [(symbols.pilot.len(), &symbols.pilot_alphabet), (symbols.count as usize, &symbols.alphabet)]
    {
        body.number(4, count).number(1, longest(alphabet)).number(1, alphabet.len());
    }
    table(&mut body, &symbols.pilot_alphabet);
    for &(symbol, repeats) in &symbols.pilot {
        body.bytes(&[symbol]).words(&[repeats]);
    }
    table(&mut body, &symbols.alphabet);
    body.bytes(&symbols.stream);
    body.0
}
