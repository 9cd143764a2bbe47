//! The splices that add, remove and replace items in YAML's indented style.

use super::draft::{Draft, Splice, indented};
use super::fragment::{Fragment, spaced};
use super::tree::{Item, Style};

/// `parent` has at least one item.
pub(super) fn insert(draft: &Draft, parent: &Item, index: usize, new: &Fragment) -> Option<Splice> {
    let column = draft.column(parent.value.start);
    let body = new.inline() + &new.after;
    let body = if new.is_entry { body } else { format!("-{}", indented(&spaced(&body), 2)) };
    let text = new.heading() + &body;
    let Some(next) = parent.items.get(index) else {
        let end = draft.bottom(parent.items.last()?)?;
        return Some((end..end, indented(&format!("\n{text}"), column)));
    };
    let (text, margin) = (indented(&text, column), " ".repeat(column));
    Some(match draft.top(next) {
        Some(top) => (top..top, format!("{margin}{text}\n")),
        None => (next.start..next.start, format!("{text}\n{margin}")),
    })
}

/// `parent` has another item.
pub(super) fn remove(draft: &Draft, parent: &Item, index: usize) -> Option<Splice> {
    let item = parent.items.get(index)?;
    if let Some(lines) = draft.lines(item) {
        return Some(draft.without_lines(lines));
    }
    // It shares its line with a dash, and what follows moves up to there.
    let rest = draft.text[draft.bottom(item)?..].trim_start();
    Some((item.start..draft.text.len() - rest.len(), String::new()))
}

/// The comments inside the old value go with it, and those around it stay.
pub(super) fn replace(draft: &Draft, item: &Item, new: &Fragment) -> Option<Vec<Splice>> {
    let (mark, bottom) = (item.mark?, draft.bottom(item)?);
    let column = draft.column(item.start);
    let was_block = item.style == Style::Block;
    let (start, end) = (item.value_start(), if was_block { bottom } else { item.value.end });
    let is_on_line = start <= draft.line_end(mark);
    let mut new = new.clone();
    if !was_block && bottom > end && (item.key.is_none() || !new.is_block) {
        new.hoist();
    }
    let mut splices = Vec::new();
    if item.key.is_none() || !new.is_block {
        let line = draft.line_start(item.start);
        let heading =
            new.above.iter().map(|it| format!("{}{it}\n", " ".repeat(draft.indent(line))));
        splices.push((line..line, heading.collect()));
    }
    let body = new.inline() + &new.after;
    // What stands on the line of the key, after the old value if that is there too.
    let beside = if was_block { item.head_end()..draft.line_end(mark) } else { end..bottom };
    if item.key.is_none() {
        let margin = if was_block { draft.column(item.value.start) } else { column + 2 };
        let gap = if start == mark { " " } else { "" };
        splices.push((start..end, format!("{gap}{}", indented(&body, margin))));
    } else if new.is_block {
        let margin = if was_block { draft.column(item.value.start) } else { 0 };
        let stays_flush = was_block && margin == column && new.text.starts_with('-');
        let margin = if margin > column || stays_flush { margin } else { column + 2 };
        let below = format!("\n{}{}{}", new.heading(), new.text, new.after);
        let head = spaced(&new.properties) + &draft.text[beside];
        splices.push((mark..bottom, head + &indented(&below, margin)));
    } else if was_block {
        let text = indented(&spaced(&body), column) + &draft.text[beside];
        splices.push((mark..bottom, text));
    } else {
        let gap = if start == mark { " " } else { "" };
        let start = if body.is_empty() && is_on_line { mark } else { start };
        let gap = if body.is_empty() { "" } else { gap };
        splices.push((start..end, format!("{gap}{}", indented(&body, column))));
    }
    Some(splices)
}
