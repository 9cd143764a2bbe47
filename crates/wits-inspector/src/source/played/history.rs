//! A run with all of its past: any tick is reached again from a snapshot, by giving the run the
//! same inputs and edits.

use std::collections::BTreeMap;

use wits::debug::{self, ActivitySummary, Edit};
use wits::{Brain, EntityId, Tick, Value, World};
use wits_sandbox::play::Input;
use wits_sandbox::{Error, Run};

use super::snapshots::Snapshots;
use crate::source::ActivityLog;

/// A change that the user makes between two steps.
#[derive(Clone)]
pub enum RunEdit {
    Tune(Edit),
    Reload(Brain),
}

impl RunEdit {
    /// Returns the edit's report.
    fn apply(&self, world: &mut World) -> Result<String, Error> {
        Ok(match self {
            Self::Tune(edit) => edit.apply(world).map(|()| String::new())?,
            Self::Reload(brain) => world.reload(brain).to_string(),
        })
    }
}

/// A tick's snapshot is taken before its edits, and the tick is shown after them.
pub struct History {
    run: Run,
    last: Tick,
    snapshots: Snapshots,
    /// Each holds from its tick until the next. None is the script.
    inputs: Vec<(Tick, Option<Input>)>,
    run_edits: Vec<(Tick, RunEdit)>,
    activity_log: ActivityLog,
    /// Who was there on the last tick.
    living: Vec<EntityId>,
}

impl History {
    pub fn new(mut run: Run) -> Self {
        run.stage.world.set_explaining(true);
        run.stage.world.set_profiling(true);
        Self {
            last: run.stage.world.tick(),
            snapshots: Snapshots::new(&run),
            inputs: Vec::new(),
            run_edits: Vec::new(),
            activity_log: ActivityLog::default(),
            living: everyone(&run.stage.world).collect(),
            run,
        }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn now(&self) -> Tick {
        self.run.stage.world.tick()
    }

    pub fn last(&self) -> Tick {
        self.last
    }

    pub fn activity_log(&self) -> &ActivityLog {
        &self.activity_log
    }

    /// Whether a person, and not the script, played the step that led to this tick.
    pub fn was_played(&self) -> bool {
        let earlier = &self.inputs[..self.inputs.partition_point(|(from, _)| *from < self.now())];
        earlier.last().is_some_and(|(_, input)| input.is_some())
    }

    /// The ticks on which the user altered something.
    pub fn edit_ticks(&self) -> Vec<Tick> {
        self.run_edits.chunk_by(|one, other| one.0 == other.0).map(|all| all[0].0).collect()
    }

    /// Runs one tick. A new tick uses `input`, and a past tick uses its recorded input. After an error the
    /// run is at an earlier tick.
    pub fn step(&mut self, input: Option<Input>) -> Result<(), Error> {
        let (now, is_new) = (self.now(), self.now() == self.last);
        let kept = self.inputs[..self.inputs.partition_point(|(from, _)| *from <= now)].last();
        let kept = kept.and_then(|(_, input)| input.as_ref());
        let has_changed = is_new && kept != input.as_ref();
        self.run.control(if is_new { input.as_ref() } else { kept });
        self.run.step().inspect_err(|_| self.restore_before(now))?;
        if has_changed {
            self.inputs.push((now, input));
        }
        if is_new {
            self.last = self.now();
            self.note_changes();
        }
        self.snapshots.offer(&self.run, self.living.len());
        self.repeat_alterations();
        Ok(())
    }

    /// Goes to a tick from which stepping leads to `goal` soonest.
    pub fn approach(&mut self, goal: Tick) {
        if !(self.snapshots.before(goal).tick()..=goal).contains(&self.now()) {
            self.restore_before(goal);
        }
    }

    /// Edits the last tick, and returns the edit's report.
    pub fn apply_edit(&mut self, run_edit: RunEdit) -> Result<String, Error> {
        debug_assert_eq!(self.now(), self.last);
        // One that fails may have done a part of its work, so it too is repeated.
        let said = run_edit.apply(&mut self.run.stage.world);
        self.run_edits.push((self.last, run_edit));
        said
    }

    /// A copy that lives in `run`, which is a new run of the same scenario.
    pub fn copy_into(&self, mut run: Run) -> Self {
        run.restore(self.snapshots.before(Tick(0)));
        let Self { mut run, snapshots, .. } = Self::new(run);
        run.restore(&self.run.snapshot());
        let (inputs, run_edits) = (self.inputs.clone(), self.run_edits.clone());
        let (activity_log, living) = (self.activity_log.clone(), self.living.clone());
        Self { run, last: self.last, snapshots, inputs, run_edits, activity_log, living }
    }

    /// A brain as it is on the last tick.
    pub fn last_brain(&self, name: &str) -> Option<&Brain> {
        let reloaded = self.run_edits.iter().rev().find_map(|(_, run_edit)| match run_edit {
            RunEdit::Reload(brain) if brain.name() == name => Some(brain),
            _ => None,
        });
        reloaded.or_else(|| self.run.stage.world.brain(name))
    }

    /// Makes this tick the last, and gives the edits that came after it.
    pub fn cut(&mut self) -> Vec<RunEdit> {
        let now = self.now();
        self.last = now;
        self.snapshots.cut_after(now);
        self.activity_log.cut_after(now);
        self.inputs.retain(|(from, _)| *from < now);
        self.living = everyone(&self.run.stage.world).collect();
        let later = self.run_edits.partition_point(|(tick, _)| *tick <= now);
        self.run_edits.drain(later..).map(|(_, run_edit)| run_edit).collect()
    }

    /// Alters the last tick, whichever is shown.
    pub fn alter_last(&mut self, run_edit: RunEdit) {
        match self.now() == self.last {
            true => _ = self.apply_edit(run_edit),
            false => self.run_edits.push((self.last, run_edit)),
        }
    }

    /// Each param that the user has tuned, with its value after all edits.
    pub fn tuned_params(&mut self) -> BTreeMap<(String, String), Value> {
        let shown = self.run.snapshot();
        self.run.restore(self.snapshots.before(Tick(0)));
        let (world, mut names) = (&mut self.run.stage.world, Vec::new());
        for (_, run_edit) in &self.run_edits {
            _ = run_edit.apply(world);
            if let RunEdit::Tune(Edit::Param { brain, name, .. }) = run_edit {
                names.push((brain.to_string(), name.to_string()));
            }
        }
        let with_value = |(brain, name): (String, String)| {
            let value = world.brain(&brain)?.param(&name).ok()?;
            Some(((brain, name), value))
        };
        let params = names.into_iter().filter_map(with_value).collect();
        self.run.restore(&shown);
        params
    }

    /// Frees most of its memory. The next seek into the past takes longer.
    pub fn shrink(&mut self) {
        self.snapshots.cut_after(Tick(0));
    }

    fn restore_before(&mut self, tick: Tick) {
        self.run.restore(self.snapshots.before(tick));
        self.repeat_alterations();
    }

    fn repeat_alterations(&mut self) {
        let now = self.now();
        let due = &self.run_edits[self.run_edits.partition_point(|(tick, _)| *tick < now)..];
        for (_, run_edit) in due.iter().take_while(|(tick, _)| *tick == now) {
            // The user was told the first time.
            _ = run_edit.apply(&mut self.run.stage.world);
        }
    }

    /// Only an agent that has thought, or has died, can be doing something else.
    fn note_changes(&mut self) {
        let world = &self.run.stage.world;
        for (id, mind) in debug::thinkers(world).filter_map(|id| Some((id, world.mind(id).ok()?))) {
            self.activity_log.note(id, self.last, &ActivitySummary::of(mind));
        }
        if !everyone(world).eq(self.living.iter().copied()) {
            for id in self.living.drain(..).filter(|id| world.body(*id).is_none()) {
                if !self.activity_log.of(id).is_empty() {
                    self.activity_log.note(id, self.last, &ActivitySummary::default());
                }
            }
            self.living.extend(everyone(world));
        }
    }
}

fn everyone(world: &World) -> impl Iterator<Item = EntityId> {
    world.bodies().map(|body| body.id).chain(world.groups())
}
