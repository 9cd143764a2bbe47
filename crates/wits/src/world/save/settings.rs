//! The settings that bear on what happens, as a save holds them.

use serde::{Deserialize, Serialize};

use crate::base::TickRate;
use crate::steer::AvoidanceSettings;
use crate::world::{Answerer, Settings};

#[derive(Serialize, Deserialize)]
pub(super) struct SavedSettings {
    rate: TickRate,
    seed: u64,
    catch_up: u32,
    ray_budget: Option<u32>,
    path_budget: u32,
    quick_work: u32,
    work_budget: u32,
    game_answers_rays: bool,
    game_answers_paths: bool,
    avoidance: SavedAvoidance,
}

#[derive(Serialize, Deserialize)]
struct SavedAvoidance {
    range: f32,
    neighbors: usize,
    horizon: f32,
    wall_horizon: f32,
    floor_gap: f32,
}

impl SavedSettings {
    pub fn of(settings: &Settings) -> Self {
        let Settings {
            tick_rate: rate,
            seed,
            catch_up,
            ray_budget,
            path_budget,
            quick_work,
            work_budget,
            rays,
            paths,
            avoidance,
            threads: _,
            always_awake: _,
        } = settings.clone();
        let AvoidanceSettings { range, neighbors, horizon, wall_horizon, floor_gap } = avoidance;
        Self {
            rate,
            seed,
            catch_up,
            ray_budget,
            path_budget,
            quick_work,
            work_budget,
            game_answers_rays: rays == Answerer::Game,
            game_answers_paths: paths == Answerer::Game,
            avoidance: SavedAvoidance { range, neighbors, horizon, wall_horizon, floor_gap },
        }
    }

    /// `present` gives those that never change the result.
    pub fn revive(self, present: &Settings) -> Settings {
        let SavedAvoidance { range, neighbors, horizon, wall_horizon, floor_gap } = self.avoidance;
        let answerer = |is_the_game| if is_the_game { Answerer::Game } else { Answerer::Wits };
        Settings {
            tick_rate: self.rate,
            seed: self.seed,
            catch_up: self.catch_up,
            ray_budget: self.ray_budget,
            path_budget: self.path_budget,
            quick_work: self.quick_work,
            work_budget: self.work_budget,
            rays: answerer(self.game_answers_rays),
            paths: answerer(self.game_answers_paths),
            avoidance: AvoidanceSettings { range, neighbors, horizon, wall_horizon, floor_gap },
            threads: present.threads,
            always_awake: present.always_awake,
        }
    }
}
