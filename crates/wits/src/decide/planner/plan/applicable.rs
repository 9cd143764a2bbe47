//! Finds the actions whose boolean needs hold in a state, without trying every action.

use super::Need;
use super::lists::{Lists, members, ones};

/// The most rows of 2 KiB that a table may have. Past this it falls out of the cache.
const MAX_TABLE_ROWS: usize = 512;

#[derive(Clone, Debug)]
pub(super) enum Applicable {
    /// For each group of 64 actions, each byte of the state and each value of that byte: the actions it allows.
    Table { rows: Vec<[u64; 256]>, bytes: usize },
    /// Each action is filed under one bit that it needs set, or in the last list if it needs none.
    Filed(Lists),
}

impl Default for Applicable {
    fn default() -> Self {
        Self::Table { rows: Vec::new(), bytes: 1 }
    }
}

impl Applicable {
    pub fn new(needs: &Lists<Need>, bits: usize) -> Self {
        let bytes = bits.div_ceil(8).max(1);
        if needs.len().div_ceil(64) * bytes <= MAX_TABLE_ROWS {
            Self::table(needs, bytes)
        } else {
            Self::filed(needs, bits)
        }
    }

    fn table(needs: &Lists<Need>, bytes: usize) -> Self {
        let mut rows = Vec::new();
        for first in (0..needs.len()).step_by(64) {
            let group = u64::MAX >> (64 - (needs.len() - first).min(64));
            rows.resize(rows.len() + bytes, [group; 256]);
        }
        for action in 0..needs.len() {
            for need in &needs[action] {
                let Some(wanted) = need.bit() else { continue };
                let offset = need.fact.offset as usize;
                for (byte, allowed) in rows[action / 64 * bytes + offset / 8].iter_mut().enumerate()
                {
                    *allowed &=
                        !(u64::from((byte >> (offset % 8) & 1 == 1) != wanted) << (action % 64));
                }
            }
        }
        Self::Table { rows, bytes }
    }

    fn filed(needs: &Lists<Need>, bits: usize) -> Self {
        let set_bit = |need: &Need| (need.bit() == Some(true)).then_some(need.fact.offset as usize);
        let mut uses = vec![0u32; bits];
        needs.items().iter().filter_map(set_bit).for_each(|bit| uses[bit] += 1);
        let rarest =
            |action: usize| needs[action].iter().filter_map(set_bit).min_by_key(|&bit| uses[bit]);
        let mut lists = Lists::default();
        lists.group(
            bits + 1,
            (0..needs.len()).map(|action| (rarest(action).unwrap_or(bits), action as u32)),
        );
        Self::Filed(lists)
    }

    /// Visits the actions whose boolean needs hold, and returns the number of look-ups that took.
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
                    let byte = |index: usize| (state[index / 8] >> (index % 8 * 8)) as u8 as usize;
                    let allowed = group
                        .iter()
                        .enumerate()
                        .fold(u64::MAX, |all, (index, row)| all & row[byte(index)]);
                    for action in ones(allowed) {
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
