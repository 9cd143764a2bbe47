//! Makes users' text safe to show.

/// Text that stays on one line and cannot steer a terminal: control characters, and those that
/// reverse the direction of what follows, become U+FFFD.
pub fn printable(text: &str) -> String {
    let reverses = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|letter: char| letter.is_control() || reverses(letter), "\u{fffd}")
}
