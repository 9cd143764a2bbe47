//! A person's ordeal: hunt and eat to stay alive until the time is up.

use wits::Vec2;
use wits_sandbox::picture::palette;
use wits_sandbox::play::{Bar, Hud, Input, Key};
use wits_sandbox::{Error, Stage};

use super::{Dungeon, is_in_reach};
use crate::controller::{face, nearest};
use crate::session::{Turn, clock};

const CONTROLS: &[(&str, &str)] = &[
    ("WASD", "move"),
    ("Space", "strike the nearest creature"),
    ("Right click", "strike toward the pointer"),
    ("E", "eat what lies near"),
    ("Shift", "dodge, for a little stamina"),
];
/// Rested, and with no stamina left.
const SPEEDS: (f32, f32) = (4.0, 2.6);
const ACTION_SECONDS: f64 = 0.5;
const DODGE_EFFORT: f32 = 0.04;
/// The share of a blow that reaches a person.
pub(super) const ARMOR: f32 = 0.5;
pub(super) const HARDSHIP: f32 = 2.0;
/// The share of health that a person with no stamina loses in a second.
pub(super) const EXHAUSTION: f32 = 0.05;

impl Dungeon {
    pub(super) fn obey(&mut self, input: Option<&Input>, stage: &mut Stage) -> Result<(), Error> {
        let id = self.player;
        let (input, at) = match (self.session.turn(input, id, stage)?, stage.position(id)) {
            (Turn::Person(input), Some(at)) => (input, at),
            (Turn::NewRound, Some(_)) => return self.die(id, stage),
            _ => return Ok(()),
        };
        if input.pressed.has(Key::Shift) && self.controller.dodge(id, input.movement, stage) {
            self.rest(-DODGE_EFFORT, stage)?;
        }
        let speed = SPEEDS.1 + (SPEEDS.0 - SPEEDS.1) * self.stamina;
        self.controller.walk(id, input.movement * speed, stage)?;
        if self.stamina == 0.0 {
            self.session.say("You are starving. Eat!", stage);
        }
        if stage.world.tick() >= self.ready_at {
            if input.is_down(Key::E) {
                self.eat_nearest(at, stage)?;
            } else if input.is_down(Key::Space) || input.right_click.is_some() {
                self.strike_nearest(input.right_click.unwrap_or(at), stage)?;
            }
        }
        if self.seconds_left(stage) <= 0.0 {
            self.session.end(true, "You lived through it.");
        }
        Ok(())
    }

    fn eat_nearest(&mut self, at: Vec2, stage: &mut Stage) -> Result<(), Error> {
        let portion = nearest(self.food.keys().copied(), at, stage).unwrap_or_default();
        if self.eat(self.player, portion, stage)? {
            self.ready_at = stage.after(ACTION_SECONDS);
            self.session.flash(at, "ate", palette::GREEN, stage);
        } else {
            self.session.say("No food in reach. Slain creatures drop some.", stage);
        }
        Ok(())
    }

    /// Hits the creature within reach that is nearest to `point`.
    fn strike_nearest(&mut self, point: Vec2, stage: &mut Stage) -> Result<(), Error> {
        let id = self.player;
        self.ready_at = stage.after(ACTION_SECONDS);
        let others = self.fighters.keys().copied().filter(|other| *other != id);
        let Some(victim) =
            nearest(others.filter(|other| is_in_reach(id, *other, stage)), point, stage)
        else {
            self.session.flash_on(id, "", palette::GRAY, stage);
            return Ok(());
        };
        face(id, stage.position(victim).unwrap_or(point), stage)?;
        self.strike(id, victim, stage).map(drop)
    }

    fn seconds_left(&self, stage: &Stage) -> f64 {
        (f64::from(self.settings.survive) - self.session.seconds(stage)).max(0.0)
    }

    pub(super) fn report(&self, stage: &Stage) -> Hud {
        let health = self.fighters.get(&self.player).map_or(0.0, |player| player.health);
        let time = clock(self.settings.survive.into());
        Hud {
            aim: format!(
                "Stay alive for {time}. Kill for food, and eat before your stamina is gone."
            ),
            controls: CONTROLS,
            bars: vec![
                Bar::new("Health", health, palette::GREEN),
                Bar::new("Stamina", self.stamina, palette::ORANGE),
                self.controller.dodge_bar(stage),
            ],
            counters: vec![("Time left", clock(self.seconds_left(stage)))],
            ..self.session.hud(self.player, stage)
        }
    }
}
