//! The world's data. Its fields are private to this file, so [`World::apply`] is the only way to
//! change what happens.

use std::any::Any;

use super::step::Stepper;
use super::{Command, Diagnostics, Observer};
use crate::brain::{Error, Linter};
use crate::sim::{Settings, Sim};

/// All the characters of a game. The game tells it what happened, steps it, and reads back what
/// each character wants to do.
///
/// ```
/// use wits::{Brain, Registry, Settings, Spawn, Vec3, World};
///
/// let file = "
/// wits: 1
/// brain: courier
/// actions: { knock: {} }
/// behavior:
///   sequence: [ { move_to: [6, 0] }, { action: knock } ]
/// ";
/// let brain = Brain::parse("courier.yaml", file, &Registry::new())?;
/// let mut world = World::new(Settings::default());
/// let courier = world.spawn(Spawn::agent(&brain))?;
/// let mut position = Vec3::ZERO;
/// while world.output().requests().next().is_none() {
///     world.step();
///     let steering = world.steering_of(courier)?;
///     position += steering.velocity * world.tick_rate().step();
///     world.set_pose(courier, position, steering.facing)?;
/// }
/// assert!(position.distance(Vec3::new(6.0, 0.0, 0.0)) < 0.1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct World {
    sim: Sim,
    stepper: Stepper,
    /// What the game has switched on. Observers may need more.
    diagnostics: Diagnostics,
    observers: Vec<Box<dyn Observer>>,
}

impl World {
    /// An empty world on open ground.
    pub fn new(settings: Settings) -> Self {
        let mut sim = Sim { settings, ..Sim::default() };
        sim.scene.claims.avoidance = sim.settings.avoidance;
        Self {
            stepper: Stepper::new(sim.settings.threads),
            sim,
            diagnostics: Diagnostics::default(),
            observers: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn sim(&self) -> &Sim {
        &self.sim
    }

    #[inline]
    pub(super) fn stepper(&self) -> &Stepper {
        &self.stepper
    }

    pub(super) fn linter(&mut self) -> (&mut Linter, &Sim) {
        (&mut self.stepper.linter, &self.sim)
    }

    /// Changes the world. A refused command changes no state.
    #[inline(never)]
    pub(crate) fn apply(&mut self, command: Command) -> Result<bool, Error> {
        if self.observers.is_empty() {
            return command.execute(&mut self.sim, &mut self.stepper);
        }
        self.each_observer(|observer, world| observer.before(world, &command));
        let Command::Step { game, .. } = command else {
            return command.execute(&mut self.sim, &mut self.stepper);
        };
        self.update_diagnostics();
        let before = self.tick();
        let result = command.execute(&mut self.sim, &mut self.stepper);
        let ticks = self.tick().since(before) as u32;
        self.each_observer(|observer, world| observer.after_step(world, ticks, game));
        if !self.diagnostics.tracing {
            self.stepper.output.trace.clear();
        }
        self.each_observer(|observer, world| observer.between_steps(world, ticks, game));
        result
    }

    /// The same for a call that a game makes for every entity. Inlining leaves only its own arm.
    #[inline(always)]
    pub(super) fn apply_inline(&mut self, command: Command) -> Result<bool, Error> {
        match self.observers.is_empty() {
            true => command.execute(&mut self.sim, &mut self.stepper),
            false => self.apply(command),
        }
    }

    /// Takes each observer out while it runs, so that only the others see its own commands.
    fn each_observer(&mut self, mut visit: impl FnMut(&mut dyn Observer, &mut Self)) {
        for at in 0..self.observers.len() {
            let mut observer = self.observers.remove(at);
            visit(&mut *observer, self);
            self.observers.insert(at, observer);
        }
    }

    pub(crate) fn observer<T: Observer>(&self) -> Option<&T> {
        self.observers.iter().find_map(|it| (&**it as &dyn Any).downcast_ref())
    }

    pub(crate) fn attach(&mut self, observer: impl Observer) {
        self.observers.push(Box::new(observer));
        self.update_diagnostics();
    }

    pub(crate) fn detach<T: Observer>(&mut self) -> Option<Box<T>> {
        let at = self.observers.iter().position(|it| (&**it as &dyn Any).is::<T>())?;
        let observer: Box<dyn Any> = self.observers.remove(at);
        if !self.diagnostics.tracing {
            self.sim.minds.pending.trace.clear();
        }
        self.update_diagnostics();
        self.sim.minds.set_all_explaining(self.stepper.diagnostics.explaining);
        observer.downcast().ok()
    }

    pub(super) fn switch(&mut self, change: impl FnOnce(&mut Diagnostics)) {
        change(&mut self.diagnostics);
        self.update_diagnostics();
    }

    /// Makes one agent keep notes for `why`, or stop if explaining is off for the world.
    #[cfg(feature = "inspect")]
    pub(crate) fn explain_agent(&mut self, index: usize, is_on: bool) {
        self.sim.minds.set_explaining(index, is_on || self.stepper.diagnostics.explaining);
    }

    fn update_diagnostics(&mut self) {
        let all = self.observers.iter().fold(self.diagnostics, |all, it| all.or(it.needs()));
        if std::mem::replace(&mut self.stepper.diagnostics, all).explaining != all.explaining {
            self.sim.minds.set_all_explaining(all.explaining);
        }
        self.sim.minds.pending.is_tracing = all.tracing;
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("World")
            .field("tick", &self.tick())
            .field("entities", &self.bodies().count())
            .finish()
    }
}
