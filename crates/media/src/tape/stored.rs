//! A tape as a save slot keeps it: its blocks, their play order and its origin. `docs/tapes.md` gives the layout.

use super::play_length::PlayLength;
use super::play_order::Choice;
use super::{Block, Origin, Tape};
use crate::formats::{Fields, tzx};

/// As many as the branches of a tape's menus can have.
const MOST_POSITIONS: usize = 1 << 22;

pub fn put(bytes: &mut Vec<u8>, numbers: impl IntoIterator<Item = usize>) {
    bytes.extend(numbers.into_iter().flat_map(|number| (number as u32).to_le_bytes()));
}

fn put_list(bytes: &mut Vec<u8>, numbers: impl ExactSizeIterator<Item = usize>) {
    put(bytes, [numbers.len()]);
    put(bytes, numbers);
}

fn take_list<T>(fields: &mut Fields, take: impl Fn(&mut Fields) -> Option<T>) -> Option<Vec<T>> {
    (0..fields.number(4)?).map(|_| take(fields)).collect()
}

fn put_counted(bytes: &mut Vec<u8>, more: &[u8]) {
    put(bytes, [more.len()]);
    bytes.extend(more);
}

pub fn put_flags(bytes: &mut Vec<u8>, flags: [bool; 3]) {
    bytes.extend(flags.map(u8::from));
}

pub fn take_flags(fields: &mut Fields) -> Option<[bool; 3]> {
    Some(fields.bytes(3)?.first_chunk()?.map(|byte| byte != 0))
}

/// A time, which is small enough that no sum with it overflows.
pub fn take_long(fields: &mut Fields) -> Option<u64> {
    Some(u64::from_le_bytes(*fields.bytes(8)?.first_chunk()?)).filter(|&long| long < 1 << 48)
}

impl Tape {
    pub(super) fn store(&self, bytes: &mut Vec<u8>) {
        // TZX would round the pulses of a recording, so they follow it, and a pause holds their place.
        let (mut blocks, mut recordings, mut count) = (Vec::new(), Vec::new(), 0);
        for (index, block) in self.blocks().iter().enumerate() {
            if let Block::Recording { lengths, pause } = block {
                put(&mut recordings, [index, usize::from(*pause)]);
                put_list(&mut recordings, lengths.iter().map(|&length| length as usize));
                count += 1;
                blocks.push(&Block::Pause(1));
            } else {
                blocks.push(block);
            }
        }
        put_counted(bytes, &tzx::write_blocks(blocks));
        put(bytes, [count]);
        bytes.extend(recordings);
        put_list(bytes, self.0.order.iter().map(|&(index, _)| index));
        put(bytes, [self.0.choices.len()]);
        for choice in &self.0.choices {
            put(bytes, [choice.menu, choice.distance.cast_unsigned().into()]);
        }
        let origin = self.origin();
        put_counted(bytes, origin.map(|origin| origin.path.to_string_lossy()).unwrap_or_default().as_bytes());
        put_counted(bytes, origin.and_then(|origin| origin.entry.as_deref()).unwrap_or_default().as_bytes());
    }

    pub(super) fn restore(fields: &mut Fields) -> Option<Self> {
        let mut blocks = tzx::parse(fields.counted(4)?).ok()?.blocks().to_vec();
        for _ in 0..fields.number(4)? {
            let (index, pause) = (fields.number(4)?, fields.number(4)? as u16);
            let lengths = take_list(fields, |fields| Some(fields.number(4)? as u32))?;
            *blocks.get_mut(index)? = Block::Recording { lengths, pause };
        }
        let contents = Self::new(blocks).ok()?.0.contents.clone();
        let order = take_list(fields, |fields| fields.number(4))?;
        (order.len() <= MOST_POSITIONS).then_some(())?;
        order.iter().try_fold(PlayLength::default(), |total, &index| {
            Some(total + *contents.play_lengths.get(index)?).filter(|total| !total.is_far_too_long())
        })?;
        let choices = take_list(fields, |fields| {
            Some(Choice { menu: fields.number(4)?, distance: (fields.number(4)? as u16).cast_signed() })
        })?;
        let mut text = || Some(String::from_utf8_lossy(fields.counted(4)?).into_owned());
        let (path, entry) = (text()?, Some(text()?).filter(|entry| !entry.is_empty()));
        let origin = (!path.is_empty()).then(|| Origin { path: path.into(), entry });
        Some(Self::in_order(contents, order, choices).with_origin(origin))
    }
}
