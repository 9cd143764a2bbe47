//! Shots, cover and suppression. The rules are the same for both sides.

use serde::{Deserialize, Serialize};
use wits::{EntityId, Level, Tick, Vec2, lift};
use wits_sandbox::{Error, Stage};

use super::{Squad, is_up};
use crate::controller::nearest;

pub(super) const TRACER_SECONDS: f32 = 0.2;
pub(super) const RANGE: f32 = 16.0;
/// A shot threatens the enemy nearest to where it is aimed, within this distance.
const SPREAD: f32 = 1.5;
/// Something solid is cover for whoever stands this near behind it.
const COVER_DEPTH: f32 = 1.2;
/// What each shot adds to its target's `pressure`, whether or not it hits.
const PRESSURE: f64 = 0.3;
/// A line is tested at points this far apart.
const STRIDE: f32 = 0.1;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Shot {
    pub by: EntityId,
    pub fired: Tick,
    pub line: [Vec2; 2],
    pub has_hit: bool,
}

/// The first point of a line, within `reach`, that is in a solid cell. Low cover counts if `low`.
fn obstacle([from, to]: [Vec2; 2], reach: f32, low: bool, stage: &Stage) -> Option<Vec2> {
    let (level, way) = (stage.world.level()?, (to - from).normalize_or_zero());
    let strides = (from.distance(to).min(reach) / STRIDE) as u16;
    (1..=strides).map(|stride| from + way * STRIDE * f32::from(stride)).find(|at| {
        let (x, z) = Level::cell_at(*at);
        level.is_solid(x, z) && (low || level.material(x, z).sight == 0.0)
    })
}

/// Whether a shot from one point can reach another.
pub(super) fn is_clear(from: Vec2, to: Vec2, stage: &Stage) -> bool {
    from.distance(to) <= RANGE && obstacle([from, to], RANGE, false, stage).is_none()
}

impl Squad {
    pub(super) fn shoot(
        &mut self,
        by: EntityId,
        aim: Vec2,
        stage: &mut Stage,
    ) -> Result<(), Error> {
        let Some(from) = stage.position(by).filter(|_| is_up(by, stage)) else { return Ok(()) };
        stage.world.noise(by, lift(from, 0.0), 1.0)?;
        let enemy = match by == self.intruder {
            true => nearest(self.soldiers(stage), aim, stage),
            false => Some(self.intruder).filter(|id| is_up(*id, stage) && !self.session.is_over()),
        };
        let target = enemy.and_then(|id| Some((id, stage.position(id)?)));
        let target =
            target.filter(|it| it.1.distance(aim) <= SPREAD && is_clear(from, it.1, stage));
        let end = from + (aim - from).clamp_length_max(RANGE);
        let mut end = obstacle([from, end], RANGE, false, stage).unwrap_or(end);
        let mut has_hit = false;
        if let Some((id, at)) = target {
            let cover = obstacle([at, from], COVER_DEPTH, true, stage);
            let calm = 1.0 - self.settings.suppression * stage.number(by, "pressure") as f32;
            let exposure = 1.0 - cover.map_or(0.0, |_| self.settings.cover);
            has_hit = stage.rng.chance(self.settings.accuracy * calm * exposure);
            end = if has_hit { at } else { cover.unwrap_or(at) + stage.rng.in_disc() * 0.5 };
            stage.world.set(id, "pressure", (stage.number(id, "pressure") + PRESSURE).min(1.0))?;
            if has_hit {
                self.wound(id, stage.number(by, "damage"), stage)?;
            }
        }
        self.shots.push(Shot { by, fired: stage.world.tick(), line: [from, end], has_hit });
        Ok(())
    }

    /// The fallen stay where they are, and nobody sees them.
    fn wound(&mut self, id: EntityId, damage: f64, stage: &mut Stage) -> Result<(), Error> {
        stage.world.set(id, "health", (stage.number(id, "health") - damage).max(0.0))?;
        if !is_up(id, stage) {
            *(if id == self.intruder { &mut self.wins } else { &mut self.losses }) += 1;
            stage.world.set_visibility(id, 0.0)?;
        }
        Ok(())
    }

    /// Tells each soldier whether it stands right behind something that shields it from the intruder.
    pub(super) fn note_cover(&self, stage: &mut Stage) -> Result<(), Error> {
        for id in Vec::from_iter(self.soldiers(stage)) {
            let line = stage.position(id).zip(stage.position(self.intruder));
            let is_covered =
                line.and_then(|line| obstacle(line.into(), COVER_DEPTH, true, stage)).is_some();
            if stage.flag(id, "in_cover") != is_covered {
                stage.world.set(id, "in_cover", is_covered)?;
            }
        }
        Ok(())
    }
}
