//! Colors for states and kinds that no game has chosen colors for.

use serde::{Deserialize, Serialize};

use super::{Color, palette};

/// The series as it is, paler, and darker.
const SHADES: [(Color, f32); 3] =
    [(palette::TEXT, 0.0), (palette::TEXT, 0.55), (palette::BACKGROUND, 0.4)];

/// Each word has a color of its own, in the order in which they were met, until the colors run out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ColorKey {
    words: Vec<String>,
}

impl ColorKey {
    /// Gray for a word that has none.
    pub fn color(&self, word: &str) -> Color {
        self.words.iter().position(|known| known == word).map_or(palette::GRAY, nth)
    }

    pub(super) fn meet(&mut self, word: &str) {
        let has_room = self.words.len() < SHADES.len() * palette::SERIES.len();
        if has_room && !word.is_empty() && self.words.iter().all(|known| known != word) {
            self.words.push(word.into());
        }
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (&str, Color)> {
        self.words.iter().enumerate().map(|(index, word)| (word.as_str(), nth(index)))
    }
}

fn nth(index: usize) -> Color {
    let (toward, share) = SHADES[index / palette::SERIES.len() % SHADES.len()];
    palette::series(index).mix(toward, share)
}
