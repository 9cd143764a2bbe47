//! Finds common mistakes in YAML: text that parses, but not as the author meant.

use crate::brain::{Problems, Spec};

/// In bytes. It keeps the mending of a value from taking quadratic time.
const MOST_REJOINED: usize = 1000;
const SPLIT_NUMBER: &str = "YAML splits this number at its comma";

/// Inside `{ }` a comma ends a value, and what follows becomes a key with nothing after it. If
/// `stray` is such a key, this reports it and gives the value that was meant.
pub(super) fn rejoin(value: &Spec, stray: &Spec, problems: &mut Problems) -> Option<String> {
    let text = value.word();
    let is_digit = |letter: char| letter.is_ascii_digit();
    if text.len() >= MOST_REJOINED {
        None
    } else if text.matches('(').count() > text.matches(')').count() && !value.place.is_quoted() {
        let help = "put the whole expression in quotes, or on a line of its own outside `{ }`";
        problems.add_with_help(value, "YAML splits this expression at its comma", help);
        Some(format!("{text}, {stray}"))
    } else if text.ends_with(is_digit) && stray.word().starts_with(is_digit) {
        problems.add_with_help(value, SPLIT_NUMBER, format!("write `{text}.{stray}`"));
        Some(format!("{text}.{stray}"))
    } else {
        None
    }
}

/// What pasting from a web page leaves in a file: its offset, the cause and the fix.
pub(super) fn find_pasted(text: &str) -> Option<(usize, &'static str, &'static str)> {
    let mut start = 0;
    text.split_inclusive('\n').find_map(|line| {
        let line_start = start;
        start += line.len();
        if line.starts_with("```") {
            return Some((line_start, "a Markdown fence is not YAML", "delete this line"));
        }
        let code = line.split('#').next().unwrap_or_default();
        let at = code.find(|letter: char| letter.is_whitespace() && !letter.is_ascii())?;
        Some((
            line_start + at,
            "YAML does not read a no-break or wide space as a space",
            "type a plain space",
        ))
    })
}

/// In `[1,5, 2]`, the comma with no space after it may be a decimal comma.
pub(super) fn check_commas(items: &[Spec], problems: &mut Problems) {
    let is_whole = |item: &Spec| item.word().parse::<i64>().is_ok();
    let [first, second, third] = items else { return };
    let gap =
        |one: &Spec, next: &Spec| next.place.start.checked_sub(one.place.start + one.word().len());
    let (whole, fraction) = match [gap(first, second), gap(second, third)] {
        [Some(1), Some(2)] => (first, second),
        [Some(2), Some(1)] => (second, third),
        _ => return,
    };
    if items.iter().all(is_whole) && !fraction.word().starts_with(['-', '+']) {
        let help = format!("write `{whole}.{fraction}`, or for two numbers `{whole}, {fraction}`");
        problems.add_with_help(whole, SPLIT_NUMBER, help);
    }
}

pub(super) const BACKSLASH_HELP: &str =
    "within double quotes a backslash starts an escape: write `/`, or use single quotes";

/// In `"npc\base.yaml"` the `\b` is a backspace.
pub(super) fn check_backslashes(value: &Spec, problems: &mut Problems) {
    const ENDINGS: [&str; 10] =
        ["yaml", "yml", "json", "txt", "map", "tmx", "tmj", "ldtk", "obj", "mesh"];
    let Some((stem, ending)) = value.word().rsplit_once('.') else { return };
    if ENDINGS.contains(&ending) && stem.contains(char::is_control) {
        problems.add_with_help(value, "this path has a control character", BACKSLASH_HELP);
    }
}
