//! The facts as a plan so far would leave them. Each is read when it is first needed.

use crate::brain::Value;
use crate::decide::steps::{Gift, Need, Sensor};

/// The code of a fact that has not been read.
pub(super) const UNREAD: i64 = i64::MIN;

#[derive(Default)]
pub(super) struct Forecast {
    codes: Vec<i64>,
    /// Each fact that was given, with its code before that.
    trail: Vec<(u32, i64)>,
}

impl Forecast {
    #[inline]
    pub fn reset(&mut self, facts: usize) {
        self.codes.clear();
        self.codes.resize(facts, UNREAD);
        self.trail.clear();
    }

    #[inline(always)]
    fn code(&mut self, fact: u32, read: &mut impl FnMut(usize) -> i64) -> i64 {
        let code = &mut self.codes[fact as usize];
        if *code == UNREAD {
            *code = read(fact as usize);
        }
        *code
    }

    /// The first need that does not hold.
    #[inline(always)]
    #[allow(clippy::manual_find, reason = "`find` is not inlined into the search")]
    pub fn unmet<'a, 'b>(
        &mut self,
        needs: impl IntoIterator<Item = &'a Need>,
        sensors: &[Sensor],
        arguments: impl Fn() -> &'b [Value],
        mut read: impl FnMut(usize) -> i64,
    ) -> Option<&'a Need> {
        for need in needs {
            if !need.accepts(self.code(need.fact, &mut read), sensors, &arguments) {
                return Some(need);
            }
        }
        None
    }

    #[inline]
    pub fn give<'a>(
        &mut self,
        gifts: impl IntoIterator<Item = &'a Gift>,
        sensors: &[Sensor],
        arguments: &[Value],
        mut read: impl FnMut(usize) -> i64,
    ) {
        for gift in gifts {
            let fact = gift.fact as usize;
            let before = if gift.adds { self.code(gift.fact, &mut read) } else { self.codes[fact] };
            self.trail.push((gift.fact, before));
            self.codes[fact] = gift.after(before, sensors, arguments);
        }
    }

    #[inline]
    pub fn mark(&self) -> u32 {
        self.trail.len() as u32
    }

    /// Takes back all that was given since a mark.
    #[inline]
    pub fn undo(&mut self, mark: u32) {
        while self.trail.len() > mark as usize
            && let Some((fact, before)) = self.trail.pop()
        {
            self.codes[fact as usize] = before;
        }
    }
}
