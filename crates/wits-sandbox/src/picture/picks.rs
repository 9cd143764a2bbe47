//! Draws the candidates of an agent's last pick, and cover points.

use wits::debug::PickOverlay;
use wits::ground;

use super::look::MARGIN;
use super::{Color, Drawing, Look, Pen, palette};

/// A better candidate is a larger and brighter dot. One that was dropped is a speck, whose color
/// tells the tests apart. Cover is a bar on the side of its wall: solid if high, and dashed if low.
pub(super) fn draw(
    pick: &PickOverlay,
    radius: f32,
    look: &Look,
    color: Color,
    drawing: &mut Drawing,
) {
    let shows = |at, height| look.shows(at, MARGIN) && look.shows_height(height);
    for cover in pick.cover.iter().filter(|it| shows(ground(it.position), it.position.y)) {
        let (middle, side) =
            (ground(cover.position) + cover.toward * radius, cover.toward.perp() * radius);
        let pen = match cover.is_high {
            true => Pen::solid(palette::TEXT.alpha(0.6), 2.0),
            false => Pen::dashed(palette::ORANGE.alpha(0.8), 2.0),
        };
        drawing.line(middle - side, middle + side, pen);
    }
    let scores = pick.candidates.iter().filter(|it| it.dropped_by.is_none()).map(|it| it.score);
    let (least, most) =
        scores.fold((f32::MAX, f32::MIN), |(low, high), it| (low.min(it), high.max(it)));
    let mut tests =
        Vec::from_iter(pick.candidates.iter().filter_map(|it| it.dropped_by.as_deref()));
    tests.sort_unstable();
    tests.dedup();
    for point in pick.candidates.iter().filter(|it| shows(it.position, it.height)) {
        if let Some(test) = point.dropped_by.as_deref() {
            let tint = palette::series(1 + tests.partition_point(|known| *known < test));
            drawing.circle(point.position, 0.2 * radius, tint.alpha(0.3));
            continue;
        }
        let share =
            Some((point.score - least) / (most - least)).filter(|it| it.is_finite()).unwrap_or(1.0);
        drawing.circle(
            point.position,
            (0.3 + 0.4 * share) * radius,
            color.alpha(0.25 + 0.6 * share),
        );
        if point.is_chosen {
            drawing.ring(point.position, 1.2 * radius, Pen::solid(color, 2.0));
        }
    }
}
