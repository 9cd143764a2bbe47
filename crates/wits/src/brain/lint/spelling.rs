//! Decides whether a word is a misspelling of a known word, or only a similar word.

/// Each costs an edit distance.
const MOST_COMPARED: usize = 1024;
/// In bytes.
const LONGEST: usize = 128;

/// The word among `known` that `word` is most likely a typo of.
///
/// It is stricter than the hint of an error, as here the likeness alone raises the warning:
/// `food` is no typo for `wood`, nor `wave1` for `wave2`.
pub(crate) fn nearest_typo<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let others = known.into_iter().take(MOST_COMPARED).filter(|known| *known != word);
    others.filter_map(|known| Some((typo_count(word, known)?, known))).min().map(|(_, known)| known)
}

/// How many typos lie between two words, if few enough to be likely.
fn typo_count(one: &str, other: &str) -> Option<usize> {
    if one.len().abs_diff(other.len()) > 6 || one.len().max(other.len()) > LONGEST {
        return None;
    }
    if is_series(one, other) {
        return None;
    }
    let [one, other] = [one, other].map(|word| word.to_lowercase().replace(['_', '-', ' '], ""));
    let is_plural = |one: &str, many: &str| {
        one.strip_suffix('y').is_some_and(|stem| many.strip_suffix("ies") == Some(stem))
    };
    if is_plural(&one, &other) || is_plural(&other, &one) {
        return Some(1);
    }
    let [short, long] = {
        let mut lengths = [&one, &other].map(|word| word.chars().count());
        lengths.sort_unstable();
        lengths
    };
    let starts_alike = one.chars().next() == other.chars().next();
    let distance = strsim::osa_distance(&one, &other);
    let is_swap = distance < strsim::levenshtein(&one, &other);
    let is_likely = match distance {
        0 => true,
        1 if is_swap => long >= 3,
        1 if starts_alike => long >= 4,
        1 => short >= 6,
        2 => starts_alike && short >= 7,
        _ => false,
    };
    is_likely.then_some(distance)
}

/// Whether two words differ only in a number or a letter that counts: `wave2`, `team_b`.
fn is_series(one: &str, other: &str) -> bool {
    fn stem(word: &str) -> &str {
        match word.rsplit_once('_') {
            Some((stem, last)) if last.chars().count() == 1 => stem,
            _ => word.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '_'),
        }
    }
    stem(one) == stem(other)
}
