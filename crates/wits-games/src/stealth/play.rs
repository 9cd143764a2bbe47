//! A person's heist: take all the loot, and get back to the entrance.

use serde::{Deserialize, Serialize};
use wits::{EntityId, Tick, Vec2, ground, lift};
use wits_sandbox::picture::palette;
use wits_sandbox::play::{Bar, Hud, Input, Key};
use wits_sandbox::{Error, Stage};

use super::{ALARM, Stealth, route};
use crate::controller::PlayerController;
use crate::session::{Turn, clock};

const CONTROLS: &[(&str, &str)] = &[
    ("WASD", "walk"),
    ("C", "sneak: quiet, hard to see"),
    ("Shift", "run: loud, but slips a grab"),
    ("Space", "throw a stone"),
    ("Right click", "throw it there"),
];
const SNEAK_SPEED: f32 = 1.5;
const WALK_SPEED: f32 = 2.8;
const RUN_SPEED: f32 = 5.4;
const SNEAKING_VISIBILITY: f32 = 0.65;
/// Short enough to catch a walking player, and long enough for a running player to escape.
pub(super) const GRAB_SECONDS: f32 = 0.1;
/// How near the player must be to the loot or the exit.
pub(super) const NEAR: f32 = 1.0;
const STEAL_SECONDS: f32 = 1.0;
const THROW_RANGE: f32 = 8.0;
const THROW_REST: f64 = 3.0;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Heist {
    /// Each with the share of it that is taken.
    pub loot: Vec<(Vec2, f32)>,
    #[serde(rename = "legs")]
    controller: PlayerController,
    next_throw: Tick,
}

impl Heist {
    /// The loot lies at three stops of the sneak's route, or with none, where guards stand.
    pub fn new(player: EntityId, stage: &Stage) -> Self {
        let mut places: Vec<_> = route(player, stage).iter().copied().map(ground).collect();
        if places.is_empty() {
            let guards = stage.world.agents().filter(|id| *id != player);
            places.extend(guards.filter_map(|id| stage.position(id)));
        }
        let picks = [1, 3, 4].map(|sixths| places.get(places.len() * sixths / 6));
        let mut loot: Vec<_> = picks.into_iter().flatten().map(|place| (*place, 0.0)).collect();
        loot.dedup();
        Self { loot, controller: PlayerController::default(), next_throw: Tick(0) }
    }

    pub fn left(&self) -> usize {
        self.loot.iter().filter(|(_, taken)| *taken < 1.0).count()
    }
}

impl Stealth {
    pub(super) fn obey(&mut self, input: Option<&Input>, stage: &mut Stage) -> Result<(), Error> {
        let turn = self.session.turn(input, self.player, stage)?;
        match (turn, stage.position(self.player)) {
            (Turn::Person(input), Some(at)) => {
                self.move_about(input, stage)?;
                if input.pressed.has(Key::Space) || input.right_click.is_some() {
                    self.throw(at, input.right_click.or(input.pointer), stage)?;
                }
                self.steal(at, stage);
                let touches = |id: &EntityId| {
                    stage.distance(*id, self.player) < stage.radius(*id) + stage.radius(self.player)
                };
                let bumped = stage.world.agents().filter(|id| *id != self.player).find(touches);
                if let Some(guard) = bumped {
                    self.catch(guard, stage)?;
                }
                if stage.world.output().cues().iter().any(|cue| cue.name == ALARM) {
                    self.session.say("Spotted! Run, and get out of sight.", stage);
                }
            }
            (Turn::NewRound, Some(_)) => {
                self.heist = Heist::new(self.player, stage);
                stage.world.teleport(self.player, self.way_back_in(stage))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn move_about(&mut self, input: &Input, stage: &mut Stage) -> Result<(), Error> {
        let wants_to_run = input.held.has(Key::Shift) && input.movement != Vec2::ZERO;
        let (speed, visibility) = match self.heist.controller.run(wants_to_run, stage) {
            true => (RUN_SPEED, 1.0),
            false if input.held.has(Key::C) => (SNEAK_SPEED, SNEAKING_VISIBILITY),
            false => (WALK_SPEED, 1.0),
        };
        stage.world.set_visibility(self.player, visibility)?;
        self.heist.controller.walk(self.player, input.movement * speed, stage)
    }

    /// The stone flies toward a point, or straight ahead, over walls, and lands on open ground.
    fn throw(&mut self, from: Vec2, toward: Option<Vec2>, stage: &mut Stage) -> Result<(), Error> {
        if stage.world.tick() < self.heist.next_throw {
            return Ok(());
        }
        self.heist.next_throw = stage.after(THROW_REST);
        let ahead = stage.world.body(self.player).map_or(Vec2::X, |body| ground(body.facing));
        let flight = toward.map_or(ahead * THROW_RANGE, |point| point - from);
        let flight = flight.clamp_length_max(THROW_RANGE);
        let mut course = (0..=40u8).map(|part| from + flight * f32::from(part) / 40.0);
        let landing = course.rfind(|at| stage.is_open(*at)).unwrap_or(from);
        self.session.flash(landing, "clack", palette::TEXT, stage);
        Ok(stage.world.noise(EntityId::NONE, lift(landing, 0.0), 1.0)?)
    }

    fn steal(&mut self, at: Vec2, stage: &Stage) {
        let (before, share) = (self.heist.left(), stage.world.tick_rate().step() / STEAL_SECONDS);
        for (place, taken) in self.heist.loot.iter_mut().filter(|(_, taken)| *taken < 1.0) {
            *taken = if place.distance(at) <= NEAR { *taken + share } else { 0.0 };
        }
        let left = self.heist.left();
        if left < before {
            self.thefts += 1;
            self.session.flash(at, "stolen", palette::YELLOW, stage);
            match left {
                0 => self.session.say("That is all of it. Get back to the exit.", stage),
                _ => self.session.say(format!("Got it. {left} to go."), stage),
            }
        }
        if left == 0 && !self.heist.loot.is_empty() && at.distance(ground(self.entrance)) <= NEAR {
            let time = clock(self.session.seconds(stage));
            self.session.end(true, format!("Out with all the loot in {time}."));
        }
    }

    pub(super) fn report(&self, stage: &Stage) -> Hud {
        let (world, heist) = (&stage.world, &self.heist);
        let contacts =
            world.agents().filter_map(|id| world.perception(id).ok()?.contact(self.player));
        let suspicion = contacts.map(|contact| contact.meter).fold(0.0, f32::max);
        let speed = world.body(self.player).map_or(0.0, |body| body.velocity.length());
        let all = heist.loot.len();
        Hud {
            aim: "Stand by each piece of loot to take it, then get back to the exit uncaught."
                .into(),
            controls: CONTROLS,
            bars: vec![
                Bar::new("Suspicion", suspicion, palette::YELLOW.mix(palette::RED, suspicion)),
                Bar::new("Noise", speed / self.settings.loud_speed, palette::ORANGE),
                heist.controller.breath_bar(),
                Bar::new(
                    "Stone",
                    1.0 - stage.until(heist.next_throw) / THROW_REST as f32,
                    palette::GRAY,
                ),
            ],
            counters: vec![
                ("Loot", format!("{} of {all}", all - heist.left())),
                self.session.time(stage),
            ],
            ..self.session.hud(self.player, stage)
        }
    }
}
