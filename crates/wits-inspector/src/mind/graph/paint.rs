//! The look of nodes, branches and arrows.

use egui::{Color32, Pos2, Rect, pos2, vec2};
use wits::debug::NodeEnding;

use super::brush::Brush;
use super::layout::{Item, NodeRef, Wire};
use super::live::{BranchStatus, Live};
use crate::mind::words;
use crate::theme::{ACCENT, BACKGROUND, BAD, GOOD, LINE, MUTED, PANEL, RAISED, TEXT, WARNING};

const NAME: f32 = 13.0;
const SMALL: f32 = 11.5;
/// The height of the strip that tells the whereabouts.
pub const STRIP: f32 = 20.0;
const CLEAR: Color32 = Color32::TRANSPARENT;
/// Seconds in which the mark of an ending fades as far as it will.
const FADING: f64 = 4.0;

/// How much an arrow matters now. Those that matter more are drawn later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Idle,
    /// It leaves the branch that runs.
    Open,
    /// The last transition.
    Taken,
    Hovered,
}

fn tinted(share: f32) -> Color32 {
    BACKGROUND.lerp_to_gamma(ACCENT, share)
}

fn faint() -> Color32 {
    LINE.lerp_to_gamma(MUTED, 0.4)
}

/// The line from a node's parent. Lit ones are drawn last, as siblings share its upright part.
pub fn stem(brush: &Brush, item: &Item, is_lit: bool) {
    let Some(top) = item.stem else { return };
    let points = [top, pos2(top.x, item.row.center().y), item.row.left_center()];
    if brush.sees(Rect::from_points(&points)) {
        brush.track(&points, if is_lit { 1.5 } else { 1.0 }, if is_lit { ACCENT } else { faint() });
    }
}

pub fn node(brush: &Brush, live: &Live, item: &Item, is_hovered: bool) {
    let (node, is_lit, mut room) =
        (live.node(item.node_ref.node), live.is_lit(item.node_ref), item.row);
    let ending = live.ending(item.node_ref);
    let (name, summary) = words::title(node);
    let lead = if item.is_open.is_some() { 16.0 } else { 7.0 };
    let soft = if is_lit { TEXT.lerp_to_gamma(ACCENT, 0.35) } else { MUTED };
    let most = room.width() - lead - if ending.is_some() { 26.0 } else { 7.0 };
    let (galley, width) = brush.measure(&[(&name, 12.5, TEXT), (summary, SMALL, soft)], most);
    let pill = room.with_max_x(room.left() + lead + width + 7.0);
    let edge = if is_lit { ACCENT } else { LINE };
    let fill = if is_lit { tinted(0.3) } else { RAISED };
    brush.plate(pill, 9.0, fill, if is_hovered { TEXT } else { edge });
    fold_mark(brush, item, room.left() + 9.0, soft);
    brush.put(pill.left_center() + vec2(lead, 0.0), galley);
    room.min.x = pill.right() + 6.0;
    match ending {
        Some(ending) => {
            let color = ending_mark(brush, live, ending, room.left_center() + vec2(5.0, 0.0));
            room.min.x += 15.0;
            // A parent that only passed on its child's failure leaves the telling to that child.
            if !ending.succeeded
                && (ending.reasons.fact("by").is_none() || item.is_open != Some(true))
            {
                let said = &ending.reasons;
                let why = words::line([words::facts(said, &["failed at"]), words::values(said)]);
                brush.write_left(&mut room, &[(&why, SMALL, color)]);
            }
        }
        None => brush.write_left(&mut room, &[(&live.note(item.node_ref.node), SMALL, ACCENT)]),
    }
}

/// A branch's box, which lies under all that it holds.
pub fn frame(brush: &Brush, item: &Item, is_lit: bool, is_hovered: bool) {
    let (body, header) = if is_lit { (tinted(0.05), tinted(0.3)) } else { (PANEL, RAISED) };
    brush.plate(item.whole, 5.0, body, CLEAR);
    brush.plate(item.row, 5.0, header, CLEAR);
    if item.whole != item.row {
        brush.plate(item.row.with_min_y(item.row.center().y), 0.0, header, CLEAR);
    }
    let edge = if is_lit { tinted(0.8) } else { LINE };
    brush.plate(item.whole, 5.0, CLEAR, if is_hovered { TEXT } else { edge });
}

pub fn header(brush: &Brush, live: &Live, item: &Item, branch: usize) {
    let (node, is_lit) = (live.node(item.node_ref.node), live.is_lit(item.node_ref));
    let mut room = item.row.shrink2(vec2(8.0, 0.0));
    fold_mark(brush, item, room.left() + 2.0, if is_lit { TEXT } else { MUTED });
    room.min.x += 11.0;
    let branch_status = live.branch_status(item.node_ref);
    match &branch_status {
        Some(BranchStatus::Score(score, share)) => {
            brush.write_right(&mut room, &[(&format!("{score:.2}"), SMALL, TEXT)]);
            let bar =
                Rect::from_center_size(room.right_center() - vec2(28.0, 0.0), vec2(56.0, 6.0));
            let filled = bar.with_max_x(bar.left() + bar.width() * share.clamp(0.0, 1.0));
            brush.plate(bar, 2.0, BACKGROUND, CLEAR);
            brush.plate(filled, 2.0, if is_lit { ACCENT } else { MUTED }, CLEAR);
            room.max.x = bar.left() - 6.0;
        }
        Some(BranchStatus::Word(word, color)) => {
            brush.write_right(&mut room, &[(word, SMALL, *color)])
        }
        None => {}
    }
    if let Some(ending) = live.ending(item.node_ref).filter(|_| item.is_open == Some(false)) {
        ending_mark(brush, live, ending, room.right_center() - vec2(5.0, 0.0));
        room.max.x -= 16.0;
    }
    let aside = match live.bodies(item.node_ref).last().filter(|_| item.is_open == Some(false)) {
        _ if node.kind == "utility" => {
            score_formula(live, item.node_ref).unwrap_or_default().into()
        }
        _ if live.is_goal(item.node_ref) => "goal".into(),
        Some(body) => {
            let (name, summary) = words::title(live.node(body));
            format!("{name} {summary}")
        }
        None => String::new(),
    };
    brush.write_left(&mut room, &[(&node.branches[branch], NAME, TEXT), (&aside, SMALL, MUTED)]);
}

pub fn score_formula<'a>(live: &Live<'a>, node_ref: NodeRef) -> Option<&'a str> {
    let node = Some(live.node(node_ref.node)).filter(|node| node.kind == "utility")?;
    Some(&node.arrows.iter().find(|arrow| Some(arrow.to) == node_ref.branch)?.label)
}

/// What an arrow's row says.
pub fn caption(live: &Live, wire: &Wire) -> String {
    let node = live.node(wire.node);
    let arrow = &node.arrows[wire.arrow];
    match node.kind.as_str() {
        "planner" => format!("changes {}", arrow.label),
        "machine" if arrow.from.is_none() && arrow.label != "start" => {
            format!("in any state: {}", arrow.label)
        }
        _ => arrow.label.clone(),
    }
}

pub fn wire(brush: &Brush, live: &Live, wire: &Wire, weight: Weight) {
    let (start, tip) = (wire.row.right_center(), wire.tip + vec2(1.0, 0.0));
    let (width, color, ink) = match weight {
        Weight::Idle => (1.0, faint(), MUTED),
        Weight::Open => (1.2, tinted(0.8), TEXT.lerp_to_gamma(MUTED, 0.2)),
        Weight::Taken => (1.8, WARNING, WARNING),
        Weight::Hovered => (1.8, TEXT, TEXT),
    };
    let points = [start, pos2(wire.lane, start.y), pos2(wire.lane, tip.y), tip + vec2(5.0, 0.0)];
    if brush.sees(Rect::from_points(&points).expand(6.0)) {
        brush.track(&points, width, color);
        brush.triangle([tip, tip + vec2(7.0, -3.8), tip + vec2(7.0, 3.8)], color);
        brush.dot(start, 2.6, color);
    }
    if brush.sees(wire.row) {
        let (node, mut room) = (live.node(wire.node), wire.row.shrink2(vec2(8.0, 0.0)));
        brush.write_right(&mut room, &[(&node.branches[node.arrows[wire.arrow].to], SMALL, ink)]);
        brush.write_left(&mut room, &[(&caption(live, wire), SMALL, ink)]);
    }
}

/// A strip over the top of the view. It names the techniques and branches that the view lies in,
/// whose own rows have scrolled out of it.
pub fn whereabouts(brush: &Brush, live: &Live, items: &[Item], view: Rect) {
    let top = (brush.to_screen.inverse() * view).top();
    // To name a box of which only the tail shows would mislabel the one below it.
    let depth = top + 4.0 * STRIP;
    let around = items.iter().filter(|item| item.row.top() < top && depth < item.whole.bottom());
    let names =
        around.filter_map(|item| match (live.node(item.node_ref.node), item.node_ref.branch) {
            (node, Some(branch)) => Some(node.branches[branch].clone()),
            (node, None) => (!node.branches.is_empty()).then(|| words::title(node).0),
        });
    let names = Vec::from_iter(names).join(" › ");
    if !names.is_empty() {
        let brush = Brush { painter: brush.painter.clone(), to_screen: Default::default() };
        let strip = view.with_max_y(view.top() + STRIP);
        brush.plate(strip, 5.0, BACKGROUND, LINE);
        brush.write_left(&mut strip.shrink2(vec2(8.0, 0.0)), &[(&names, SMALL, MUTED)]);
    }
}

fn fold_mark(brush: &Brush, item: &Item, x: f32, color: Color32) {
    let corners = match item.is_open {
        Some(true) => [vec2(-3.5, -2.0), vec2(3.5, -2.0), vec2(0.0, 3.0)],
        Some(false) => [vec2(-2.0, -3.5), vec2(3.0, 0.0), vec2(-2.0, 3.5)],
        None => return,
    };
    brush.triangle(corners.map(|corner| pos2(x, item.row.center().y) + corner), color);
}

/// A tick or a cross that fades with its age. Gives its color.
fn ending_mark(brush: &Brush, live: &Live, ending: &NodeEnding, center: Pos2) -> Color32 {
    let age = (words::age(&live.agent_view.why, ending.tick) / FADING).min(1.0) as f32;
    let color = if ending.succeeded { GOOD } else { BAD }.lerp_to_gamma(PANEL, 0.45 * age);
    let at = |x, y| center + vec2(x, y);
    if ending.succeeded {
        brush.line(&[at(-4.0, 0.0), at(-1.0, 3.0), at(4.5, -3.5)], 1.6, color);
    } else {
        brush.line(&[at(-3.5, -3.5), at(3.5, 3.5)], 1.6, color);
        brush.line(&[at(-3.5, 3.5), at(3.5, -3.5)], 1.6, color);
    }
    color
}
