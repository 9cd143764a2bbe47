//! A person's command: select units, give them orders, and stock the caravan in time.

use serde::{Deserialize, Serialize};
use wits::{Body, EntityId, Vec2, ground, lift};
use wits_sandbox::picture::palette;
use wits_sandbox::play::{Bar, Hud, Input, Key};
use wits_sandbox::{Error, Stage};

use super::placement::SETTLERS;
use super::{Caravan, Order, goods};
use crate::controller::nearest;
use crate::session::{Turn, clock};

const CONTROLS: &[(&str, &str)] = &[
    ("Click, drag", "select units"),
    ("Right click", "gather, attack or move"),
    ("Shift", "add to the selection, or queue the order"),
    ("Space", "select the idle workers"),
    ("Q", "the cadet's war cry"),
    ("E", "bring the selected home"),
];
/// How far outside a body a click still hits it.
const SLACK: f32 = 0.5;
/// Between neighbors in a group that is sent to one point.
const SPACING: f32 = 1.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Command {
    /// The first caravan, whose party a person leads, and the script that leads it otherwise.
    pub home: EntityId,
    pub captain: EntityId,
    pub selection: Vec<EntityId>,
    /// What a right click would target.
    pub hovered: EntityId,
    /// Food, wood and bandits so far.
    progress: [u32; 3],
}

impl Caravan {
    pub(super) fn obey(&mut self, input: Option<&Input>, stage: &mut Stage) -> Result<(), Error> {
        let (captain, was_taken) = (self.command.captain, self.session.is_taken());
        let turn = self.session.turn(input, captain, stage)?;
        if was_taken && input.is_none() && stage.world.body(captain).is_some() {
            // It has no body to be seen.
            stage.world.set_visibility(captain, 0.0)?;
        }
        let Turn::Person(input) = turn else {
            if let Turn::NewRound = turn {
                self.command.progress = [0; 3];
            }
            self.command.selection.clear();
            self.command.hovered = EntityId::NONE;
            return Ok(());
        };
        self.select(input, stage);
        self.command.hovered =
            input.pointer.and_then(|at| target_at(at, stage)).unwrap_or_default();
        if let Some(point) = input.right_click {
            self.point_at(point, input.held.has(Key::Shift), stage)?;
        }
        if input.pressed.has(Key::E) && self.has_selection(stage) {
            for &unit in &self.command.selection {
                Self::order(stage, unit, Order::Recall)?;
            }
            self.session.flash_on(self.command.home, "home", palette::GREEN, stage);
        }
        if input.pressed.has(Key::Q) {
            match self.cadet(stage) {
                Some(cadet) if stage.number(cadet, "until_cry") > 0.0 => {
                    self.session.say("The war cry is not ready.", stage);
                }
                Some(cadet) => _ = Self::order(stage, cadet, Order::Cry)?,
                None => self.session.say("You have no cadet.", stage),
            }
        }
        if self.command.progress.iter().zip(self.wanted()).all(|(done, wanted)| *done >= wanted) {
            let time = clock(self.session.seconds(stage));
            self.session.end(true, format!("The caravan rolls on after {time}."));
        } else if self.session.seconds(stage) >= self.settings.time_limit {
            self.session.end(false, "Night fell before the caravan was ready.");
        }
        Ok(())
    }

    fn is_own(&self, body: &Body, stage: &Stage) -> bool {
        let home = || stage.world.get(body.id, "home").ok().and_then(|home| home.entity());
        body.faction == SETTLERS.into()
            && body.id != self.command.captain
            && (self.command.home.is_none() || home() == Some(self.command.home))
    }

    fn party<'a>(&'a self, stage: &'a Stage) -> impl Iterator<Item = &'a Body> {
        stage.world.bodies().filter(|body| self.is_own(body, stage))
    }

    fn cadet(&self, stage: &Stage) -> Option<EntityId> {
        self.party(stage).map(|body| body.id).find(|id| stage.flag(*id, "is_cadet"))
    }

    fn idle<'a>(&'a self, stage: &'a Stage) -> impl Iterator<Item = EntityId> {
        let is_idle = |id| stage.world.activity(id).is_ok_and(|doing| doing.name == Some("idle"));
        let units = self.party(stage).map(|body| body.id);
        units.filter(move |id| is_idle(*id) && !stage.flag(*id, "is_cadet"))
    }

    fn select(&mut self, input: &Input, stage: &Stage) {
        self.command.selection.retain(|id| stage.world.body(*id).is_some());
        let picked: Vec<_> = if let Some((min, max)) = input.dragged {
            let is_inside = |body: &&Body| {
                let at = ground(body.position);
                at.distance(at.clamp(min, max)) <= body.radius
            };
            self.party(stage).filter(is_inside).map(|body| body.id).collect()
        } else if let Some(point) = input.click {
            body_at(self.party(stage), point, stage).into_iter().collect()
        } else if input.pressed.has(Key::Space) {
            self.idle(stage).collect()
        } else {
            return;
        };
        let selection = &mut self.command.selection;
        selection.retain(|id| input.held.has(Key::Shift) && !picked.contains(id));
        selection.extend(picked);
    }

    fn has_selection(&mut self, stage: &Stage) -> bool {
        if self.command.selection.is_empty() {
            self.session.say("Select some units first: drag a box around them.", stage);
        }
        !self.command.selection.is_empty()
    }

    fn point_at(&mut self, point: Vec2, waits: bool, stage: &mut Stage) -> Result<(), Error> {
        let target = target_at(point, stage);
        if !self.has_selection(stage) {
            return Ok(());
        }
        if target.is_none() && !stage.is_open(point) {
            self.session.say("Nobody can go there.", stage);
            return Ok(());
        }
        let count = self.command.selection.len();
        let columns = (count - 1).isqrt() + 1;
        let middle = Vec2::new(columns as f32 - 1.0, count.div_ceil(columns) as f32 - 1.0) / 2.0;
        for (place, &unit) in self.command.selection.iter().enumerate() {
            let rank = Vec2::new((place % columns) as f32, (place / columns) as f32);
            let spot = Some(point + (rank - middle) * SPACING).filter(|spot| stage.is_open(*spot));
            let order = target.map_or(Order::Move(lift(spot.unwrap_or(point), 0.0)), Order::Target);
            Self::give(stage, unit, order, waits)?;
        }
        let body = target.and_then(|id| stage.world.body(id));
        let (word, color) = match body.map(|body| stage.world.word(body.kind).unwrap_or_default()) {
            Some("berries" | "tree" | "log") => ("gather", palette::YELLOW),
            None | Some("caravan") => ("move", palette::GREEN),
            Some(_) => ("attack", palette::RED),
        };
        let word = if waits { format!("then {word}") } else { word.into() };
        self.session.flash(body.map_or(point, |body| ground(body.position)), word, color, stage);
        Ok(())
    }

    /// Counts the cargo that a unit is about to unload.
    pub(super) fn note_delivery(&mut self, unit: EntityId, stage: &Stage) {
        let is_own = || stage.world.body(unit).is_some_and(|body| self.is_own(body, stage));
        if !self.session.is_taken() || self.session.is_over() || !is_own() {
            return;
        }
        for (index, (good, name)) in
            [(goods::FOOD, "food"), (goods::WOOD, "wood")].into_iter().enumerate()
        {
            let amount = stage.number(unit, good.cargo) as u32;
            if amount > 0 {
                self.command.progress[index] = self.command.progress[index].saturating_add(amount);
                self.session.flash_on(unit, format!("+{amount} {name}"), palette::GREEN, stage);
            }
        }
    }

    /// Counts a bandit who is about to fall in the person's valley, or tells of a loss.
    pub(super) fn note_death(&mut self, unit: EntityId, stage: &Stage) {
        let is_on = self.session.is_taken() && !self.session.is_over();
        let Some(body) = stage.world.body(unit).filter(|_| is_on) else { return };
        let at = ground(body.position);
        if self.is_own(body, stage) {
            self.session.say("One of your party has fallen.", stage);
        } else if stage.flag(unit, "is_bandit")
            && self.area.is_none_or(|(min, max)| at.distance(at.clamp(min, max)) < 5.0)
        {
            self.command.progress[2] += 1;
            self.session.flash(at, "defeated", palette::RED, stage);
        }
    }

    fn wanted(&self) -> [u32; 3] {
        [self.settings.food_wanted, self.settings.wood_wanted, self.settings.bandits_wanted]
    }

    pub(super) fn report(&self, stage: &Stage) -> Hud {
        let wanted @ [food, wood, bandits] = self.wanted();
        let done = self.command.progress;
        let count = |index: usize| format!("{} of {}", done[index], wanted[index]);
        let left = (self.settings.time_limit - self.session.seconds(stage)).max(0.0);
        let rest = self.cadet(stage).map(|cadet| stage.number(cadet, "until_cry").ceil());
        let cry = match rest {
            Some(seconds) if seconds > 0.0 => format!("in {seconds} s"),
            Some(_) => "ready".into(),
            None => "no cadet".into(),
        };
        Hud {
            aim: format!(
                "Deliver {food} food and {wood} wood, and defeat {bandits} bandits, before nightfall."
            ),
            controls: CONTROLS,
            bars: vec![Bar::new(
                "Daylight",
                (left / self.settings.time_limit) as f32,
                palette::YELLOW,
            )],
            counters: vec![
                ("Food", count(0)),
                ("Wood", count(1)),
                ("Bandits", count(2)),
                ("Idle", self.idle(stage).count().to_string()),
                ("War cry", cry),
                ("Time left", clock(left)),
            ],
            takes_boxes: true,
            played_agent: Some(self.command.captain),
            ..self.session.hud(EntityId::NONE, stage)
        }
    }
}

/// The thing or the enemy under a point.
fn target_at(point: Vec2, stage: &Stage) -> Option<EntityId> {
    body_at(stage.world.bodies().filter(|body| body.faction != SETTLERS.into()), point, stage)
}

fn body_at<'a>(
    among: impl Iterator<Item = &'a Body>,
    point: Vec2,
    stage: &Stage,
) -> Option<EntityId> {
    let hit = among.filter(|body| ground(body.position).distance(point) <= body.radius + SLACK);
    nearest(hit.map(|body| body.id), point, stage)
}
