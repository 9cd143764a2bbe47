//! An edit under way: the text so far, and what Wits must read in it at the end.
//!
//! A place is a list of indexes here, since a map may hold one key twice while an entry moves.

use std::borrow::Cow;

use super::draft::{Draft, Splice};
use super::fragment::Fragment;
use super::spell::{self, Syntax};
use super::tree::{Item, Style};
use super::{block, flow};
use crate::Value;

/// Each method gives `None` where the text has a form that it cannot edit.
pub(super) struct Change<'a> {
    pub draft: Cow<'a, Draft>,
    pub intended: Value,
    /// Spells every fragment anew, for one whose own text would mean something else in its new place.
    pub respells: bool,
}

impl Change<'_> {
    pub fn item(&self, at: &[usize]) -> Option<&Item> {
        self.draft.tree.at(at)
    }

    fn apply(&mut self, splices: Vec<Splice>) {
        self.draft = Cow::Owned(self.draft.with(splices));
    }

    fn syntax(&self, is_in_flow: bool) -> Syntax {
        match (self.draft.is_json, is_in_flow) {
            (true, _) => Syntax::Json,
            (false, true) => Syntax::Flow,
            (false, false) => Syntax::Block,
        }
    }

    fn fit(&self, new: Fragment, syntax: Syntax) -> Fragment {
        if self.respells { new.respelled(syntax) } else { new }.fitted(syntax)
    }

    /// The value at a place, with all its comments.
    pub fn fragment(&self, at: &[usize]) -> Option<Fragment> {
        Some(Fragment::commented(&self.draft, self.item(at)?, self.intended.at(at)?))
    }

    /// A new value in the style of the items that it joins.
    pub fn styled(&self, parent: &[usize], value: Value) -> Fragment {
        let first = self.item(parent).and_then(|parent| parent.items.first());
        let is_item = matches!(value, Value::Map(_))
            && first.is_none_or(|first| first.style != Style::Flow)
            && matches!(self.intended.at(parent), Some(Value::List(_)));
        let is_inline = !is_item && spell::is_short(&value);
        Fragment::new(value, is_inline)
    }

    /// Adds an item to a list, or with a key an entry to a map. A fragment may be an entry already.
    pub fn insert(
        &mut self,
        parent: &[usize],
        index: usize,
        key: Option<&str>,
        new: Fragment,
    ) -> Option<()> {
        self.brace(parent)?;
        let (draft, owner) = (&*self.draft, self.item(parent)?);
        // An empty `[]` opens into lines for a node, but keeps a word on its line.
        let is_word = if new.is_entry { new.fits_flow } else { new.value.count() == 0 };
        let is_blank = owner.items.is_empty() && draft.comments(owner.value.clone()).is_empty();
        let opens = is_blank && (!is_word || owner.style == Style::Empty || parent.is_empty());
        let is_flow = owner.is_in_flow || draft.is_json || owner.style == Style::Flow && !opens;
        let syntax = self.syntax(is_flow);
        let mut new = self.fit(new, syntax);
        if let Some(name) = key {
            let like = owner.items.first().and_then(|first| first.key.clone());
            let like = like.filter(|_| is_flow).map_or("", |like| &draft.text[like]);
            new = new.under(name, &spell::key(name, like, syntax), syntax);
        }
        // Within brackets, nothing may be spelled `null`.
        if matches!(owner.style, Style::Empty | Style::Scalar) && is_flow {
            let empty = if new.is_entry { Value::Map(vec![]) } else { Value::List(vec![]) };
            self.replace(parent, Fragment::new(empty, true))?;
            return self.insert(parent, 0, None, new);
        } else if owner.items.is_empty() && !is_flow {
            let properties = owner.properties.clone().map_or("", |it| &draft.text[it]).into();
            return self.replace(parent, Fragment { properties, ..collection_of(new) });
        }
        let splices = match is_flow {
            true => flow::insert(draft, owner, index, &new)?,
            false => vec![block::insert(draft, owner, index, &new)?],
        };
        self.apply(splices);
        match (self.intended.at_mut(parent)?, new.value) {
            (Value::Map(entries), Value::Map(entry)) => _ = entries.splice(index..index, entry),
            (Value::List(items), item) => items.insert(index, item),
            _ => return None,
        }
        Some(())
    }

    /// Gives `[ wait: 1 ]` the braces that it needs to hold more or fewer entries.
    fn brace(&mut self, at: &[usize]) -> Option<()> {
        let item = self.item(at)?;
        if item.style == Style::Pair {
            let (start, end) = (item.value.start, item.value.end);
            self.apply(vec![(start..start, "{ ".into()), (end..end, " }".into())]);
        }
        Some(())
    }

    pub fn remove(&mut self, at: &[usize]) -> Option<()> {
        let (&index, parent) = at.split_last()?;
        self.brace(parent)?;
        match self.intended.at_mut(parent)? {
            Value::List(items) => _ = items.remove(index),
            Value::Map(entries) => _ = entries.remove(index),
            _ => return None,
        }
        let owner = self.item(parent)?;
        let splices = match owner.style {
            Style::Flow => flow::remove(&self.draft, owner, index)?,
            _ if owner.items.len() > 1 => vec![block::remove(&self.draft, owner, index)?],
            _ => {
                // Comments that stand apart from the item are not its own, and stay.
                let only = owner.items.first()?;
                let own = self.draft.top(only).unwrap_or(only.start)..self.draft.bottom(only)?;
                let head = self.draft.line_end(owner.head_end()).min(own.start);
                let head = if owner.key.is_some() { head } else { own.start };
                let apart = [head..own.start, own.end..self.draft.bottom(owner)?];
                let above = apart.map(|range| self.draft.comments(range)).concat();
                let empty = Fragment::new(self.intended.at(parent)?.clone(), true);
                return self.replace_keeping_anchor(parent, Fragment { above, ..empty });
            }
        };
        self.apply(splices);
        Some(())
    }

    pub fn replace(&mut self, at: &[usize], new: Fragment) -> Option<()> {
        let (draft, item) = (&*self.draft, self.item(at)?);
        let new = self.fit(new, self.syntax(item.is_in_flow));
        let splices = if item.is_in_flow {
            vec![flow::replace(draft, item, &new)]
        } else if !at.is_empty() {
            block::replace(draft, item, &new)?
        } else if item.style == Style::Empty {
            let opening = if draft.starts_line(item.start) { "" } else { "\n" };
            vec![(item.value.clone(), format!("{opening}{}\n", new.whole()))]
        } else {
            vec![(item.value_start()..item.value.end, new.whole())]
        };
        self.apply(splices);
        *self.intended.at_mut(at)? = new.value;
        Some(())
    }

    fn replace_keeping_anchor(&mut self, at: &[usize], new: Fragment) -> Option<()> {
        let properties = self.item(at)?.properties.clone().map_or("", |it| &self.draft.text[it]);
        self.replace(at, Fragment { properties: properties.into(), ..new })
    }

    /// Changes only the parts that differ. A word keeps its quotes.
    pub fn set(&mut self, at: &[usize], value: &Value) -> Option<()> {
        let (old, item) = (self.intended.at(at)?, self.item(at)?);
        let keys = |map: &[(String, Value)]| map.iter().map(|it| it.0.clone()).collect::<Vec<_>>();
        let is_alike = match (old, value) {
            _ if old == value => return Some(()),
            (Value::List(old), Value::List(new)) => old.len() == new.len(),
            (Value::Map(old), Value::Map(new)) => keys(old) == keys(new),
            (Value::Text(_), Value::Text(text)) => {
                let like = &self.draft.text[item.value.clone()];
                let word = spell::scalar(text, like, self.syntax(item.is_in_flow));
                self.apply(vec![(item.value.clone(), word)]);
                *self.intended.at_mut(at)? = value.clone();
                return Some(());
            }
            _ => false,
        };
        if is_alike {
            return (0..)
                .zip(value.children())
                .try_for_each(|(index, it)| self.set(&[at, &[index]].concat(), it));
        }
        let keeps_lines = item.style == Style::Block || at.is_empty();
        let new = Fragment::new(value.clone(), !keeps_lines && spell::is_short(value));
        self.replace_keeping_anchor(at, new)
    }

    pub fn rename(&mut self, at: &[usize], name: &str) -> Option<()> {
        let item = self.item(at)?;
        let old = item.key.clone()?;
        let key = spell::key(name, &self.draft.text[old.clone()], self.syntax(item.is_in_flow));
        self.apply(vec![(old, key)]);
        let (&index, parent) = at.split_last()?;
        let Value::Map(entries) = self.intended.at_mut(parent)? else { return None };
        entries.get_mut(index)?.0 = name.into();
        Some(())
    }
}

/// A map or a list whose only item is `item`.
fn collection_of(item: Fragment) -> Fragment {
    if item.is_entry {
        return Fragment { is_entry: false, ..item };
    }
    let shifted = |text: &str| super::draft::indented(text, 2);
    let text = format!("-{}", shifted(&super::fragment::spaced(&item.inline())));
    let (after, properties) = (shifted(&item.after), String::new());
    Fragment {
        value: Value::List(vec![item.value]),
        text,
        after,
        properties,
        is_block: true,
        ..item
    }
}
