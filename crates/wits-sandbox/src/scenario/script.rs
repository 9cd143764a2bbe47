//! A scenario's script: checked before the run, and played tick by tick.

use wits::node::{Problems, Spec};
use wits::{FileError, Tick, World};

use super::effect::Effects;
use crate::{Stage, values};

pub(crate) struct Script {
    /// In the order of their ticks.
    lines: Vec<(Tick, Spec)>,
}

impl Script {
    pub fn new(lines: &Spec, stage: &mut Stage, problems: &mut Problems) -> Self {
        for line in lines.items() {
            if !problems.is_full() {
                Effects::check(line, None, stage).unwrap_or_else(|error| problems.merge(error));
            }
        }
        let rate = stage.world.tick_rate();
        let tick = |line: &Spec| Tick(rate.ticks(line["at"].seconds().unwrap_or_default()));
        let mut lines: Vec<_> = lines.items().iter().map(|it| (tick(it), it.clone())).collect();
        lines.sort_by_key(|(tick, _)| *tick);
        Self { lines }
    }

    /// Refuses a loaded world that lacks someone whom a line still to come needs.
    pub fn check_loaded(
        &self,
        world: &World,
        may_spawn: impl Fn(&str) -> bool,
    ) -> Result<(), FileError> {
        let ahead = self.lines.iter().filter(|(tick, _)| *tick >= world.tick());
        let needed = ahead.filter(|(_, line)| !line["when"].is_given());
        let agents = needed.filter_map(|(_, line)| line["agent"].given());
        agents
            .filter(|it| !may_spawn(it.word()))
            .try_for_each(|it| values::entity(it, world).map(drop))
    }

    /// Does what is due before the world's next step.
    pub fn play(&self, stage: &mut Stage) -> Result<(), FileError> {
        let now = stage.world.tick();
        let first = self.lines.partition_point(|(tick, _)| *tick < now);
        let mut due = self.lines[first..].iter().take_while(|(tick, _)| *tick == now);
        due.try_for_each(|(_, line)| Effects::play(line, None, stage))
    }
}
