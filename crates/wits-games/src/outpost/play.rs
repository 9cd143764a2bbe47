//! The playable raid: defeat a number of defenders, using the same weapons as they do.

use serde::{Deserialize, Serialize};
use wits::sense::clarity;
use wits::{EntityId, Tick, Vec2, ground};
use wits_sandbox::picture::palette;
use wits_sandbox::play::{Bar, Hud, Input, Key};
use wits_sandbox::{Error, Stage};

use super::Outpost;
use super::combat::{DODGE_ENERGY, WEAPONS};
use crate::controller::{PlayerController, face, nearest};
use crate::session::{Turn, clock};

const CONTROLS: &[(&str, &str)] = &[
    ("WASD", "move"),
    ("Space", "jab"),
    ("Q", "smash, for energy"),
    ("E", "shoot the nearest"),
    ("Right click", "shoot at the pointer"),
    ("Shift", "dodge, for energy"),
];
/// In the order of the weapons.
const WEAPON_KEYS: [Key; 3] = [Key::Space, Key::Q, Key::E];
const RANGED: usize = 2;
/// A little faster than a soldier who flees.
const SPEED: f32 = 4.5;
/// The share of a weapon's reload that a person waits.
pub(super) const RELOAD: f64 = 0.5;
/// The share of its speed that is left while an attack winds up.
const ENCUMBERED: f32 = 0.6;
/// A swing may begin this far out of reach, since the player can close in meanwhile.
const LUNGE: f32 = 1.5;
/// Within this distance of the camp, this share of the player's health comes back in a second.
pub(super) const CAMP_RADIUS: f32 = 2.0;
const HEALING: f64 = 0.15;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Raid {
    #[serde(rename = "legs")]
    pub controller: PlayerController,
    pub swing: Option<Swing>,
    pub felled: u32,
}

/// A person's attack that is winding up.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Swing {
    /// Among the weapons.
    pub weapon: usize,
    pub target: EntityId,
    pub began: Tick,
}

impl Outpost {
    pub(super) fn obey(&mut self, input: Option<&Input>, stage: &mut Stage) -> Result<(), Error> {
        let id = self.fighters[0].id;
        let input = match self.session.turn(input, id, stage)? {
            Turn::Person(input) => input,
            Turn::NewRound => {
                self.raid = Raid::default();
                return self.fighters[0].revive(stage);
            }
            Turn::Script | Turn::Over => {
                self.raid.swing = None;
                return Ok(());
            }
        };
        if self.fighters[0].fell_at.is_some() {
            self.fighters[0].revive(stage)?;
        }
        self.heal_at_camp(stage)?;
        if input.pressed.has(Key::Shift) {
            if stage.number(id, "energy") < DODGE_ENERGY {
                self.session.say("Too little energy to dodge.", stage);
            } else if self.raid.controller.dodge(id, input.movement, stage) {
                self.raid.swing = None;
                self.evade(0, stage)?;
            }
        }
        let speed = SPEED * if self.raid.swing.is_some() { ENCUMBERED } else { 1.0 };
        self.raid.controller.walk(id, input.movement * speed, stage)?;
        match self.raid.swing {
            Some(swing) => self.follow_through(swing, stage)?,
            None => self.take_aim(input, stage),
        }
        if self.raid.felled >= self.settings.quota.max(1) {
            let time = clock(self.session.seconds(stage));
            self.session.end(true, format!("The outpost fell in {time}."));
        }
        Ok(())
    }

    fn heal_at_camp(&self, stage: &mut Stage) -> Result<(), Error> {
        let (player, dt) = (&self.fighters[0], f64::from(stage.world.tick_rate().step()));
        let id = player.id;
        if stage.position(id).is_some_and(|at| at.distance(ground(player.home)) <= CAMP_RADIUS) {
            let full = stage.number(id, "full_health");
            let health = stage.number(id, "health") + HEALING * full * dt;
            stage.world.set(id, "health", health.min(full))?;
        }
        Ok(())
    }

    /// Starts an attack on a defender in range: the nearest to a click, or else to the player.
    fn take_aim(&mut self, input: &Input, stage: &Stage) {
        let id = self.fighters[0].id;
        let by_key = WEAPON_KEYS.into_iter().rposition(|key| input.is_down(key));
        let Some(index) = input.right_click.map(|_| RANGED).or(by_key) else { return };
        if stage.number(id, "reload") > 0.0 {
            return;
        }
        let weapon = &WEAPONS[index];
        if stage.number(id, "energy") < weapon.energy {
            return self.session.say("Too little energy to smash.", stage);
        }
        let range = weapon.reach + if index == RANGED { 0.0 } else { LUNGE };
        let standing = self.fighters[1..].iter().filter(|one| one.fell_at.is_none());
        let targets = (standing.map(|one| one.id))
            .filter(|other| stage.distance(id, *other) <= range && is_in_view(id, *other, stage));
        let point = input.right_click.or(stage.position(id)).unwrap_or(Vec2::ZERO);
        let Some(target) = nearest(targets, point, stage) else {
            return self.session.say("Nobody in range.", stage);
        };
        self.fighters[0].is_outwitted = false;
        self.raid.swing = Some(Swing { weapon: index, target, began: stage.world.tick() });
    }

    fn follow_through(&mut self, swing: Swing, stage: &mut Stage) -> Result<(), Error> {
        let id = self.fighters[0].id;
        if let Some(at) = stage.position(swing.target) {
            face(id, at, stage)?;
        }
        let Some(weapon) = WEAPONS.get(swing.weapon) else {
            self.raid.swing = None;
            return Ok(());
        };
        if stage.since(swing.began) >= weapon.wind_up {
            self.raid.swing = None;
            self.attack(0, weapon, swing.target, is_in_view(id, swing.target, stage), stage)?;
        }
        Ok(())
    }

    pub(super) fn report(&self, stage: &Stage) -> Hud {
        let (id, quota) = (self.fighters[0].id, self.settings.quota.max(1));
        let [health, full, energy] =
            ["health", "full_health", "energy"].map(|key| stage.number(id, key) as f32);
        Hud {
            aim: format!(
                "Bring down {quota} defenders. They flee to heal, and you heal at your camp."
            ),
            controls: CONTROLS,
            bars: vec![
                Bar::new("Health", health / full, palette::GREEN),
                Bar::new("Energy", energy, palette::YELLOW),
            ],
            counters: vec![
                ("Down", format!("{} of {quota}", self.raid.felled)),
                self.session.time(stage),
            ],
            ..self.session.hud(id, stage)
        }
    }
}

/// Whether no wall stands between two fighters.
fn is_in_view(one: EntityId, other: EntityId, stage: &Stage) -> bool {
    let Some((from, to)) = stage.position(one).zip(stage.position(other)) else { return false };
    stage.world.level().is_none_or(|level| {
        clarity(level, from, to, 0.0, |material| level.materials()[material.index()].sight) > 0.0
    })
}
