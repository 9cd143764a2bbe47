//! Undo and redo, kept as the bytes that each step changed.

use super::draft::Splice;
use super::{Document, EditError};

/// Each splice leads from the contents at hand to those before or after.
#[derive(Clone, Debug, Default)]
pub(super) struct History {
    undo: Vec<Splice>,
    redo: Vec<Splice>,
}

impl History {
    pub fn record(&mut self, before: &str, after: &str) {
        if before != after {
            self.undo.push(difference(after, before));
            self.redo.clear();
        }
    }
}

/// The one splice that turns `from` into `to`.
pub(super) fn difference(from: &str, to: &str) -> Splice {
    let shared = |(one, other): (char, char)| (one == other).then_some(one.len_utf8());
    let head: usize = from.chars().zip(to.chars()).map_while(shared).sum();
    let tail: usize =
        from[head..].chars().rev().zip(to[head..].chars().rev()).map_while(shared).sum();
    (head..from.len() - tail, to[head..to.len() - tail].into())
}

impl Document {
    /// Takes back the last edit, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let back = self.history.undo.pop().map(|splice| self.travel(splice));
        back.map(|splice| self.history.redo.push(splice)).is_some()
    }

    /// Makes again the last edit that was taken back, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        let back = self.history.redo.pop().map(|splice| self.travel(splice));
        back.map(|splice| self.history.undo.push(splice)).is_some()
    }

    /// How many steps can be undone, and how many redone.
    pub fn steps(&self) -> (usize, usize) {
        (self.history.undo.len(), self.history.redo.len())
    }

    /// Makes several edits as one step to undo. If one fails, none is kept.
    pub fn group(
        &mut self,
        edits: impl FnOnce(&mut Self) -> Result<(), EditError>,
    ) -> Result<(), EditError> {
        let (before, history) = (self.draft.raw.clone(), std::mem::take(&mut self.history));
        let result = edits(self);
        self.history = history;
        match result {
            Ok(()) => self.history.record(&before, &self.draft.raw),
            Err(_) => self.load(&before),
        }
        result
    }

    /// Applies a splice, and gives the one that leads back.
    fn travel(&mut self, (range, text): Splice) -> Splice {
        let mut contents = self.draft.raw.clone();
        let back = (range.start..range.start + text.len(), contents[range.clone()].to_string());
        contents.replace_range(range, &text);
        self.load(&contents);
        back
    }
}
