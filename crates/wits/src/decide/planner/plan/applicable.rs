//! Finds the actions whose boolean needs hold in a state, without trying every action.

use super::fact::Edit;
use super::lists::{Lists, members, ones};
use super::{Change, Need};

/// The most rows of 4 KiB that a table may have. Past this it falls out of the cache.
const MAX_TABLE_ROWS: usize = 256;

#[derive(Clone, Debug)]
pub(super) enum Applicable {
    /// An entry for each group of 64 actions, each byte of the state and each value of that byte.
    Table { rows: Vec<[Entry; 256]>, bytes: usize },
    /// Each action is filed under one bit that it needs set, or in the last list if it needs none.
    Filed(Lists),
}

/// For one value of one state byte: masks over 64 actions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// The actions whose needs this byte satisfies.
    allowed: u64,
    /// The actions that would not change the state.
    idle: u64,
}

impl Default for Applicable {
    fn default() -> Self {
        Self::Table { rows: Vec::new(), bytes: 1 }
    }
}

impl Applicable {
    pub fn new(needs: &Lists<Need>, gives: &Lists<Change>, bits: usize) -> Self {
        let bytes = bits.div_ceil(8).max(1);
        if needs.len().div_ceil(64) * bytes <= MAX_TABLE_ROWS {
            Self::table(needs, gives, bytes)
        } else {
            Self::filed(needs, bits)
        }
    }

    fn table(needs: &Lists<Need>, gives: &Lists<Change>, bytes: usize) -> Self {
        let mut rows = Vec::new();
        for first in (0..needs.len()).step_by(64) {
            let group = u64::MAX >> (64 - (needs.len() - first).min(64));
            rows.resize(rows.len() + bytes, [Entry { allowed: group, idle: group }; 256]);
        }
        for action in 0..needs.len() {
            let (group, others) = (&mut rows[action / 64 * bytes..], !(1 << (action % 64)));
            let differs =
                |byte: usize, offset: u32, value: bool| (byte >> (offset % 8) & 1 == 1) != value;
            for need in &needs[action] {
                for (byte, entry) in group[need.fact.offset as usize / 8].iter_mut().enumerate() {
                    if need.bit().is_some_and(|wanted| differs(byte, need.fact.offset, wanted)) {
                        entry.allowed &= others;
                    }
                }
            }
            for &Change { fact, edit } in &gives[action] {
                for (byte, entry) in group[fact.offset as usize / 8].iter_mut().enumerate() {
                    if !matches!(edit, Edit::Set(value) if fact.is_bit() && !differs(byte, fact.offset, value == 1))
                    {
                        entry.idle &= others;
                    }
                }
            }
        }
        Self::Table { rows, bytes }
    }

    fn filed(needs: &Lists<Need>, bits: usize) -> Self {
        let set_bit = |need: &Need| (need.bit() == Some(true)).then_some(need.fact.offset as usize);
        let mut uses = vec![0u32; bits];
        needs.items.iter().filter_map(set_bit).for_each(|bit| uses[bit] += 1);
        let rarest =
            |action: usize| needs[action].iter().filter_map(set_bit).min_by_key(|&bit| uses[bit]);
        let mut lists = Lists::default();
        lists.group(
            bits + 1,
            (0..needs.len()).map(|action| (rarest(action).unwrap_or(bits), action as u32)),
        );
        Self::Filed(lists)
    }

    /// Visits the actions whose boolean needs hold, less some that would change nothing. Returns the number of look-ups that took.
    #[inline(always)]
    pub fn for_each(
        &self,
        needs: &Lists<Need>,
        state: &[u64],
        mut visit: impl FnMut(usize),
    ) -> usize {
        match self {
            Self::Table { rows, bytes } => {
                let (mut first, mut rest) = (0, &rows[..]);
                while let Some((group, later)) = rest.split_at_checked(*bytes) {
                    let (mut allowed, mut idle) = (u64::MAX, u64::MAX);
                    for (mut word, rows) in state.iter().copied().zip(group.chunks(8)) {
                        for row in rows {
                            let entry = row[word as u8 as usize];
                            (allowed, idle, word) =
                                (allowed & entry.allowed, idle & entry.idle, word >> 8);
                        }
                    }
                    for action in ones(allowed & !idle) {
                        visit(first + action);
                    }
                    (first, rest) = (first + 64, later);
                }
                rows.len()
            }
            Self::Filed(lists) => Self::for_each_filed(lists, needs, state, &mut visit),
        }
    }

    #[inline(always)]
    fn for_each_filed(
        lists: &Lists,
        needs: &Lists<Need>,
        state: &[u64],
        visit: &mut impl FnMut(usize),
    ) -> usize {
        let mut tried = 0;
        for list in members(state).chain([lists.len() - 1]) {
            tried += 1 + lists[list].len();
            for &action in &lists[list] {
                if needs[action as usize].iter().all(|need| need.holds(state)) {
                    visit(action as usize);
                }
            }
        }
        tried * 4
    }
}
