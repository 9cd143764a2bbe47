//! The edits that carry written text, with its comments, to another place.

use std::borrow::Cow;

use super::change::Change;
use super::draft::{Draft, spliced};
use super::fragment::Fragment;
use super::tree::Style;
use super::{Document, EditError, spell};
use crate::{Step, Value};

impl Document {
    /// Moves a value to `to`: in front of the item that is there now, or under a key that is free.
    /// Both paths are as they are before the move. It gives the value's new path.
    pub fn move_to(&mut self, from: &[Step], to: &[Step]) -> Result<Vec<Step>, EditError> {
        if to.starts_with(from) && to != from {
            return Err(EditError::Refused("nothing can move into itself".into()));
        }
        let (at, mut arrived) = (self.indexes(from)?, to.to_vec());
        let (&index, parent) = at.split_last().ok_or(EditError::NoPlace)?;
        if let (Some(Step::Index(later)), true) =
            (arrived.get_mut(parent.len()), to.starts_with(&from[..parent.len()]))
        {
            *later -= usize::from(*later > index);
        }
        if to == from || arrived == from && to.len() == from.len() {
            return Ok(arrived);
        }
        let gap = self.gap(to, None)?;
        let source = if gap.is_there { at.clone() } else { shifted(&at, &gap.parent, gap.index) };
        self.change(|change| {
            gap.fill(change, change.fragment(&at)?)?;
            change.remove(&source)
        })?;
        Ok(arrived)
    }

    /// Moves a map's entry, with its key, in front of the entry that is now at `index` of the map `to`.
    pub fn move_entry(
        &mut self,
        from: &[Step],
        to: &[Step],
        index: usize,
    ) -> Result<(), EditError> {
        let Some((Step::Key(key), parent)) = from.split_last() else {
            return Err(EditError::NoPlace);
        };
        let (at, map) = (self.indexes(from)?, self.indexes(to)?);
        if to.starts_with(from) {
            return Err(EditError::Refused("nothing can move into itself".into()));
        } else if parent != to
            && self.gap(&[to, &[key.as_str().into()]].concat(), Some(index))?.is_there
        {
            return Err(EditError::Taken(key.clone()));
        } else if index > self.value()?.at(&map).map_or(0, Value::count) {
            return Err(EditError::NoPlace);
        } else if parent == to && at.last().is_some_and(|own| (*own..=own + 1).contains(&index)) {
            return Ok(());
        }
        self.change(|change| {
            let value = Value::entry(key, change.intended.at(&at)?.clone());
            let entry = Fragment::entry_of(&change.draft, change.item(&at)?, value);
            change.insert(&map, index, None, entry)?;
            change.remove(&shifted(&at, &map, index))
        })
    }

    /// A value with its comments, as text for a clipboard. It stands alone: what it takes from an
    /// anchor is written out, and it has no anchors of its own.
    pub fn copy(&self, path: &[Step]) -> Result<String, EditError> {
        let at = self.indexes(path)?;
        let found = self.draft.tree.at(&at).zip(self.value()?.at(&at));
        let (item, value) = found.ok_or(EditError::NoPlace)?;
        let mut fragment = Fragment::commented(&self.draft, item, value);
        fragment.properties.clear();
        let spec =
            self.spec().ok().and_then(|top| path.iter().try_fold(top, |it, step| step.of(it)));
        fragment.value = spec.map_or(fragment.value, Value::from);
        let draft = Draft::new(fragment.whole() + "\n");
        let bare = draft
            .tree
            .anchors
            .iter()
            .map(|it| (it.start..draft.after_spaces(it.end), String::new()));
        let text = spliced(&draft.text, bare.collect());
        let is_same =
            wits::format::parse_yaml("", &text).is_ok_and(|it| Value::from(&it) == fragment.value);
        Ok(if is_same { text } else { fragment.respelled(spell::Syntax::Block).whole() + "\n" })
    }

    /// Adds the value that some YAML or JSON holds, with its comments, so that it is then at `to`.
    pub fn paste(&mut self, to: &[Step], text: &str) -> Result<(), EditError> {
        let (clip, gap) = (Self::new("the pasted text", text), self.gap(to, None)?);
        if *clip.value()? == Value::Empty {
            return Err(EditError::Refused("there is nothing to paste".into()));
        }
        // An anchor of its own could take over the file's later aliases.
        let clip =
            if clip.draft.tree.anchors.is_empty() { clip } else { Self::new("", &clip.copy(&[])?) };
        let (draft, root) = (&clip.draft, &clip.draft.tree.root);
        let mut fragment = Fragment::commented(draft, root, clip.value()?);
        let end = draft.bottom(root).unwrap_or(root.value.end);
        fragment.above =
            [draft.comments(0..root.value.start), draft.comments(end..usize::MAX)].concat();
        self.change(|change| gap.fill(change, fragment.clone()))
    }

    /// Puts `wrapper` in a value's place, and the value at `slot` within that.
    pub fn wrap(&mut self, path: &[Step], wrapper: &Value, slot: &[Step]) -> Result<(), EditError> {
        let at = self.indexes(path)?;
        self.change(|change| {
            let item = change.item(&at)?;
            let mut inner = Fragment::value_of(&change.draft, item, change.intended.at(&at)?);
            let is_inline =
                item.is_in_flow || item.style == Style::Flow && !inner.text.contains('\n');
            if item.style == Style::Block && item.key.is_some() || item.key.is_none() {
                // Those on the line of the key or after the dash stay there.
                let stays = if item.key.is_some() {
                    change.draft.line_end(item.head_end())
                } else {
                    item.value.start
                };
                inner.above = change.draft.comments(stays..item.value.start);
            } else {
                inner.above.clear();
            }
            let text = match (change.draft.is_json, is_inline) {
                (true, _) => spell::json(wrapper),
                (false, true) => spell::inline(wrapper, spell::Syntax::Flow),
                (false, false) => spell::block(wrapper, |_| false),
            };
            let draft = Cow::Owned(Draft { is_json: change.draft.is_json, ..Draft::new(text) });
            let mut outer = Change { draft, intended: wrapper.clone(), respells: change.respells };
            let mut place = Vec::new();
            for step in slot {
                place.push(outer.intended.at(&place)?.position(step)?);
            }
            outer.replace(&place, inner)?;
            let mut whole = outer.fragment(&[])?;
            whole.above = outer.draft.comments(0..outer.item(&[])?.value.start);
            change.replace(&at, whole)
        })
    }

    /// Puts the values at `inner`, which lie within the one at `path`, in its place. More than one
    /// needs a list. The comments of what is taken away go above the first.
    pub fn unwrap(&mut self, path: &[Step], inner: &[Vec<Step>]) -> Result<(), EditError> {
        let at = self.indexes(path)?;
        let inner: Vec<_> = inner.iter().map(|it| self.indexes(it)).collect::<Result<_, _>>()?;
        if inner.is_empty() || inner.iter().any(|it| !it.starts_with(&at) || *it == at) {
            return Err(EditError::Refused("this holds nothing to put in its place".into()));
        } else if inner.len() > 1 && !matches!(path.last(), Some(Step::Index(_))) {
            return Err(EditError::Refused(format!(
                "only one of its {} children fits here",
                inner.len()
            )));
        }
        self.change(|change| {
            let mut kept: Vec<_> =
                inner.iter().map(|it| change.fragment(it)).collect::<Option<_>>()?;
            let (draft, item) = (&change.draft, change.item(&at)?);
            let is_block = item.style == Style::Block;
            let mut from = if is_block && item.key.is_some() {
                draft.line_end(item.head_end())
            } else {
                item.value_start()
            };
            let end = if is_block { draft.bottom(item)? } else { item.value.end };
            let mut loose = Vec::new();
            for child in &inner {
                let child = change.item(child)?;
                loose.extend(draft.comments(from..draft.top(child).unwrap_or(child.start)));
                from = draft.bottom(child).unwrap_or(child.value.end);
            }
            kept[0].above.splice(..0, [loose, draft.comments(from..end)].concat());
            let (&index, parent) = at.split_last()?;
            for later in kept.drain(1..).rev() {
                change.insert(parent, index + 1, None, later)?;
            }
            change.replace(&at, kept.pop()?)
        })
    }
}

/// Where the item at `at` is once another has been put at `index` of `parent`.
fn shifted(at: &[usize], parent: &[usize], index: usize) -> Vec<usize> {
    let mut moved = at.to_vec();
    if let Some(own) = moved.get_mut(parent.len()).filter(|_| at.starts_with(parent)) {
        *own += usize::from(*own >= index);
    }
    moved
}
