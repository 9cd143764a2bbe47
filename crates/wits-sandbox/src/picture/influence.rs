//! Draws the layers of influence as tinted cells.

use wits::debug::Frame;
use wits::ground;

use super::{Drawing, Look};

/// The opacity of the strongest cell.
const OPACITY: f32 = 0.45;
/// A GIF has few colors, so there are only this many tints of each.
const TINTS: f32 = 8.0;

/// Each layer has a color in the legend, and another for its values under 0. A value of 1 is drawn at
/// full strength, unless the layer has a greater one.
pub(super) fn draw(frame: &Frame, look: &Look, drawing: &mut Drawing) {
    let mut overlays = Vec::from_iter(frame.influence.iter().filter(|_| look.overlays.influence));
    // A layer that covers much would hide one that covers little.
    overlays.sort_by_key(|overlay| std::cmp::Reverse(overlay.values.len()));
    for overlay in overlays {
        let (full, half) = (overlay.strongest().max(1.0), overlay.cell / 2.0);
        for (sign, side) in [(1.0, '>'), (-1.0, '<')] {
            let shown =
                overlay.values.iter().filter(|it| it.1 * sign > 0.0 && look.shows_height(it.0.y));
            let mut shown = shown.peekable();
            if shown.peek().is_none() {
                continue;
            }
            let word = format!("{} {side} 0", overlay.layer);
            let color = drawing.color_key([word.as_str()]).color(&word);
            for (center, value) in shown {
                let tint = (value.abs() / full * TINTS + 0.4).round() / TINTS;
                if tint > 0.0 {
                    let center = ground(*center);
                    drawing.rectangle(center - half, center + half, color.alpha(OPACITY * tint));
                }
            }
        }
    }
}
