//! A person's fight: slay the boss, or die.

use wits_sandbox::picture::palette;
use wits_sandbox::play::{Bar, Hud, Input, Key};
use wits_sandbox::{Error, Stage};

use super::{Arena, Post};
use crate::session::{Turn, clock};

const CONTROLS: &[(&str, &str)] = &[
    ("WASD", "move"),
    ("Space", "strike all around you"),
    ("Right click", "the same"),
    ("Shift", "dodge through any blow"),
];
/// As fast as the scripted players.
const SPEED: f32 = 4.0;
const SECONDS_A_STRIKE: f32 = 0.55;

impl Arena {
    pub(super) fn obey(&mut self, input: Option<&Input>, stage: &mut Stage) -> Result<(), Error> {
        let id = self.player.id;
        if input.is_none() && self.session.is_taken() {
            self.posts.iter_mut().for_each(|post| post.is_beaten = false);
        }
        let input = match self.session.turn(input, id, stage)? {
            _ if stage.world.body(id).is_none() => return Ok(()),
            Turn::Person(input) => input,
            Turn::NewRound => return self.player.revive(&self.settings, stage),
            Turn::Script | Turn::Over => return Ok(()),
        };
        if input.pressed.has(Key::Shift) {
            self.controller.dodge(id, input.movement, stage);
        }
        self.controller.walk(id, input.movement * SPEED, stage)?;
        let is_ready =
            self.player.struck_at.is_none_or(|last| stage.since(last) >= SECONDS_A_STRIKE)
                && stage.world.knockback_of(id).is_none();
        if is_ready && (input.is_down(Key::Space) || input.right_click.is_some()) {
            self.strike(stage)?;
        }
        if !self.posts.is_empty() && self.bosses().all(|post| post.is_beaten) {
            let (time, health) = (clock(self.session.seconds(stage)), self.player.health);
            self.session.end(true, format!("Victory in {time}, with {health} health left."));
        }
        Ok(())
    }

    fn bosses(&self) -> impl Iterator<Item = &Post> {
        self.posts.iter().filter(|post| post.is_boss)
    }

    pub(super) fn report(&self, stage: &Stage) -> Hud {
        let health = f32::from(self.player.health) / f32::from(self.settings.health);
        let left: f64 = self.bosses().map(|post| stage.number(post.enemy, "health")).sum();
        let full: f64 = self.bosses().map(|post| post.full_health).sum();
        let foe = match self.bosses().collect::<Vec<_>>()[..] {
            [only] => format!("the {}", only.brain),
            _ if self.posts.iter().all(|post| post.is_boss) => "every enemy".into(),
            _ => "every dragon".into(),
        };
        Hud {
            aim: format!("Slay {foe}. A rat can be hurt only while its shield is down."),
            controls: CONTROLS,
            bars: vec![
                Bar::new("Health", health, palette::GREEN),
                self.controller.dodge_bar(stage),
                Bar::new("Boss", (left / full) as f32, palette::PURPLE),
            ],
            counters: vec![("Kills", self.tally.kills.to_string()), self.session.time(stage)],
            ..self.session.hud(self.player.id, stage)
        }
    }
}
