//! Draws who belongs together.

use wits::debug::{Frame, GroupOverlay};
use wits::ground;

use super::{Drawing, Look, Pen, Scope, palette};

/// Joins each member to its leader with a faint line, in a color for each group.
pub(super) fn draw(frame: &Frame, look: &Look, drawing: &mut Drawing) {
    for GroupOverlay { id, position, members } in &frame.groups {
        let is_selected = |id| look.selected == Some(id);
        let is_chosen = is_selected(*id) || members.iter().any(|(id, _)| is_selected(*id));
        if look.overlays.scope == Scope::Selected && !is_chosen {
            continue;
        }
        let color = palette::series(id.index()).alpha(if is_chosen { 0.8 } else { 0.45 });
        for (member, at) in members.iter().filter(|(_, at)| look.shows_height(at.y)) {
            let radius = frame.entity(*member).map_or(0.3, |it| it.radius);
            drawing.ring(ground(*at), radius + 0.15, Pen::solid(color, 1.5));
            if at != position {
                drawing.line(ground(*at), ground(*position), Pen::dashed(color, 1.0));
            }
        }
    }
}
