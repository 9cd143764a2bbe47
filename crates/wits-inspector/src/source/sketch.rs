//! One moment of a game with no world behind it: all that the map and the list need, as plain data.

use wits::inspect::{Crowd, Ground, Guise, Marks, Ring, Spot};
use wits::{EntityId, Vec2, World, ground};
use wits_sandbox::picture::{self, Drawing, Look, Markings, Pen, Ripple, Scope, palette};

use super::Listed;

/// Around the entities of a game that has neither a level nor a navmesh.
const MARGIN: f32 = 8.0;
/// With more agents than this in view, only the selected one has a label.
const MOST_LABELS: usize = 200;

/// Its parts come from another program, so no index in them is trusted.
#[derive(Default)]
pub struct Sketch {
    pub ground: Ground,
    pub crowd: Crowd,
    pub marks: Vec<Marks>,
    pub rings: Vec<Ring>,
}

impl Sketch {
    /// With no overlays.
    pub fn of(world: &World) -> Self {
        Self {
            ground: Ground::of(world),
            crowd: Crowd::of(world, &mut Vec::new()),
            ..Self::default()
        }
    }

    fn spot(&self, id: EntityId) -> Option<&Spot> {
        let spots = &self.crowd.spots;
        spots.binary_search_by_key(&id, |spot| spot.id).ok().map(|at| &spots[at])
    }

    fn guise(&self, spot: &Spot) -> Option<&Guise> {
        self.crowd.guises.get(spot.guise as usize)
    }

    fn label(&self, id: EntityId) -> Option<&str> {
        let labels = &self.crowd.labels;
        labels.binary_search_by_key(&id, |(id, _)| *id).ok().map(|at| &*labels[at].1)
    }

    pub fn name(&self, id: EntityId) -> String {
        self.label(id).map_or_else(|| id.to_string(), String::from)
    }

    pub fn has(&self, id: EntityId) -> bool {
        self.spot(id).is_some()
    }

    pub fn agents(&self) -> impl Iterator<Item = (&Spot, &Guise)> {
        let all = self.crowd.spots.iter().filter_map(|spot| Some((spot, self.guise(spot)?)));
        all.filter(|(_, guise)| guise.brain.is_some())
    }

    pub fn agent(&self, id: EntityId) -> Option<Listed> {
        let spot = self.spot(id)?;
        let Guise { brain, states, .. } = self.guise(spot)?;
        let (brain, state) = (brain.clone()?, states.names().last().unwrap_or_default().into());
        Some(Listed { name: self.name(id), brain, state, position: spot.position })
    }

    pub fn agent_at(&self, point: Vec2, reach: f32) -> Option<EntityId> {
        let gap = |spot: &Spot| (spot.position.distance(point) - spot.radius, spot.id);
        let near = self.agents().map(|(spot, _)| gap(spot)).filter(|(gap, _)| *gap <= reach);
        near.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, id)| id)
    }

    /// The corners of the level or else the navmesh. On open ground they are those of the entities
    /// once some have left `so_far`, so that the map stands still as they walk.
    pub fn bounds(&self, so_far: Option<(Vec2, Vec2)>) -> Option<(Vec2, Vec2)> {
        if let Some(level) = &self.ground.level {
            return Some((Vec2::ZERO, Vec2::new(level.width() as f32, level.depth() as f32)));
        }
        if let Some((min, max)) = self.ground.navmesh.as_deref().map(picture::mesh_bounds) {
            return Some((ground(min), ground(max)));
        }
        let places = self.crowd.spots.iter().map(|spot| spot.position).filter(|at| at.is_finite());
        places.fold(so_far, |bounds, at| match bounds {
            Some((min, max)) if at.cmpge(min).all() && at.cmple(max).all() => bounds,
            Some((min, max)) => Some((min.min(at - MARGIN), max.max(at + MARGIN))),
            None => Some((at - MARGIN, at + MARGIN)),
        })
    }

    /// Replaces the drawing, with the same look as [`picture::world`].
    pub fn draw(&self, look: &Look, drawing: &mut Drawing) {
        drawing.clear();
        drawing.share_level(self.ground.level.clone());
        if let Some(mesh) = self.ground.navmesh.as_deref().filter(|_| look.overlays.navmesh) {
            picture::navmesh(mesh, drawing);
        }
        for [from, to] in self.ground.links.iter() {
            drawing.arrow(ground(*from), ground(*to), Pen::dashed(palette::PINK, 1.5));
        }
        let key = drawing.color_key(self.crowd.guises.iter().map(color_word));
        let color = |guise: &Guise| key.color(color_word(guise));
        let selected = look.selected.and_then(|id| self.spot(id));
        let in_view = self.agents().filter(|(spot, _)| look.shows(spot.position, MARGIN));
        let others = in_view.filter(|(spot, _)| Some(spot.id) != look.selected);
        let others = others.take_while(|_| look.overlays.scope != Scope::Selected);
        let mut marked: Vec<_> = others.take(MOST_LABELS + 1).collect();
        if marked.len() > MOST_LABELS {
            marked.clear();
        }
        marked.splice(..0, selected.and_then(|spot| Some((spot, self.guise(spot)?))));
        for (spot, guise) in marked {
            self.markings(spot, guise, look).draw(color(guise), drawing);
        }
        for ring in self.rings.iter().filter(|_| look.overlays.noises) {
            let reach = ring.loudness * ring.hearing_range.unwrap_or(picture::USUAL_HEARING);
            Ripple { position: ring.position, reach, age: ring.age }.draw(drawing);
        }
        if let Some(spot) = selected {
            drawing.ring(spot.position, spot.radius + 0.35, Pen::solid(palette::TEXT, 2.0));
        }
        let colors: Vec<_> = self.crowd.guises.iter().map(color).collect();
        for spot in self.crowd.spots.iter().filter(|it| look.shows(it.position, it.radius * 2.0)) {
            let Some(guise) = self.guise(spot) else { continue };
            let facing = if guise.is_object { Vec2::ZERO } else { spot.facing };
            drawing.body(spot.position, spot.radius, facing, colors[spot.guise as usize]);
        }
    }

    fn markings(&self, spot: &Spot, guise: &Guise, look: &Look) -> Markings {
        let (on, position, radius) = (look.overlays, spot.position, spot.radius);
        let states = Some(guise.states.text(" > ")).filter(|states| !states.is_empty());
        let words: Vec<_> = self.label(spot.id).into_iter().chain(states.as_deref()).collect();
        let label = if on.labels { words.join(": ") } else { String::new() };
        let Some(marks) = self.marks.iter().find(|marks| marks.agent == spot.id) else {
            return Markings { position, radius, label, ..Markings::default() };
        };
        let cone = marks.cone.as_ref().filter(|_| on.cones);
        let held = marks.claims.iter().filter(|_| on.claims).filter_map(|id| self.spot(*id));
        Markings {
            position,
            radius,
            cone: cone.map_or(Vec::new(), |cone| cone.outline(self.ground.level.as_deref())),
            meter: if on.meters { marks.meter } else { 0.0 },
            last_known: if on.last_known { marks.last_known.clone() } else { Vec::new() },
            path: if on.paths { marks.path.clone() } else { Vec::new() },
            steering: if on.steering { marks.steering } else { Vec2::ZERO },
            aim: marks.aim.filter(|_| on.aims),
            claims: held.map(|object| (object.position, object.radius)).collect(),
            label,
        }
    }
}

fn color_word(guise: &Guise) -> &str {
    guise.states.outermost().unwrap_or(&guise.kind)
}
