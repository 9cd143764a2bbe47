//! Entities lie in pages of 128. A page is the unit of work for one thread.

use super::Tick;

/// The entities in a page.
pub(crate) const PAGE: usize = u128::BITS as usize;

/// A set of the slots in one page. It iterates in order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct AgentMask(u128);

impl AgentMask {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn has(self, slot: usize) -> bool {
        self.0 >> slot & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, slot: usize, is_in: bool) {
        let bit = 1 << slot;
        self.0 = self.0 & !bit | if is_in { bit } else { 0 };
    }

    /// The slots that are in this set and not in `other`.
    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether it has slot 0, 1, 2 and so on. This is faster than asking for each.
    #[inline]
    pub fn flags(mut self) -> impl Iterator<Item = bool> {
        std::iter::repeat_with(move || {
            let has_first = self.0 & 1 == 1;
            self.0 >>= 1;
            has_first
        })
    }
}

impl Iterator for AgentMask {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let slot = (self.0 != 0).then(|| self.0.trailing_zeros() as usize % PAGE)?;
        self.0 &= self.0 - 1;
        Some(slot)
    }
}

/// The tick on which each slot of a page is next due. A slot may come up early, but never late.
#[derive(Clone, Copy)]
pub(crate) struct Timetable {
    soonest: Tick,
    /// Counted from `origin`, since 32 bits compare faster. A tick that does not fit comes early.
    ticks: [u32; PAGE],
    origin: Tick,
}

impl Default for Timetable {
    fn default() -> Self {
        Self { soonest: Tick::NEVER, ticks: [u32::MAX; PAGE], origin: Tick(0) }
    }
}

impl Timetable {
    #[inline]
    pub fn book(&mut self, slot: usize, tick: Tick) {
        self.ticks[slot] = u32::try_from(tick.since(self.origin)).unwrap_or(u32::MAX);
        self.soonest = self.soonest.min(tick);
    }

    #[inline]
    pub fn is_due(&self, now: Tick) -> bool {
        self.soonest <= now
    }

    /// Removes and returns the due slots among `agents`. The caller must schedule each again.
    pub fn take_due(&mut self, now: Tick, agents: AgentMask) -> AgentMask {
        if now.0.wrapping_sub(self.origin.0) >= u32::MAX.into() {
            (self.origin, self.ticks) = (now, [0; PAGE]);
        }
        let (mut due, mut soonest, elapsed) = (0, u32::MAX, now.since(self.origin) as u32);
        for (group, ticks) in self.ticks.as_chunks::<32>().0.iter().enumerate() {
            let mut bits = 0_u32;
            for (slot, &tick) in ticks.iter().enumerate() {
                bits |= if tick <= elapsed { 1 << slot } else { 0 };
                soonest = soonest.min(if tick <= elapsed { u32::MAX } else { tick });
            }
            due |= u128::from(bits) << (32 * group);
        }
        self.soonest = self.origin.plus(soonest.into());
        AgentMask(due & agents.0)
    }
}

/// Resizes a list by entity index. It grows by a sixty-fourth, since doubling would waste hundreds
/// of bytes for each agent.
pub(crate) fn lengthen<T: Default>(list: &mut Vec<T>, count: usize) {
    if count > list.capacity() {
        list.reserve_exact(count - list.len() + count / 64);
    }
    list.resize_with(count, T::default);
}
