//! Turns shapes in the world into a painter's strokes in pixels.

use std::f32::consts::TAU;

use serde::{Deserialize, Serialize};
use wits::Vec2;

use super::{Color, Painter, Pen, View, palette};

const DASH: f32 = 5.0;
const GAP: f32 = 4.0;
/// Shapes that reach farther, in pixels, have too little precision left to be drawn.
const FARTHEST: f32 = 1e7;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Shape {
    Polygon { points: Vec<Vec2>, color: Color },
    Rectangle { min: Vec2, max: Vec2, color: Color },
    Circle { center: Vec2, radius: f32, color: Color },
    Body { center: Vec2, radius: f32, facing: Vec2, color: Color },
    Ring { center: Vec2, radius: f32, pen: Pen },
    Line { points: Vec<Vec2>, pen: Pen },
    Arrow { from: Vec2, to: Vec2, pen: Pen },
    Bar { center: Vec2, width: f32, share: f32, color: Color },
}

impl Shape {
    /// Gives `None` for a shape that is left out.
    pub fn paint(&self, view: &View, painter: &mut dyn Painter) -> Option<()> {
        match *self {
            Self::Polygon { ref points, color } => painter.polygon(&project(points, view)?, color),
            Self::Rectangle { min, max, color } => {
                let ends = project(&[min, max], view)?;
                let min = ends[0].min(ends[1]).round();
                painter.rectangle(min, ends[0].max(ends[1]).round().max(min + 1.0), color);
            }
            Self::Circle { center, radius, color } => {
                let (center, radius) = project_circle(center, radius, view)?;
                painter.circle(center, radius.max(1.5), color);
            }
            Self::Body { center, radius, facing, color } => {
                let (center, radius) = project_circle(center, radius, view)?;
                body(center, radius.max(2.0), facing.normalize_or_zero(), color, painter);
            }
            Self::Ring { center, radius, pen } => {
                let (center, radius) = project_circle(center, radius, view)?;
                stroke(&ring(center, radius), pen, view, painter);
            }
            Self::Line { ref points, pen } => stroke(&project(points, view)?, pen, view, painter),
            Self::Arrow { from, to, pen } => {
                let ends = project(&[from, to], view)?;
                let (along, length) = (ends[1] - ends[0]).normalize_and_length();
                let head = (5.0 + 2.0 * pen.width).min(length);
                let (base, side) = (ends[1] - along * head, along.perp() * head * 0.45);
                stroke(&[ends[0], base], pen, view, painter);
                painter.polygon(&[ends[1], base + side, base - side], pen.color);
            }
            Self::Bar { center, width, share, color } => {
                let (center, half) = project_circle(center, width / 2.0, view)?;
                let size = Vec2::new((2.0 * half).max(12.0).round(), 3.0);
                let min = (center - size / 2.0).round();
                let filled = share.is_finite().then(|| (size.x * share.clamp(0.0, 1.0)).round())?;
                painter.rectangle(min - 1.0, min + size + 1.0, palette::BACKGROUND);
                painter.rectangle(min, min + size.with_x(filled), color);
            }
        }
        Some(())
    }
}

/// The points as pixels, unless they are all off one side of the picture.
fn project(points: &[Vec2], view: &View) -> Option<Vec<Vec2>> {
    let pixels: Vec<Vec2> = points.iter().map(|&point| view.to_pixel(point)).collect();
    let min = pixels.iter().copied().reduce(Vec2::min)?;
    let max = pixels.iter().copied().reduce(Vec2::max)?;
    let usable = pixels.iter().all(|pixel| pixel.abs().cmplt(Vec2::splat(FARTHEST)).all());
    (usable && view.shows((min + max) / 2.0, (max - min).max_element() / 2.0 + 8.0))
        .then_some(pixels)
}

fn project_circle(center: Vec2, radius: f32, view: &View) -> Option<(Vec2, f32)> {
    let (center, radius) = (view.to_pixel(center), radius * view.scale());
    ((0.0..FARTHEST).contains(&radius) && view.shows(center, radius + 8.0))
        .then_some((center, radius))
}

fn body(center: Vec2, radius: f32, facing: Vec2, color: Color, painter: &mut dyn Painter) {
    // A small body is a plain dot: rims would hide a crowd's colors.
    if radius < 3.5 {
        return painter.circle(center, radius, color);
    }
    for (radius, color) in [(radius + 1.5, palette::BACKGROUND), (radius, color)] {
        painter.circle(center, radius, color);
        if facing != Vec2::ZERO {
            // The nose's sides are tangent to the circle.
            let (base, side) = (center + facing * radius * 0.6, facing.perp() * radius * 0.8);
            painter.polygon(&[center + facing * radius / 0.6, base + side, base - side], color);
        }
    }
}

fn ring(center: Vec2, radius: f32) -> Vec<Vec2> {
    // This many sides stay within a tenth of a pixel of the circle.
    let sides = (7.0 * radius.sqrt()).clamp(12.0, 720.0) as u32;
    (0..=sides)
        .map(|side| {
            let (sin, cos) = libm::sincosf((side % sides) as f32 * TAU / sides as f32);
            center + Vec2::new(cos, sin) * radius
        })
        .collect()
}

fn stroke(points: &[Vec2], pen: Pen, view: &View, painter: &mut dyn Painter) {
    if !(0.0..1000.0).contains(&pen.width) {
        return;
    }
    if !pen.dashed {
        return painter.line(points, pen.width, pen.color);
    }
    // Dashes count from the end, so those of a path stay put while its walker shortens it.
    let mut phase = 0.0;
    for pair in points.windows(2).rev() {
        let (along, length) = (pair[0] - pair[1]).normalize_and_length();
        let nearest = (view.size() / 2.0 - pair[1]).dot(along);
        let reach = view.size().length() / 2.0 + DASH;
        let (first, last) = ((nearest - reach).max(0.0), (nearest + reach).min(length));
        let mut start = first - (first + phase) % (DASH + GAP);
        while start < last {
            let (from, to) = (start.max(0.0), (start + DASH).min(length));
            if from < to {
                painter.line(&[pair[1] + along * from, pair[1] + along * to], pen.width, pen.color);
            }
            start += DASH + GAP;
        }
        phase = (phase + length) % (DASH + GAP);
    }
}
