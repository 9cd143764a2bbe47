//! A person's visit: take one villager's place, and cause a stir. It has no ending.

use serde::{Deserialize, Serialize};
use wits::{EntityId, Name, Tick, Vec2, lift};
use wits_sandbox::picture::palette;
use wits_sandbox::play::{Hud, Input, Key};
use wits_sandbox::{Error, Stage};

use super::layout::Place;
use super::people::TOWN;
use super::{Town, WANTED};
use crate::controller::{PlayerController, nearest};
use crate::session::Turn;

const CONTROLS: &[(&str, &str)] = &[
    ("WASD", "walk"),
    ("Shift", "run"),
    ("E", "pick a pocket"),
    ("Space", "shout, which draws the guards"),
    ("Q", "call the villagers to you"),
    ("Right click", "send the villagers there"),
];
const VILLAGER: Name = Name::new("villager");
/// A guard's is 3.6.
const WALK_SPEED: f32 = 2.8;
const RUN_SPEED: f32 = 5.0;
/// How far a call carries.
const EARSHOT: f32 = 12.0;
/// A villager's is 1.
const SHOUT_LOUDNESS: f32 = 1.5;
const CALL_REST: f64 = 1.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Visit {
    /// The villager who starts nearest the middle of town, whose own brain is the script.
    pub player: EntityId,
    #[serde(rename = "legs")]
    controller: PlayerController,
    next_call: Tick,
    carried: u32,
    stashed: u32,
    arrests: u32,
}

impl Visit {
    pub fn new(stage: &Stage) -> Self {
        let middle = stage.extent().unwrap_or_default() / 2.0;
        Self {
            player: nearest(villagers(stage), middle, stage).unwrap_or_default(),
            ..Self::default()
        }
    }
}

fn villagers(stage: &Stage) -> impl Iterator<Item = EntityId> {
    stage.world.bodies().filter(|body| body.kind == VILLAGER).map(|body| body.id)
}

impl Town {
    pub(super) fn obey(&mut self, input: Option<&Input>, stage: &mut Stage) -> Result<(), Error> {
        let id = self.visit.player;
        let turn = self.session.turn(input, id, stage)?;
        let Some(at) = stage.position(id) else { return Ok(()) };
        let Turn::Person(input) = turn else { return self.come_clean(stage).map(drop) };
        let wants_to_run = input.held.has(Key::Shift) && input.movement != Vec2::ZERO;
        let speed =
            if self.visit.controller.run(wants_to_run, stage) { RUN_SPEED } else { WALK_SPEED };
        self.visit.controller.walk(id, input.movement * speed, stage)?;
        if input.pressed.has(Key::E) {
            self.pick_pocket(at, stage)?;
        }
        if stage.world.tick() >= self.visit.next_call {
            self.call_out(input, at, stage)?;
        }
        let mut lots = self.layout.lots(self.layout.ward_at(at));
        if self.visit.carried > 0 && lots.any(|lot| lot.place == Place::Woods && lot.holds(at)) {
            self.visit.stashed += self.come_clean(stage)?;
            self.session.flash(at, "stashed", palette::GREEN, stage);
            self.session.say("Stashed. Nobody is after you now.", stage);
        }
        Ok(())
    }

    fn pick_pocket(&mut self, at: Vec2, stage: &mut Stage) -> Result<(), Error> {
        let id = self.visit.player;
        let marks =
            villagers(stage).filter(|mark| *mark != id && stage.number(*mark, "coins") > 0.0);
        let mark = nearest(marks, at, stage).unwrap_or_default();
        let coins = stage.number(mark, "coins") as u32;
        if self.rob(id, mark, stage)? {
            self.visit.carried += coins;
            self.session.flash_on(mark, format!("+{coins}"), palette::YELLOW, stage);
            self.session.say("You are wanted! Stash the coins in the woods.", stage);
        } else {
            self.session.say("Nobody within reach has any coins.", stage);
        }
        Ok(())
    }

    fn call_out(&mut self, input: &Input, at: Vec2, stage: &mut Stage) -> Result<(), Error> {
        let id = self.visit.player;
        if input.pressed.has(Key::Space) {
            stage.world.noise(EntityId::NONE, lift(at, 0.0), SHOUT_LOUDNESS)?;
            self.session.flash(at, "Help!", palette::TEXT, stage);
        } else if let Some(to) = input.right_click.or(input.pressed.has(Key::Q).then_some(at)) {
            if !stage.is_open(to) {
                self.session.say("Nobody can go there.", stage);
                return Ok(());
            }
            let hears = |other: &EntityId| *other != id && stage.distance(id, *other) <= EARSHOT;
            let crowd: Vec<_> = villagers(stage).filter(hears).collect();
            for &villager in &crowd {
                stage.world.send(villager, "summoned", &[("to", lift(to, 0.0).into())])?;
            }
            self.session.flash(to, "Over here!", palette::TEXT, stage);
            self.session.say(format!("{} heard you.", crowd.len()), stage);
        } else {
            return Ok(());
        }
        self.visit.next_call = stage.after(CALL_REST);
        Ok(())
    }

    /// Takes the coins off the player, who is then no longer wanted, and gives how many they were.
    fn come_clean(&mut self, stage: &mut Stage) -> Result<u32, Error> {
        if self.visit.carried > 0 {
            stage.world.set_faction(self.visit.player, TOWN)?;
        }
        Ok(std::mem::take(&mut self.visit.carried))
    }

    pub(super) fn jail_player(&mut self, stage: &mut Stage) -> Result<(), Error> {
        let id = self.visit.player;
        let ward = self.layout.ward_at(stage.position(id).unwrap_or_default());
        let jail = self.layout.spot(ward, Place::Jail, &mut stage.rng);
        self.come_clean(stage)?;
        self.visit.arrests += 1;
        self.session.flash(jail, "arrested", palette::RED, stage);
        self.session.say("Arrested! They keep the coins, and let you go at the jail.", stage);
        Ok(stage.world.teleport(id, lift(jail, 0.0))?)
    }

    pub(super) fn report(&self, stage: &Stage) -> Hud {
        let Visit { player, ref controller, carried, stashed, arrests, .. } = self.visit;
        let is_wanted = stage.world.body(player).is_some_and(|body| body.faction == WANTED);
        let aim = match is_wanted {
            true => "You are wanted. Reach the woods before a guard reaches you.",
            false => "Cause a stir: draw a crowd, fool the guards, pick pockets.",
        };
        Hud {
            aim: aim.into(),
            controls: CONTROLS,
            bars: vec![controller.breath_bar()],
            counters: vec![
                ("Coins carried", carried.to_string()),
                ("Coins stashed", stashed.to_string()),
                ("Arrests", arrests.to_string()),
            ],
            ..self.session.hud(player, stage)
        }
    }
}
