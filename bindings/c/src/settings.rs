//! What a game decides as it makes a world.

use wits::{Answerer, Settings, TickRate};

use crate::defaults::{amount, count, replace};
use crate::sized::SizeTagged;
use crate::status::{Outcome, Refusal};
use crate::values::WitsBool;

/// Who answers a kind of question about the level: a WITS_ANSWERER_ constant.
pub type WitsAnswerer = u32;

/// Wits, from its own level, within the step.
pub const WITS_ANSWERER_WITS: WitsAnswerer = 0;
/// The game, from its own physics or navmesh, between steps.
pub const WITS_ANSWERER_GAME: WitsAnswerer = 1;

/// The settings of a world. A field left 0 takes the default that it names.
#[repr(C)]
pub struct WitsSettings {
    /// sizeof(WitsSettings).
    pub size: u32,
    /// Ticks in a second, up to 65535; 60.
    pub tick_rate: u32,
    /// Fixes every random stat and choice.
    pub seed: u64,
    /// Threads for the step, which never change its result. 1 starts none. The default is a pool
    /// that all worlds share, which lasts as long as the process.
    pub threads: u32,
    /// The most ticks that one wits_world_advance runs; 8.
    pub catch_up: u32,
    /// Who answers sight rays; Wits.
    pub rays: WitsAnswerer,
    /// Who finds paths; Wits.
    pub paths: WitsAnswerer,
    /// Sight rays in a step; no limit. Observers take turns.
    pub ray_budget: i32,
    /// Path work in a step, in nodes expanded; 20000.
    pub path_budget: i32,
    /// Planning work that one search may do within a think; 128. With WITS_ZERO, all wait in line.
    pub quick_work: i32,
    /// Work in a step on longer plans; 10000.
    pub work_budget: i32,
    /// Thinks for every agent on every tick, to check that sleep changes nothing.
    pub always_awake: WitsBool,
    /// How many of its nearest neighbors an avoiding agent heeds; 10.
    pub avoidance_neighbors: i32,
    /// The distance within which bodies are neighbors; 5.
    pub avoidance_range: f32,
    /// Seconds ahead for which agents keep clear of each other; 2.
    pub avoidance_horizon: f32,
    /// Seconds ahead for which they keep clear of walls and props; 0.25.
    pub avoidance_wall_horizon: f32,
    /// Bodies whose heights differ by more than this ignore each other; 1.5.
    pub avoidance_floor_gap: f32,
}

unsafe impl SizeTagged for WitsSettings {
    const LAST_REQUIRED: usize = std::mem::offset_of!(Self, avoidance_floor_gap);
}

impl WitsSettings {
    pub(crate) fn read(self) -> Outcome<Settings> {
        let mut settings = Settings::default();
        let rate = u16::try_from(self.tick_rate);
        let rate = rate.map_err(|_| Refusal::argument("`tick_rate` must be at most 65535"))?;
        settings.tick_rate = TickRate::new(rate).unwrap_or_default();
        settings.seed = self.seed;
        settings.threads = self.threads as usize;
        settings.rays = answerer(self.rays)?;
        settings.paths = answerer(self.paths)?;
        settings.ray_budget = count(self.ray_budget, "ray_budget")?;
        settings.always_awake = self.always_awake != 0;
        replace(&mut settings.catch_up, Some(self.catch_up).filter(|ticks| *ticks > 0));
        replace(&mut settings.path_budget, count(self.path_budget, "path_budget")?);
        replace(&mut settings.quick_work, count(self.quick_work, "quick_work")?);
        replace(&mut settings.work_budget, count(self.work_budget, "work_budget")?);
        let avoidance = &mut settings.avoidance;
        replace(&mut avoidance.neighbors, count(self.avoidance_neighbors, "avoidance_neighbors")?);
        for (name, default, given) in [
            ("range", &mut avoidance.range, self.avoidance_range),
            ("horizon", &mut avoidance.horizon, self.avoidance_horizon),
            ("wall_horizon", &mut avoidance.wall_horizon, self.avoidance_wall_horizon),
            ("floor_gap", &mut avoidance.floor_gap, self.avoidance_floor_gap),
        ] {
            replace(default, amount(given));
            if !(0.0..=f32::MAX).contains(default) {
                let text = format!("`avoidance_{name}` must be finite, and 0 or more");
                return Err(Refusal::argument(text));
            }
        }
        Ok(settings)
    }
}

fn answerer(answerer: WitsAnswerer) -> Outcome<Answerer> {
    match answerer {
        WITS_ANSWERER_WITS => Ok(Answerer::Wits),
        WITS_ANSWERER_GAME => Ok(Answerer::Game),
        _ => Err(Refusal::constant(answerer, "WITS_ANSWERER_")),
    }
}
