//! The rise and fall of a body for one upward speed, as a list of what must hold and when.
//!
//! Games step their physics, so each time is a window. It covers every arc between the exact one
//! and that of semi-implicit Euler at 30 Hz, launched up to a margin too high or too low, and a step
//! more on each side for games that move along one axis and then the other.

use super::Jumper;
use super::space::Space;
use crate::base::MinMax;

/// The longest physics step that jumps allow for, in seconds.
const STEP: f64 = 1.0 / 30.0;

/// How many stages follow a [`Test::Air`] in its row.
pub(super) const STAGES_AFTER_AIR: usize = 4;

#[derive(Clone, Copy)]
pub(super) enum Test {
    /// If the beam is in open air all the while, it skips the row's other stages. This saves time.
    Air,
    /// The body must have room in the row.
    Room,
    /// The feet come down to the row, exactly at this time, and the flight may end.
    Land(f64),
    /// The feet pass the row, so nothing must be under them.
    Pass,
}

#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub test: Test,
    /// Rows above the launch.
    pub rise: i32,
    /// The window, in seconds after the launch.
    pub times: [f64; 2],
}

pub(super) struct Arc {
    pub upward_speed: f64,
    pub stages: Vec<Stage>,
}

/// The arcs worth trying: a plain fall, and then ever higher jumps.
pub(super) fn arcs(space: &Space, jumper: Jumper) -> Vec<Arc> {
    let (gravity, highest) = (f64::from(jumper.gravity), f64::from(jumper.jump_height));
    // Two heights a cell: just under a ceiling, and just under a platform or else halfway.
    let spare = spare_headroom(space);
    let other = if (0.25..0.75).contains(&spare) { 1.0 } else { (spare + 0.5).fract() };
    let mut heights: Vec<f64> = Vec::new();
    for cell in 0..=highest as i32 {
        for part in [spare.at_most(other), spare.at_least(other)] {
            let height = f64::from(cell) + part - 1.1 * space.margin;
            // High jumps are spaced more widely, so that there are never many.
            if height > heights.last().map_or(0.0, |last| last * 1.05) && height < highest {
                heights.push(height);
            }
        }
    }
    let jumps = heights.into_iter().chain([highest]).map(|height| (2.0 * gravity * height).sqrt());
    let flight = |speed| Flight { speed, gravity, margin: space.margin };
    let flights = [flight(0.0)].into_iter().chain(jumps.map(flight).filter(|it| it.clears(0.0)));
    flights.map(|flight| Arc { upward_speed: flight.speed, stages: flight.stages(space) }).collect()
}

/// How far a standing body can rise before its head enters another row of cells.
fn spare_headroom(space: &Space) -> f64 {
    (f64::from(space.height_in_cells) - space.height).at_least(0.0)
}

/// Heights are those of the feet above the launch.
struct Flight {
    speed: f64,
    gravity: f64,
    margin: f64,
}

impl Flight {
    fn stages(&self, space: &Space) -> Vec<Stage> {
        // The body needs the room of a row from this height up to the next row.
        let lowest = |rise: i32| f64::from(rise - 1) + spare_headroom(space);
        let mut top = 0;
        while self.may_reach(lowest(top + 1)) {
            top += 1;
        }
        let mut stages = Vec::new();
        let mut add = |test, rise, from: f64, to: f64| {
            stages.push(Stage { test, rise, times: [(from - STEP).at_least(0.0), to + STEP] });
        };
        for rise in (0..=top).take_while(|&rise| self.clears(f64::from(rise + 1))) {
            add(Test::Room, rise, self.high(lowest(rise))[0], self.low(f64::from(rise + 1))[0]);
        }
        for rise in (-space.depth..=top).rev() {
            let height = f64::from(rise);
            let mut enters = if rise < 0 || self.clears(height + 1.0) {
                self.low(height + 1.0)[1]
            } else {
                self.high(lowest(rise))[0]
            };
            let leaves = self.high(lowest(rise))[1];
            if rise < 0 {
                add(Test::Air, rise, enters, leaves);
            }
            if rise <= 0 || self.may_reach(height) {
                let [mut earliest, latest] = self.high(height);
                add(Test::Room, rise, enters, latest);
                if rise < 0 || self.clears(height) {
                    earliest = self.low(height)[1];
                    add(Test::Land(self.crossings(self.speed, height)[1]), rise, earliest, latest);
                }
                add(Test::Pass, rise, earliest, latest);
                enters = latest;
            }
            add(Test::Room, rise, enters, leaves);
        }
        stages
    }

    /// When an arc passes a height going up and coming down. Above its apex, both are the apex.
    fn crossings(&self, speed: f64, height: f64) -> [f64; 2] {
        let speed_there = (speed * speed - 2.0 * self.gravity * height).at_least(0.0).sqrt();
        [speed - speed_there, speed + speed_there].map(|change| change / self.gravity)
    }

    /// The crossings of the highest arc that a game may give.
    fn high(&self, height: f64) -> [f64; 2] {
        self.crossings(self.speed, height - self.margin)
    }

    /// The crossings of the lowest arc that a game may give.
    fn low(&self, height: f64) -> [f64; 2] {
        self.crossings(self.euler_speed(), height + self.margin)
    }

    /// Semi-implicit Euler follows the exact arc of this lower launch speed.
    fn euler_speed(&self) -> f64 {
        self.speed - self.gravity * STEP / 2.0
    }

    fn may_reach(&self, height: f64) -> bool {
        self.speed > 0.0 && self.speed * self.speed >= 2.0 * self.gravity * (height - self.margin)
    }

    /// Whether the feet are surely above a height for a whole step.
    fn clears(&self, height: f64) -> bool {
        let [up, down] = self.low(height);
        self.euler_speed() > 0.0 && down - up >= STEP
    }
}
