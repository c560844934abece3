//! TZX menus (select blocks): the play order that follows from each choice.

use super::catalogue::Label;
use super::play_length::PlayLength;
use super::play_order::{self, Choice};
use super::{Block, Tape, TooLong};
use std::collections::HashSet;

pub const MOST_BRANCHES: usize = 256;
/// Over all branches together.
const MOST_POSITIONS: usize = 1 << 22;

/// One choice of a menu.
pub struct Branch {
    /// The item's text, in the file's encoding.
    pub text: Vec<u8>,
    /// The same blocks, in the order in which they play after this choice.
    pub tape: Tape,
    /// The position of the program to load: the branch's own, or else the one that reads it.
    pub start: usize,
    /// The position that follows the menu.
    pub fork: usize,
    /// The number of the menu's block, as [`Tape::number`] gives it.
    pub menu: usize,
}

impl Tape {
    /// Whether a choice has been made at a menu. Otherwise menus are skipped.
    pub fn is_branch(&self) -> bool {
        !self.0.choices.is_empty()
    }

    /// Each choice of each menu that can be reached. Those of outer menus come first.
    pub fn branches(&self) -> Result<Vec<Branch>, TooLong> {
        let (mut branches, mut known_menus, mut positions) = (Vec::<Branch>::new(), HashSet::new(), 0);
        if !self.blocks().iter().any(|block| matches!(block, Block::Menu(_))) {
            return Ok(branches);
        }
        let (mut next, mut searched) = (Some(self.choosing(Vec::new())), 0);
        while let Some(outer) = next {
            for (position, &(menu, _)) in outer.0.order.iter().enumerate() {
                let Block::Menu(items) = &self.blocks()[menu] else { continue };
                if !known_menus.insert(menu) {
                    continue;
                }
                for item in items {
                    let choice = Choice { menu, distance: item.distance };
                    let tape = self.choosing([&outer.0.choices[..], &[choice]].concat());
                    positions += tape.0.order.len();
                    if branches.len() == MOST_BRANCHES || positions > MOST_POSITIONS {
                        return Err(TooLong::Menus);
                    }
                    let fork = (position + 1).min(tape.0.order.len());
                    branches.push(Branch {
                        text: item.text.clone(),
                        start: tape.start_for(fork),
                        tape,
                        fork,
                        menu: menu + 1,
                    });
                }
            }
            next = branches.get(searched).map(|branch| branch.tape.clone());
            searched += 1;
        }
        Ok(branches)
    }

    /// The current play order, followed by each branch that adds unplayed signal. This is for uses that
    /// cannot show a menu: the deck, and formats that have none.
    pub fn with_every_branch(&self) -> Result<Self, TooLong> {
        let branches = self.branches()?;
        if branches.is_empty() {
            return Ok(self.clone());
        }
        let mut order = self.indices_from(0);
        let mut played: HashSet<usize> = order.iter().copied().collect();
        for Branch { tape, start, fork, .. } in branches {
            let indices = tape.indices_from(start.min(fork));
            if indices.iter().any(|index| self.blocks()[*index].has_signal() && !played.contains(index)) {
                played.extend(&indices);
                order.extend(indices);
            }
        }
        let total: PlayLength = order.iter().map(|&index| self.0.contents.play_lengths[index]).sum();
        if total.is_too_long() {
            return Err(TooLong::Menus);
        }
        Ok(Self::in_order(self.0.contents.clone(), order, Vec::new()))
    }

    fn choosing(&self, choices: Vec<Choice>) -> Self {
        let contents = &self.0.contents;
        let order = play_order::play_order(&contents.blocks, &contents.play_lengths, &choices);
        Self::in_order(contents.clone(), order, choices)
    }

    fn indices_from(&self, position: usize) -> Vec<usize> {
        self.0.order[position..].iter().map(|&(index, _)| index).collect()
    }

    fn start_for(&self, fork: usize) -> usize {
        let is_program =
            |position: &usize| self.at(*position).and_then(Label::of).is_some_and(|label| label.is_program());
        let first_data =
            self.signals(fork).find(|(_, block)| !matches!(block, Block::Tone { .. } | Block::Pulses(_)));
        (first_data.map(|(position, _)| position).filter(is_program))
            .or_else(|| (0..fork).rfind(is_program))
            .or_else(|| (fork..self.0.end).find(is_program))
            .unwrap_or(0)
    }
}
