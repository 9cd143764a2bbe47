//! Lays out a drawing's labels, caption and legend.

use wits::Vec2;

use super::drawing::Label;
use super::view::BAND;
use super::{Color, LETTER_WIDTH, Painter, View, palette};

/// Letter widths in pixels. Whole numbers keep every letter equally sharp.
const SMALL: f32 = 7.0;
const LARGE: f32 = 8.0;
const ROW: f32 = 16.0;
const INSET: f32 = 8.0;
const LONGEST_LABEL: usize = 48;

/// No label covers the `clearings`, which are rectangles in the world.
pub(super) fn labels(
    labels: &[Label],
    clearings: &[(Vec2, Vec2)],
    view: &View,
    painter: &mut dyn Painter,
) {
    let mut taken: Vec<_> =
        clearings.iter().map(|(min, max)| (view.to_pixel(*min), view.to_pixel(*max))).collect();
    for label in labels {
        let at = view.to_pixel(label.at);
        if label.text.is_empty() || !view.shows(at, ROW) {
            continue;
        }
        let (text, width) = one_line(&label.text, LONGEST_LABEL, SMALL);
        let size = Vec2::new(width + 6.0, ROW);
        let rise = if label.is_below { -1.0 } else { ROW + 3.0 };
        let wanted = (at - Vec2::new(size.x / 2.0, rise)).round();
        let wanted = wanted.min(view.size() - size).max(Vec2::ZERO);
        let is_free = |min: &Vec2| {
            let overlaps = |(low, high): &(Vec2, Vec2)| {
                min.cmplt(*high).all() && (min + size).cmpgt(*low).all()
            };
            min.y >= 0.0 && min.y + ROW <= view.size().y && !taken.iter().any(overlaps)
        };
        let rows = [0.0, -1.0, -2.0, 3.0, 4.0].map(|row| wanted + Vec2::Y * (ROW + 1.0) * row);
        let place = if label.is_below { Some(wanted) } else { rows.into_iter().find(is_free) };
        if let Some(min) = place {
            taken.push((min, min + size));
            painter.rectangle(min, min + size, palette::BACKGROUND);
            painter.text(min + Vec2::new(3.0, ROW / 2.0), &text, SMALL / LETTER_WIDTH, label.color);
        }
    }
}

pub(super) fn caption(text: &str, view: &View, painter: &mut dyn Painter) {
    if !text.is_empty() {
        let (text, _) = one_line(text, ((view.size().x - 2.0 * INSET) / LARGE) as usize, LARGE);
        painter.rectangle(Vec2::ZERO, view.size().with_y(BAND), palette::BACKGROUND);
        painter.text(Vec2::new(INSET, BAND / 2.0), &text, LARGE / LETTER_WIDTH, palette::TEXT);
    }
}

/// Entries flow left to right. Rows after the first grow up over the picture, to a few at most.
pub(super) fn legend(entries: &[(String, Color)], view: &View, painter: &mut dyn Painter) {
    const SWATCH: f32 = 10.0;
    const MOST_ROWS: f32 = 4.0;
    let mut placed = Vec::new();
    let mut next = Vec2::new(INSET, 0.0);
    for (name, color) in entries {
        let (text, width) = one_line(name, LONGEST_LABEL, SMALL);
        let width = SWATCH + 5.0 + width;
        if next.x > INSET && next.x + width > view.size().x - INSET {
            next = Vec2::new(INSET, next.y + ROW);
        }
        if next.y < MOST_ROWS * ROW {
            placed.push((next, text, *color));
        }
        next.x += width + 14.0;
    }
    let Some((last, ..)) = placed.last() else { return };
    let top = view.size().y - BAND - last.y;
    painter.rectangle(Vec2::new(0.0, top), view.size(), palette::BACKGROUND);
    for (at, text, color) in placed {
        let left = at + Vec2::Y * (top + BAND / 2.0);
        let min = left - Vec2::Y * SWATCH / 2.0;
        painter.rectangle(min, min + SWATCH, color);
        painter.text(left + Vec2::X * (SWATCH + 5.0), &text, SMALL / LETTER_WIDTH, palette::GRAY);
    }
}

/// The text cut to `most` letters and free of control characters, and its width.
fn one_line(text: &str, most: usize, letter_width: f32) -> (String, f32) {
    let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let mut line: String = letters.by_ref().take(most).collect();
    if letters.next().is_some() {
        line.pop();
        line.push('…');
    }
    let width = line.chars().count() as f32 * letter_width;
    (line, width)
}
