//! Chooses the one color table of a GIF, and finds a pixel's nearest entry in it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Color, palette};

/// The entry that lets the previous frame show through. No pixel is ever matched to it.
pub(super) const TRANSPARENT: u8 = 255;

pub(super) struct ColorTable {
    colors: Vec<Color>,
    /// The entry for each color cut to six bits a channel; `TRANSPARENT` until first needed.
    nearest: Vec<u8>,
}

impl ColorTable {
    /// The table must also serve frames not yet drawn, so beside the commonest colors of the first
    /// it holds the palette's tints over each terrain, and a coarse cube for anything else.
    pub fn new(first_frame: &[[u8; 4]]) -> Self {
        const COMMONEST: usize = 32;
        let mut counts = BTreeMap::new();
        for run in first_frame.chunk_by(|left, right| left == right) {
            *counts.entry(Color(run[0])).or_insert(0) += run.len();
        }
        let mut common: Vec<(Color, usize)> = counts.into_iter().collect();
        common.sort_by_key(|&(_, count)| Reverse(count));
        let mut common = common.into_iter().map(|(color, _)| color);

        let mut wanted: Vec<Color> = common.by_ref().take(COMMONEST).collect();
        for ink in palette::SERIES.into_iter().chain([palette::TEXT, palette::GRAY]) {
            let tints = [1.0, 0.04, 0.08, 0.12, 0.16, 0.21, 0.28, 0.38, 0.52, 0.74];
            wanted.extend(tints.map(|share| palette::GROUND.mix(ink, share)));
            wanted.push(palette::BACKGROUND.mix(ink, 0.4));
            for terrain in [palette::BUSH, palette::MUD, palette::WATER, palette::WALL] {
                wanted.push(terrain.mix(ink, 0.16));
            }
            wanted.push(palette::GROUND.mix(palette::BUSH, 0.55).mix(ink, 0.16));
        }
        let step = |bits: u8| [20, 100, 175, 245][usize::from(bits & 3)];
        wanted.extend((0..64).map(|at| Color([step(at >> 4), step(at >> 2), step(at), 255])));

        let mut colors = Vec::new();
        for color in wanted.into_iter().chain(common) {
            if colors.len() < usize::from(TRANSPARENT) && !colors.contains(&color) {
                colors.push(color);
            }
        }
        Self { colors, nearest: vec![TRANSPARENT; 1 << 18] }
    }

    /// All 256 entries as red, green and blue.
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes: Vec<u8> =
            self.colors.iter().flat_map(|&Color([r, g, b, _])| [r, g, b]).collect();
        bytes.resize(3 * 256, 0);
        bytes
    }

    pub fn entry(&mut self, pixel: [u8; 4]) -> u8 {
        let key = pixel[..3].iter().fold(0, |key, &part| key << 6 | usize::from(part >> 2));
        if self.nearest[key] == TRANSPARENT {
            let distance = |color: &Color| -> u32 {
                let weights = [3, 4, 2];
                (0..3)
                    .map(|at| weights[at] * u32::from(color.0[at].abs_diff(pixel[at])).pow(2))
                    .sum()
            };
            let best = (0..=u8::MAX).zip(&self.colors).min_by_key(|(_, color)| distance(color));
            self.nearest[key] = best.map_or(0, |(entry, _)| entry);
        }
        self.nearest[key]
    }
}
