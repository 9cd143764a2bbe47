//! The names that a key of type `name` may hold, where it lists them under `values`.

use std::collections::BTreeSet;

use super::expr::Op;
use super::{Brain, Error, Program, Value};
use crate::base::{Name, Words};

/// A param by its index, a stat or a memory key by its offset, or a group's key by its name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ValueOwner {
    Param(usize),
    Slot(u32),
    Shared(Name),
}

impl ValueOwner {
    /// The param or key that an operation reads, if the operation is a plain read.
    pub fn of(op: &Op) -> Option<Self> {
        match op {
            Op::Param(index) | Op::BaseParam(index) => Some(Self::Param(*index)),
            Op::Slot(key) | Op::Number(key) | Op::Flag(key) => Some(Self::Slot(key.offset)),
            Op::Shown(owner, key, ..) if owner.is_group() => Some(Self::Shared(*key)),
            _ => None,
        }
    }
}

pub(crate) struct ValueList {
    pub key: String,
    pub names: BTreeSet<Name>,
}

impl ValueList {
    /// In alphabetical order.
    pub fn words<'a>(&self, words: &'a Words) -> Vec<&'a str> {
        let mut listed: Vec<_> = self.names.iter().filter_map(|name| words.get(*name)).collect();
        listed.sort_unstable();
        listed
    }
}

impl Program {
    /// The list that rules out a value, if there is one.
    #[inline]
    pub fn list_without(&self, owner: ValueOwner, value: Value) -> Option<&ValueList> {
        let name = value.name()?;
        self.value_lists.get(&owner).filter(|list| !list.names.contains(&name))
    }

    /// Refuses a name that a key does not list.
    #[inline]
    pub fn check_listed(&self, owner: ValueOwner, value: Value) -> Result<(), Error> {
        let Some(list) = self.list_without(owner, value) else { return Ok(()) };
        let values = list.words(&self.words).into_iter().map(String::from).collect();
        Err(Error::NotListed { name: list.key.clone(), values })
    }
}

impl Brain {
    /// The `values` that a param, a stat or a memory key lists, in alphabetical order. It is empty
    /// for one that lists none.
    pub fn values(&self, name: &str) -> Vec<&str> {
        let program = self.program();
        let list = program.value_lists.values().find(|list| list.key == name);
        list.map(|list| list.words(&program.words)).unwrap_or_default()
    }
}
