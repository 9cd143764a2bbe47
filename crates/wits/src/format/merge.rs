//! Expands YAML's merge key `<<` where it stands, since the order of a map's entries counts.

use std::collections::BTreeMap;

use crate::brain::{Form, Problems, Spec};

/// A map's own entry replaces a merged one in its place. Of merged maps, the first wins.
pub(super) fn expand(entries: Vec<(Spec, Spec)>, problems: &mut Problems) -> Vec<(Spec, Spec)> {
    let is_merge = |key: &Spec| key.word() == "<<" && !key.place.is_quoted();
    if !entries.iter().any(|(key, _)| is_merge(key)) {
        return entries;
    }
    let mut all = Vec::new();
    // Where each key stands, and whether a merge put it there.
    let mut places = BTreeMap::new();
    for (key, value) in entries {
        if !is_merge(&key) {
            match places.get_mut(key.word()) {
                Some((at, is_merged @ true)) => (all[*at], *is_merged) = ((key, value), false),
                _ => {
                    places.insert(key.word().to_string(), (all.len(), false));
                    all.push((key, value));
                }
            }
            continue;
        }
        let maps = if let Form::List(maps) = value.form { maps } else { vec![value] };
        for mut map in maps {
            if !map.is_map() && !matches!(map.form, Form::Empty) {
                problems.add(&key, "`<<` takes a map, or a list of maps");
            }
            crate::brain::check_repeats(&map, problems);
            for (key, value) in std::mem::take(map.entries_mut()) {
                places.entry(key.word().to_string()).or_insert_with(|| {
                    all.push((key, value));
                    (all.len() - 1, true)
                });
            }
        }
    }
    all
}
