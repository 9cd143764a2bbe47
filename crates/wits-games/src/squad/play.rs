//! A person plays the intruder, and must bring down the whole squad.

use wits::Vec2;
use wits_sandbox::picture::palette;
use wits_sandbox::play::{Bar, Hud, Input, Key};
use wits_sandbox::{Error, Stage};

use super::combat::is_clear;
use super::{FULL_HEALTH, Squad, is_up};
use crate::controller::{face, nearest};
use crate::session::{Turn, clock};

const CONTROLS: &[(&str, &str)] = &[
    ("WASD", "move"),
    ("Shift", "run"),
    ("Space", "shoot the nearest"),
    ("Right click", "shoot at the pointer"),
];
const WALK_SPEED: f32 = 3.0;
const RUN_SPEED: f32 = 5.5;
const RELOAD_SECONDS: f64 = 0.4;

impl Squad {
    pub(super) fn obey(&mut self, input: Option<&Input>, stage: &mut Stage) -> Result<(), Error> {
        let id = self.intruder;
        let (input, at) = match (self.session.turn(input, id, stage)?, stage.position(id)) {
            (Turn::Person(input), Some(at)) => (input, at),
            (Turn::NewRound, _) => return self.new_round(stage),
            _ => return Ok(()),
        };
        let wants_to_run = input.held.has(Key::Shift) && input.movement != Vec2::ZERO;
        let speed = if self.controller.run(wants_to_run, stage) { RUN_SPEED } else { WALK_SPEED };
        self.controller.walk(id, input.movement * speed, stage)?;

        let is_open = |to: &Vec2| input.is_down(Key::Space) && is_clear(at, *to, stage);
        let targets = self.soldiers(stage).filter(|it| stage.position(*it).iter().any(is_open));
        let aim =
            input.right_click.or(nearest(targets, at, stage).and_then(|it| stage.position(it)));
        if let Some(aim) = aim.filter(|_| stage.world.tick() >= self.next_shot) {
            self.next_shot = stage.after(RELOAD_SECONDS);
            face(id, aim, stage)?;
            self.shoot(id, aim, stage)?;
        }
        if !is_up(id, stage) {
            self.session.end(false, "The squad brought you down.");
        } else if self.soldiers(stage).next().is_none() {
            let time = clock(self.session.seconds(stage));
            self.session.end(true, format!("The depot is yours, in {time}."));
        }
        Ok(())
    }

    pub(super) fn report(&self, stage: &Stage) -> Hud {
        let [health, pressure] = ["health", "pressure"].map(|key| stage.number(self.intruder, key));
        let (left, all) = (self.soldiers(stage).count(), self.fighters.len() - 1);
        Hud {
            aim: "Bring down the squad. Keep sandbags in front of you, and hide in a thicket to heal."
                .into(),
            controls: CONTROLS,
            bars: vec![
                Bar::new("Health", (health / FULL_HEALTH) as f32, palette::GREEN),
                Bar::new("Pressure", pressure as f32, palette::ORANGE),
                self.controller.breath_bar(),
            ],
            counters: vec![("Soldiers", format!("{left} of {all}")), self.session.time(stage)],
            ..self.session.hud(self.intruder, stage)
        }
    }
}
