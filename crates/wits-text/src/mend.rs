//! Makes readable YAML of a file that is broken while someone types in it.

use wits::format::parse_yaml;
use wits::node::Spec;

/// In bytes read, over all the tries on one file.
const BUDGET: usize = 2 << 20;
/// YAML reports an open bracket or quote up to this many lines late.
const MOST_LINES_BACK: usize = 12;

/// The text with the parts that YAML cannot read turned into spaces, so that all else stays in its
/// place, and what that holds. The line that holds `keep` is left as it is.
pub(crate) fn mend(name: &str, text: &str, keep: Option<&str>) -> Option<(String, Spec)> {
    let mut tries = (BUDGET / text.len().max(1)).clamp(4, 200);
    let mut read = |text: &str| {
        tries = tries.checked_sub(1)?;
        Some(parse_yaml(name, text).map_err(|error| error.problems()[0].range().start))
    };
    let mut text = text.to_string();
    loop {
        let at = match read(&text)? {
            Ok(spec) => return Some((text, spec)),
            Err(at) => text.floor_char_boundary(at),
        };
        // Of the repairs that fail too, the one that gets furthest is built on.
        let mut best: Option<(usize, String)> = None;
        for range in suspects(&text, at, keep) {
            let mut blanked = text.clone();
            blanked.replace_range(range.clone(), &" ".repeat(range.len()));
            match read(&blanked)? {
                Ok(spec) => return Some((blanked, spec)),
                Err(at) if best.as_ref().is_none_or(|best| at > best.0) => {
                    best = Some((at, blanked))
                }
                Err(_) => {}
            }
        }
        text = best?.1;
    }
}

/// What might have caused an error at `at`, the likeliest first.
fn suspects(text: &str, at: usize, keep: Option<&str>) -> Vec<std::ops::Range<usize>> {
    let line_end = |at: usize| text[at..].find('\n').map_or(text.len(), |length| at + length);
    let mut end = line_end(at);
    // A tab that indents a line is reported at the line before, if that could run on.
    if text[end..].trim_start_matches(['\n', ' ']).starts_with('\t') {
        end = line_end(end + text[end..].find('\t').unwrap_or(0));
    }
    let lines = text[..end].rsplit('\n').map(|line| {
        let start = end - line.len();
        end = start.saturating_sub(1);
        (start, line)
    });
    let is_code = |line: &str| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    let lines = lines.filter(|(_, line)| is_code(line) && keep.is_none_or(|it| !line.contains(it)));
    let lines: Vec<_> = lines.take(MOST_LINES_BACK).collect();
    let open = lines.iter().filter_map(|(start, line)| {
        let (opener, _) = *unclosed(line).iter().find(|(_, closer)| *closer != ')')?;
        Some(start + opener..start + line.len())
    });
    let is_bare = |line: &&(usize, &str)| !line.1.contains(':');
    let (bare, others): (Vec<_>, Vec<_>) = lines.iter().take(3).partition(is_bare);
    open.chain(bare.into_iter().chain(others).map(|(start, line)| start..start + line.len()))
        .collect()
}

/// Each bracket and quote that is still open at the end, outermost first, with what would close it.
pub(crate) fn unclosed(text: &str) -> Vec<(usize, char)> {
    let (mut open, mut before, mut is_comment) = (Vec::<(usize, char)>::new(), ' ', false);
    for (at, letter) in text.char_indices() {
        let is_quoted = open.iter().any(|(_, closer)| matches!(closer, '"' | '\''));
        let starts_word = before.is_whitespace() || "[{(,:".contains(before);
        match letter {
            _ if is_comment => is_comment = letter != '\n',
            '#' if !is_quoted && before.is_whitespace() => is_comment = true,
            _ if before == '\\' => {}
            _ if open.iter().any(|(_, closer)| *closer == letter) => {
                while open.pop().is_some_and(|(_, closer)| closer != letter) {}
            }
            '"' | '\'' if starts_word => open.push((at, letter)),
            '(' | '[' | '{' if open.len() < 512 => {
                open.push((at, if letter == '(' { ')' } else { (letter as u8 + 2) as char }));
            }
            _ => {}
        }
        before = letter;
    }
    open
}
