//! A list of messages with named arguments, in two flat vectors so that it stops allocating.

use serde::Serialize;

use super::Value;
use super::compact::{Empty, LazyBox, make_room};
use crate::base::{Name, reusable};

/// The named arguments of an action request or an event.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Args<'a>(pub(crate) &'a [(Name, Value)]);

impl<'a> Args<'a> {
    /// The argument of that name, or [`Value::None`].
    pub fn get(self, name: impl Into<Name>) -> Value {
        let name = name.into();
        self.0.iter().find(|(known, _)| *known == name).map_or(Value::None, |(_, value)| *value)
    }

    /// Every argument, in the order of its declaration.
    pub fn iter(self) -> impl ExactSizeIterator<Item = (Name, Value)> + 'a {
        self.0.iter().copied()
    }
}

reusable! {
    #[derive(Debug, Serialize)]
    pub(crate) struct Messages<H> {
        /// Each message with the number of its arguments.
        heads: Vec<(H, u32)>,
        args: LazyBox<Vec<(Name, Value)>>,
    }
}

impl<H> Default for Messages<H> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<H: 'static> Empty for Messages<H> {
    const EMPTY: &Self = &Self::NONE;
}

impl<H> Messages<H> {
    pub const NONE: Self = Self { heads: Vec::new(), args: LazyBox::UNUSED };

    pub fn len(&self) -> usize {
        self.heads.len()
    }

    pub fn is_empty(&self) -> bool {
        self.heads.is_empty()
    }

    pub fn push(&mut self, head: H, args: impl IntoIterator<Item = (Name, Value)>) {
        let (before, args) = (self.args.len(), args.into_iter());
        if args.size_hint().1 != Some(0) {
            make_room(self.args.open(), args.size_hint().0);
            self.args.open().extend(args);
        }
        make_room(&mut self.heads, 1);
        self.heads.push((head, (self.args.len() - before) as u32));
    }

    /// Puts a message with no arguments ahead of the rest.
    pub fn push_front(&mut self, head: H) {
        self.heads.insert(0, (head, 0));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&H, Args<'_>)> {
        let mut rest = &self.args[..];
        self.heads.iter().map(move |(head, count)| {
            let (args, later) = rest.split_at((*count as usize).min(rest.len()));
            rest = later;
            (head, Args(args))
        })
    }

    pub fn heads(&self) -> impl DoubleEndedIterator<Item = &H> {
        self.heads.iter().map(|(head, _)| head)
    }

    pub fn heads_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut H> {
        self.heads.iter_mut().map(|(head, _)| head)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&H) -> bool) {
        let (mut read, mut written) = (0, 0);
        self.heads.retain(|(head, count)| {
            let range = read..read + *count as usize;
            read = range.end;
            let kept = keep(head);
            if kept {
                self.args.if_used(|args| args.copy_within(range.clone(), written));
                written += range.len();
            }
            kept
        });
        self.args.if_used(|args| args.truncate(written));
    }

    /// Moves all of `other` to the end.
    pub fn append(&mut self, other: &mut Self) {
        self.heads.append(&mut other.heads);
        other.args.if_used(|args| self.args.open().append(args));
    }

    pub fn clear(&mut self) {
        self.heads.clear();
        self.args.if_used(Vec::clear);
    }
}
