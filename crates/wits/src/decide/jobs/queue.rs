//! One agent's list of jobs, in two flat vectors so that it stops allocating.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::base::reusable;
use crate::brain::{Hold, Value, make_room};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Job {
    kind: u32,
    pub priority: f32,
    /// Held only by the current job and its errands.
    pub claim: Hold,
    /// Errands run for its needs since it last started or resumed.
    pub errands_run: u16,
    arg_count: u16,
}

impl Job {
    pub fn kind(&self) -> usize {
        self.kind as usize
    }
}

reusable! {
    /// In order: the errands, each serving the next entry; the current job; the waiting jobs.
    #[derive(Default, Serialize, Deserialize)]
    #[serde(try_from = "Unchecked")]
    pub(super) struct Queue {
        pub jobs: Vec<Job>,
        args: Vec<Value>,
        /// How many errands there are, which is also the place of the current job.
        pub errands: usize,
    }
}

/// A queue as a save has it.
#[derive(Deserialize)]
struct Unchecked {
    jobs: Vec<Job>,
    args: Vec<Value>,
    errands: usize,
}

impl TryFrom<Unchecked> for Queue {
    type Error = &'static str;

    fn try_from(Unchecked { jobs, args, errands }: Unchecked) -> Result<Self, Self::Error> {
        let arg_count: u64 = jobs.iter().map(|job| u64::from(job.arg_count)).sum();
        let is_sound = arg_count == args.len() as u64 && errands < jobs.len().max(1);
        is_sound.then_some(Self { jobs, args, errands }).ok_or("its counts do not match its jobs")
    }
}

impl Queue {
    pub fn clear(&mut self) {
        self.jobs.clear();
        self.args.clear();
        self.errands = 0;
    }

    /// The errands and the current job.
    pub fn under_way(&self) -> &[Job] {
        self.jobs.get(..=self.errands).unwrap_or_default()
    }

    /// The place of the newest job. The queue must not be empty.
    pub fn last(&self) -> usize {
        self.jobs.len() - 1
    }

    fn span(&self, at: usize) -> Range<usize> {
        let start: usize = self.jobs[..at].iter().map(|job| job.arg_count as usize).sum();
        start..start + self.jobs[at].arg_count as usize
    }

    pub fn args(&self, at: usize) -> &[Value] {
        &self.args[self.span(at)]
    }

    pub fn args_mut(&mut self, at: usize) -> &mut [Value] {
        let span = self.span(at);
        &mut self.args[span]
    }

    pub fn push(&mut self, kind: usize, priority: f32, args: impl ExactSizeIterator<Item = Value>) {
        let (kind, arg_count) = (kind as u32, args.len() as u16);
        make_room(&mut self.args, args.len());
        make_room(&mut self.jobs, 1);
        self.args.extend(args);
        self.jobs.push(Job { kind, priority, claim: Hold::default(), errands_run: 0, arg_count });
    }

    pub fn remove(&mut self, at: usize) -> Job {
        self.args.drain(self.span(at));
        self.jobs.remove(at)
    }

    /// Brings the last job forward to a place.
    pub fn move_last_to(&mut self, place: usize) {
        let (start, count) = (self.span(place).start, self.span(self.last()).len());
        self.args[start..].rotate_right(count);
        self.jobs[place..].rotate_right(1);
    }

    /// The first job among these places with the same kind and arguments as the last one.
    pub fn twin_of_last(&self, mut places: Range<usize>) -> Option<usize> {
        let (kind, args) = (self.jobs[self.last()].kind, self.args(self.last()));
        places.find(|at| self.jobs[*at].kind == kind && self.args(*at) == args)
    }
}
