//! Random edits on every brain, each held against the same edit of plain data.

use wits::format::parse_yaml;
use wits::{Registry, Rng};
use wits_text::{Document, EditError, FileKind, Slot, Step, Value, clean, wrapper};

const TEXTS: [&str; 24] = [
    "a",
    "2s",
    "-1.5",
    "true",
    "null",
    "~",
    "",
    " x ",
    "min(a, b) < 3",
    "a: b",
    "x # y",
    "'it'",
    "\"",
    "!a",
    "*a",
    "&a",
    "- x",
    "[1, 2]",
    "{",
    "two\nlines",
    "стража 🦉",
    "a\\b",
    "<<",
    "a\t\u{85}",
];

fn paths(value: &Value, path: Vec<Step>, all: &mut Vec<Vec<Step>>) {
    let under = |step: Step| [path.clone(), vec![step]].concat();
    match value {
        Value::List(items) => {
            items.iter().enumerate().for_each(|(at, it)| paths(it, under(at.into()), all))
        }
        Value::Map(entries) => {
            entries.iter().for_each(|(key, it)| paths(it, under(key.as_str().into()), all))
        }
        _ => {}
    }
    all.extend((!path.is_empty()).then_some(path));
}

fn part<'a>(value: &'a mut Value, path: &[Step]) -> &'a mut Value {
    path.iter().fold(value, |value, step| match (value, step) {
        (Value::List(items), Step::Index(at)) => &mut items[*at],
        (Value::Map(entries), Step::Key(key)) => {
            &mut entries.iter_mut().find(|it| it.0 == *key).unwrap().1
        }
        _ => panic!("no such part"),
    })
}

fn put(model: &mut Value, path: &[Step], index: usize, new: Value) {
    match (part(model, &path[..path.len() - 1]), path.last().unwrap()) {
        (Value::List(items), Step::Index(at)) => items.insert(*at, new),
        (Value::Map(entries), Step::Key(key)) => {
            entries.insert(index.min(entries.len()), (key.clone(), new))
        }
        _ => panic!("no such place"),
    }
}

/// Leaves a mark in a part's place, so that no other path changes until [`sweep`].
fn take(model: &mut Value, path: &[Step]) -> Value {
    std::mem::replace(part(model, path), "gone".into())
}

fn sweep(value: &mut Value) {
    match value {
        Value::List(items) => items.retain_mut(|it| (sweep(it), *it != "gone".into()).1),
        Value::Map(entries) => entries.retain_mut(|(_, it)| (sweep(it), *it != "gone".into()).1),
        _ => {}
    }
}

fn random_value(rng: &mut Rng, depth: usize) -> Value {
    let count = rng.below(4);
    match rng.below(if depth == 0 { 1 } else { 4 }) {
        1 => Value::List((0..count).map(|_| random_value(rng, depth - 1)).collect()),
        2 => Value::Map(
            (0..count).map(|at| (format!("k{at}"), random_value(rng, depth - 1))).collect(),
        ),
        _ => TEXTS[rng.below(TEXTS.len())].into(),
    }
}

/// What one edit did: the places in the old text that it may touch, and whether it may drop comments.
struct Edit {
    told: String,
    result: Result<(), EditError>,
    touched: Vec<Vec<Step>>,
    deletes: bool,
}

fn random_edit(
    document: &mut Document,
    model: &mut Value,
    rng: &mut Rng,
    registry: &Registry,
) -> Option<Edit> {
    let mut all = Vec::new();
    paths(model, Vec::new(), &mut all);
    let spec = document.spec().unwrap().clone();
    let shape = FileKind::of(&spec).shape();
    let mut nodes = Slot::of(&shape).nodes(&spec, registry);
    for next in 0.. {
        let Some(path) = nodes.get(next).cloned() else { break };
        let node = path.iter().try_fold(&spec, |spec, step| step.of(spec))?;
        let children = Slot::of(&wits::node::Shape::Node).nodes(node, registry);
        nodes.extend(children.into_iter().map(|it| [path.clone(), it].concat()));
    }
    nodes.retain(|path| model.get(path).is_some());
    let choice = rng.below(10);
    let among = if choice >= 7 || rng.below(2) == 0 && !nodes.is_empty() { &nodes } else { &all };
    let path = among.get(rng.below(among.len().max(1)))?.clone();
    let (value, key) =
        (random_value(rng, 3), format!("{}{}", TEXTS[rng.below(TEXTS.len())], rng.below(1 << 20)));
    let holders: Vec<_> = all
        .iter()
        .filter(|it| matches!(model.get(it), Some(Value::List(_) | Value::Map(_))))
        .collect();
    let holder = holders.get(rng.below(holders.len().max(1))).map_or(Vec::new(), |it| it.to_vec());
    let index = rng.below(model.get(&holder)?.count() + 1);
    let is_list = matches!(model.get(&holder)?, Value::List(_));
    let to =
        [holder.clone(), vec![if is_list { index.into() } else { key.as_str().into() }]].concat();
    let (mut touched, mut deletes) = (vec![path.clone()], false);
    let result = match choice {
        0 => {
            (*part(model, &path), deletes) = (value.clone(), true);
            document.set(&path, value.clone())
        }
        1 => {
            put(model, &to, index, value.clone());
            touched.clear();
            document.insert(&to, Some(index), value.clone())
        }
        2 => {
            (_, deletes) = (take(model, &path), true);
            document.remove(&path)
        }
        3 if !to.starts_with(&path) => {
            let moved = take(model, &path);
            put(model, &to, usize::MAX, moved.clone());
            let arrived = document.move_to(&path, &to);
            arrived.map(|at| assert_eq!(document.value().unwrap().get(&at), Some(&moved)))
        }
        4 => {
            let (Step::Key(old), parent) = path.split_last()? else { return None };
            let Value::Map(entries) = part(model, parent) else { return None };
            let (at, index) =
                (entries.iter().position(|it| it.0 == *old)?, rng.below(entries.len() + 1));
            let entry = std::mem::replace(&mut entries[at], (String::new(), "gone".into()));
            entries.insert(index, entry);
            document.move_entry(&path, parent, index)
        }
        5 => {
            let (Step::Key(old), parent) = path.split_last()? else { return None };
            let Value::Map(entries) = part(model, parent) else { return None };
            entries.iter_mut().find(|it| it.0 == *old && old != "<<")?.0 = key.clone();
            document.rename_key(&path, &key)
        }
        6 => {
            let copied = path
                .iter()
                .try_fold(&spec, |spec, step| step.of(spec))
                .filter(|it| !it.is_nothing())?;
            put(model, &to, usize::MAX, copied.into());
            touched.clear();
            document.copy(&path).and_then(|clip| document.paste(&to, &clip))
        }
        7 => {
            let kinds: Vec<_> =
                registry.node_kinds().filter(|it| wrapper(registry, it.0).is_some()).collect();
            let kind = kinds[rng.below(kinds.len())].0;
            let (mut outer, slot) = wrapper(registry, kind)?;
            *part(&mut outer, &slot) = take(model, &path);
            *part(model, &path) = outer;
            document.wrap_node(&path, kind, registry).map(drop)
        }
        8 => {
            let inner: Vec<_> =
                nodes.iter().filter(|it| it.starts_with(&path) && **it != path).collect();
            let children: Vec<_> = inner
                .iter()
                .filter(|it| !inner.iter().any(|other| it.starts_with(other) && other != *it))
                .collect();
            let values: Vec<_> =
                children.iter().map(|it| model.get(it).cloned()).collect::<Option<_>>()?;
            match (&values[..], path.split_last()?) {
                ([], _) | ([_, _, ..], (Step::Key(_), _)) => return None,
                ([only], _) => *part(model, &path) = only.clone(),
                (_, (step, parent)) => {
                    let (Value::List(items), Step::Index(at)) = (part(model, parent), step) else {
                        return None;
                    };
                    items.splice(at..=at, values);
                }
            }
            document.unwrap_node(&path, registry)
        }
        9 => {
            let Value::Map(entries) = part(model, &path) else { return None };
            // Without a kind beside it, `disabled` would be the kind.
            entries.iter().find(|it| !["name", "disabled"].contains(&&*it.0))?;
            let was = entries.iter().position(|it| it.0 == "disabled");
            let is_on = was.is_some_and(|at| entries[at].1 == "true".into());
            let result = document.set_disabled(&path, !is_on);
            let first = document.value().unwrap().get(&path).is_some_and(|it| matches!(it, Value::Map(it) if it.first().is_some_and(|it| it.0 == "disabled")));
            match was {
                Some(at) if is_on => (_, deletes) = (entries.remove(at), true),
                // An earlier edit has given the key some other value.
                Some(at) => (entries[at].1, deletes) = ("true".into(), true),
                None => entries.insert(
                    if first { 0 } else { entries.len() },
                    ("disabled".into(), "true".into()),
                ),
            }
            result
        }
        _ => return None,
    };
    sweep(model);
    Some(Edit {
        told: format!("edit {choice} at {path:?}, to {to:?} {index}, {value:?}"),
        result,
        touched,
        deletes,
    })
}

/// Each comment that [`commented`] wrote.
fn comments(text: &str) -> Vec<&str> {
    text.split("# note ").skip(1).filter_map(|rest| rest.split_whitespace().next()).collect()
}

/// With a comment above or beside many lines, wherever that leaves the meaning as it is.
fn commented(text: &str, rng: &mut Rng) -> String {
    let block_scalars = [">\n", "|\n", ">-\n"].iter().any(|it| text.contains(it));
    let line = |(at, line): (usize, &str)| match rng.below(3) {
        0 if !line.contains('#') => format!("{line}  # note {at}\n"),
        1 => format!("{}# note {at}\n{line}\n", &line[..line.len() - line.trim_start().len()]),
        _ => format!("{line}\n"),
    };
    let with: String = text.lines().enumerate().map(line).collect();
    let read = |text: &str| parse_yaml("", text).ok().map(|it| Value::from(&it));
    if !block_scalars && read(&with) == read(text) { with } else { text.into() }
}

fn json(value: &Value, indent: &str, step: &str) -> String {
    let (inner, quote) =
        (format!("{indent}{step}"), |text: &str| serde_json::Value::from(text).to_string());
    let (open, parts, close): (_, Vec<_>, _) = match value {
        Value::List(items) => ('[', items.iter().map(|it| json(it, &inner, step)).collect(), ']'),
        Value::Map(entries) => (
            '{',
            entries
                .iter()
                .map(|(key, it)| format!("{}: {}", quote(key), json(it, &inner, step)))
                .collect(),
            '}',
        ),
        Value::Text(text) => return quote(text),
        _ => return "null".into(),
    };
    if parts.is_empty() {
        format!("{open}{close}")
    } else {
        format!("{open}{inner}{}{indent}{close}", parts.join(&format!(",{inner}")))
    }
}

/// The lines of `old` that `new` lacks, but for those of the touched items and comments by them.
fn lost_lines<'a>(old: &'a Document, new: &str, touched: &[Vec<Step>]) -> Vec<&'a str> {
    let ranges: Vec<_> = touched.iter().map(|path| old.range(path).unwrap()).collect();
    let (mut later, mut start, mut lost) = (new.lines(), 0, Vec::new());
    for line in old.text().lines() {
        let is_touched = ranges.iter().any(|it| it.start <= start + line.len() && start <= it.end);
        let is_comment = line.trim_start().starts_with('#') && !ranges.is_empty();
        start += line.len() + 1;
        let mut search = later.clone();
        let bare = |line: &str| line.replace(',', "");
        if is_touched || is_comment || !line.contains(char::is_alphanumeric) {
        } else if search.any(|it| bare(it) == bare(line)) && old.text().matches(line).count() == 1 {
            later = search;
        } else if !new.lines().any(|it| bare(it) == bare(line)) {
            lost.push(line);
        }
    }
    lost
}

/// Gives how many edits were made.
fn try_edits(name: &str, first: &str, count: usize, rng: &mut Rng, registry: &Registry) -> usize {
    let mut document = Document::new(name, first);
    let is_json = serde_json::from_str::<serde_json::Value>(&clean(first)).is_ok();
    let mut versions = vec![first.to_string()];
    for _ in 0..count {
        let (old, mut model) = (document.clone(), document.value().unwrap().clone());
        let Some(Edit { told, result, touched, deletes }) =
            random_edit(&mut document, &mut model, rng, registry)
        else {
            continue;
        };
        let (before, after) = (old.contents(), document.contents());
        let report = || {
            let same =
                before.lines().zip(after.lines()).take_while(|(one, other)| one == other).count();
            let from = |text: &str| {
                text.lines().skip(same.saturating_sub(3)).take(24).collect::<Vec<_>>().join("\n")
            };
            let item =
                touched.first().and_then(|it| old.range(it)).map_or("", |it| &old.text()[it]);
            format!(
                "{name}: {told}\n{item}\n--- before\n{}\n--- after\n{}",
                from(before),
                from(after)
            )
        };
        match result {
            Err(EditError::Anchor | EditError::Alias) if before.contains(" *") => {
                assert_eq!(before, after)
            }
            Err(error) if before.contains("<<:") && matches!(error, EditError::Unwritable) => {
                assert_eq!(before, after)
            }
            Err(error) => panic!("{error}: {}", report()),
            Ok(()) if before == after => assert_eq!(*old.value().unwrap(), model, "{}", report()),
            Ok(()) => {
                let fresh = Document::new(name, after);
                assert!(*fresh.value().unwrap() == model, "{}", report());
                let has_aliases = format!("{model:?}").contains("Alias(");
                assert!(
                    has_aliases || Value::from(&parse_yaml("", &clean(after)).unwrap()) == model,
                    "{}",
                    report()
                );
                // The line that takes a new item, and one that holds a list that has emptied.
                let lost = lost_lines(&old, document.text(), &touched);
                assert!(lost.len() <= 1 + touched.len(), "{lost:?} {}", report());
                let kept = comments(after);
                assert!(
                    deletes || comments(before).iter().all(|it| kept.contains(it)),
                    "a comment is lost: {}",
                    report()
                );
                assert_eq!(after.starts_with('\u{feff}'), first.starts_with('\u{feff}'));
                assert!(
                    !before.contains('\r') || !after.replace("\r\n", "").contains(['\r', '\n']),
                    "{}",
                    report()
                );
                assert!(
                    !is_json || serde_json::from_str::<serde_json::Value>(document.text()).is_ok(),
                    "{}",
                    report()
                );
                versions.push(after.into());
            }
        }
    }
    for version in versions.iter().rev().skip(1) {
        assert!(document.undo());
        assert_eq!(document.contents(), version);
    }
    assert!(!document.undo());
    while document.redo() {}
    assert_eq!(Some(document.contents()), versions.last().map(String::as_str));
    versions.len() - 1
}

fn edit_every_brain(seed: u64, forms: usize, count: usize) {
    let (mut rng, registry, mut made) = (Rng::new(seed), Registry::new(), 0);
    let samples = crate::samples::all();
    for (number, (path, text)) in samples.iter().enumerate() {
        let value = Value::from(&parse_yaml("", text).unwrap());
        for form in [0].into_iter().chain((0..forms).map(|form| 1 + (number + form) % 5)) {
            let text = match form {
                0 => text.clone(),
                1 => commented(text, &mut rng),
                2 => format!(
                    "\u{feff}{}",
                    commented(text, &mut rng).trim_end().replace('\n', "\r\n")
                ),
                3 => json(&value, "\n", "  ") + "\n",
                4 => json(&value, "", ""),
                _ => commented(&json(&value, "\n", "  "), &mut rng),
            };
            made += try_edits(
                &format!("{} in form {form}", path.display()),
                &text,
                count,
                &mut rng,
                &registry,
            );
        }
    }
    println!("{made} edits of {} files", samples.len());
    assert!(
        samples.len() > 50 && made > samples.len() * count,
        "{made} edits of {}",
        samples.len()
    );
}

#[test]
fn random_edits_give_the_intended_spec_and_keep_all_else_and_undo() {
    edit_every_brain(1, 1, 4);
}

#[test]
#[ignore = "long"]
fn many_more_random_edits_do_too() {
    edit_every_brain(2, 5, 20);
}

#[test]
fn random_edits_hold_for_the_rarer_forms_of_yaml() {
    let text = "%YAML 1.2\n--- # note a\nwits: 1\nbrain: 'odd'\nderived:\n  far: >\n    a and\n    b\n  near: a or\n    b # note b\n\
        behaviors:\n  idle: &idle\n    do: &rest { wait: 1s }\n  again: { <<: *idle }\nbehavior:\n  sequence:\n  - *rest\n  -   wait: 2\n\n  \
        # note c\n  - # note d\n    name: x\n    selector: [ wait: 1, { cue: a, name: b }, ] # note e\n    # note f\n  - race: [\n      \
        { wait: 1 }, # note g\n      # note h\n      { wait: 2 }\n    ]\n  - - nested\n    - list\n  -\n  - invert:\n...\n";
    let registry = Registry::new();
    let made: usize =
        (0..150).map(|seed| try_edits("odd", text, 4, &mut Rng::new(seed), &registry)).sum();
    assert!(made > 300, "{made}");
}
