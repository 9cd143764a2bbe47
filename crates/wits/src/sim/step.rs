//! What the step hands to every part.

use std::any::Any;

use super::pathing::{FlowKey, Refusal};
use super::{Schedule, Settings};
use crate::base::{EntityId, PAGE, Tick, TickRate, WorkerPool};
use crate::brain::{Env, Mind, Output, Reader};
use crate::scene::{Mobility, Scene};
use crate::sense::Perception;

/// The data that the game lends to its own nodes and functions.
pub(crate) type GameData<'a> = Option<&'a (dyn Any + Sync)>;

/// The tick that is running.
#[derive(Clone, Copy)]
pub(crate) struct Step<'a> {
    pub settings: &'a Settings,
    pub now: Tick,
    pub rate: TickRate,
    /// The ticks in this frame. Bodies move only between frames, so a frame is steered as one.
    pub ticks: u32,
    pub game: GameData<'a>,
    pub workers: &'a WorkerPool,
}

impl<'a> Step<'a> {
    #[inline]
    pub fn around(&self, scene: &'a Scene, perception: &'a Perception) -> Env<'a> {
        let floor_gap = self.settings.avoidance.floor_gap;
        Env { scene: Some(scene), perception, now: self.now, rate: self.rate, floor_gap }
    }

    #[inline]
    pub fn game(&self) -> Option<&'a dyn Any> {
        self.game.map(|game| game as &dyn Any)
    }

    /// Evaluates expressions of an agent's brain, such as its speed.
    #[inline]
    pub fn read<T>(
        &self,
        mind: &Mind,
        scene: &Scene,
        perception: &Perception,
        read: impl FnOnce(&Reader) -> T,
    ) -> T {
        mind.read(self.around(scene, perception), self.game(), read)
    }

    /// The first tick of this frame, once `now` is its last.
    pub fn first_tick(&self) -> Tick {
        Tick(self.now.0.saturating_sub((self.ticks - 1).into()))
    }

    /// The seconds for which the game will hold the velocities of this frame.
    #[inline]
    pub fn frame_seconds(&self) -> f32 {
        self.rate.step() * self.ticks as f32
    }
}

/// What most parts read, as one argument for their inner functions.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub step: &'a Step<'a>,
    pub scene: &'a Scene,
    pub schedule: &'a Schedule,
}

/// What the agents of one page send out during a parallel phase.
#[derive(Default)]
pub(crate) struct Outbox {
    pub output: Output,
    pub wanting_paths: Vec<EntityId>,
    /// The flow fields that were used or missed.
    pub flows: Vec<FlowKey>,
    pub refusals: Vec<Refusal>,
    /// What agents tell their groups, each with the tick on which it arrives.
    pub reports: Vec<(Tick, super::perception::Report)>,
}

/// An outbox for each page. They are read in page order, so threads never change the result.
#[derive(Default)]
pub(crate) struct Outboxes {
    pub pages: Vec<Outbox>,
    /// Scratch memory for reading a brain's rules.
    pub mobility: Mobility,
}

impl Outboxes {
    pub fn prepare(&mut self, entities: usize, is_tracing: bool) {
        self.pages.resize_with(entities.div_ceil(PAGE), Outbox::default);
        // A needless write would take the outbox from the cache of the thread that uses it.
        for outbox in self.pages.iter_mut().filter(|it| it.output.is_tracing != is_tracing) {
            outbox.output.is_tracing = is_tracing;
        }
    }

    #[inline]
    pub fn of(&mut self, index: usize) -> &mut Outbox {
        &mut self.pages[index / PAGE]
    }

    /// Empties one list of each outbox, in order.
    pub fn drain<'a, T: 'a>(
        &'a mut self,
        list: impl Fn(&mut Outbox) -> &mut Vec<T>,
    ) -> impl Iterator<Item = T> {
        self.pages.iter_mut().map(list).filter(|it| !it.is_empty()).flat_map(|it| it.drain(..))
    }

    /// Moves each page's output to the end of `output`.
    pub fn gather(&mut self, output: &mut Output) {
        self.pages.iter_mut().for_each(|outbox| output.append(&mut outbox.output));
    }
}
