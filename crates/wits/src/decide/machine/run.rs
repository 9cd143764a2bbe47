//! Runs a `machine`.

use bytemuck::{CheckedBitPattern, NoUninit, Zeroable};
use serde::{Deserialize, Serialize};

use super::{Goal, Machine, Pick, State, Tag, Transition};
use crate::base::Tick;
use crate::brain::{Behavior, Context, Edit, Explanation, Status};

/// How many more transitions than it has states a machine may take in one tick.
const SPARE_TRANSITIONS: usize = 16;

#[derive(Clone, Copy, NoUninit, CheckedBitPattern, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub(super) struct Current {
    pub state: u32,
    pub body: Progress,
    /// On the agent's own clock.
    pub entered: Tick,
}

#[derive(Clone, Copy, PartialEq, NoUninit, CheckedBitPattern, Zeroable, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[repr(u32)]
pub(super) enum Progress {
    Running = 0,
    Succeeded = 1,
    Failed = 2,
}

/// A transition that fires, and the state that it leads to.
pub(super) type Fired<'a> = (&'a Transition, usize);

impl Progress {
    fn status(self) -> Status {
        match self {
            Self::Running => Status::Running,
            Self::Succeeded => Status::Success,
            Self::Failed => Status::Failure,
        }
    }
}

impl Behavior for Machine {
    type State = Current;
    const SLEEPS: bool = true;

    fn start(&self, current: &mut Current, context: &mut Context) -> Status {
        let first = match self.start {
            Goal::State(state) => self.take_turn_of(state, context),
            Goal::Tag(tag) => {
                self.pick(&self.tags[tag], None, context).unwrap_or(self.tags[tag].states[0])
            }
        };
        self.enter(first, current, context);
        self.settle(current, context, false)
    }

    fn resume(&self, current: &mut Current, context: &mut Context) -> Status {
        let has_moved = self.follow_transition(current, context);
        self.settle(current, context, !has_moved)
    }

    fn on_stun(&self, current: &mut Current, context: &mut Context) {
        let all = self.transitions.iter().chain(&self.state(current).transitions);
        let mut on_events = all.filter(|transition| transition.event.is_some());
        if let Some(fired) = on_events.find_map(|it| self.fire(it, current, context)) {
            self.take(fired, current, context);
            self.run_body(current, context);
        }
    }

    fn cancel(&self, current: &Current, context: &mut Context) {
        exit(self.state(current), context);
    }

    fn branch(&self, current: &Current) -> Option<usize> {
        Some(current.state as usize)
    }

    fn explain(&self, current: &Current, context: &mut Context, out: &mut Explanation) {
        self.describe_ways_out(current, context, out);
    }

    fn adapt(&self, current: Option<&mut Current>, edit: &mut Edit, context: &mut Context) -> bool {
        self.follow_edit(current, edit, context)
    }
}

impl Machine {
    pub(super) fn state(&self, current: &Current) -> &State {
        &self.states[(current.state as usize).min(self.states.len() - 1)]
    }

    /// Runs the current state's body and follows transitions until none fires. A state always gets
    /// one run of its body before it can be left.
    fn settle(&self, current: &mut Current, context: &mut Context, mut is_checked: bool) -> Status {
        for taken in 0.. {
            let (state, before) = (self.state(current), (context.side_effects(), current.body));
            self.run_body(current, context);
            if let Some(result) = state.end.filter(|_| current.body != Progress::Running) {
                exit(state, context);
                return result;
            }
            if is_checked && (context.side_effects(), current.body) == before {
                break;
            }
            if taken >= self.states.len() + SPARE_TRANSITIONS || !context.take_turn() {
                context.warn(
                    &state.name,
                    "states bounce: the limit on transitions in one tick was reached",
                );
                context.stay_awake();
                break;
            }
            if !self.follow_transition(current, context) {
                break;
            }
            is_checked = false;
        }
        Status::Running
    }

    fn run_body(&self, current: &mut Current, context: &mut Context) {
        let state = self.state(current);
        if current.body == Progress::Running {
            current.body = match state.body.map_or(Status::Success, |body| context.run(body)) {
                Status::Running => Progress::Running,
                Status::Success => Progress::Succeeded,
                Status::Failure => Progress::Failed,
            };
        }
    }

    fn follow_transition(&self, current: &mut Current, context: &mut Context) -> bool {
        let state = self.state(current);
        for transition in self.transitions.iter().chain(&state.transitions) {
            // This cannot wait for the transition's other triggers: the duration may have grown by then.
            if let Some(latch) = transition.latch.filter(|_| transition.is_time(current, context)) {
                context.set(&latch, true);
            }
        }
        let fired = self.shared_transition(current, context);
        let fired = fired
            .or_else(|| state.transitions.iter().find_map(|it| self.fire(it, current, context)));
        fired.map(|fired| self.take(fired, current, context)).is_some()
    }

    fn take(&self, (transition, next): Fired, current: &mut Current, context: &mut Context) {
        let state = self.state(current);
        context.remark(|context, out| self.describe_move(state, (transition, next), context, out));
        if let Some(body) = state.body {
            context.cancel(body);
        }
        exit(state, context);
        context.assign(&transition.set);
        self.enter(next, current, context);
    }

    /// The first of the machine's own transitions that fires, and the state that it leads to.
    ///
    /// A condition that leads to the current state and holds keeps the machine from the conditions
    /// after it: it would only pull the machine straight back.
    fn shared_transition(&self, current: &Current, context: &mut Context) -> Option<Fired<'_>> {
        let mut is_held = false;
        self.transitions.iter().find_map(|transition| {
            if self.would_reenter(transition, current) {
                is_held = is_held || self.is_ready(transition, current, context);
                return None;
            }
            let is_final =
                matches!(transition.to, Goal::State(state) if self.states[state].end.is_some());
            if is_held && transition.event.is_none() && !is_final {
                return None;
            }
            self.fire(transition, current, context)
        })
    }

    /// A condition that holds goes on holding, so from the machine's own list it would fire for ever.
    pub(super) fn would_reenter(&self, transition: &Transition, current: &Current) -> bool {
        let state = current.state as usize;
        let is_here = match transition.to {
            Goal::State(goal) => goal == state,
            Goal::Tag(tag) => self.tags[tag].states.contains(&state),
        };
        is_here && transition.when.is_some() && transition.event.is_none()
    }

    /// Whether all of a transition's triggers hold. The transition's event, if any, is left open.
    fn is_ready(&self, transition: &Transition, current: &Current, context: &mut Context) -> bool {
        let is_done =
            transition.done.is_none_or(|results| results.contains(&current.body.status()));
        is_done
            && transition.is_time(current, context)
            && context.meets(transition.event, transition.when.as_ref())
    }

    /// None unless the transition fires. Its event is then used up.
    fn fire<'a>(
        &self,
        transition: &'a Transition,
        current: &Current,
        context: &mut Context,
    ) -> Option<Fired<'a>> {
        let next = match transition.to {
            _ if !self.is_ready(transition, current, context) => return None,
            Goal::State(state) if self.is_cooling(state, Some(current), context) => return None,
            Goal::State(state) => state,
            Goal::Tag(tag) => self.pick(&self.tags[tag], Some(current), context)?,
        };
        if transition.event.is_some() {
            context.events().consume();
        }
        Some((transition, next))
    }

    /// Makes a tag that picks in turn go on from a state that the machine starts in.
    fn take_turn_of(&self, state: usize, context: &mut Context) -> usize {
        for tag in &self.tags {
            if let (Pick::InTurn(turn), Ok(place)) = (&tag.pick, tag.states.binary_search(&state)) {
                context.set(turn, place as u32 + 1);
            }
        }
        state
    }

    /// Whether a state's cooldown keeps the machine out of it. Leaving the current state would start
    /// its cooldown.
    fn is_cooling(&self, state: usize, current: Option<&Current>, context: &Context) -> bool {
        self.states[state].cooldown.as_ref().is_some_and(|cooldown| {
            current.is_some_and(|current| current.state as usize == state)
                || cooldown.ready_at(context).is_some()
        })
    }

    fn pick(&self, tag: &Tag, current: Option<&Current>, context: &mut Context) -> Option<usize> {
        let is_open = |state: usize, context: &Context| {
            !self.is_cooling(state, current, context)
                && self.states[state].when.as_ref().is_none_or(|when| context.truth(when))
        };
        match &tag.pick {
            Pick::First => tag.states.iter().copied().find(|state| is_open(*state, context)),
            Pick::InTurn(turn) => {
                let first =
                    context.get(turn).number().unwrap_or_default() as usize % tag.states.len();
                let mut places = (first..tag.states.len()).chain(0..first);
                let place = places.find(|place| is_open(tag.states[*place], context))?;
                context.set(turn, place as u32 + 1);
                Some(tag.states[place])
            }
            Pick::Random => context.draw_weighted(tag.states.iter().copied(), |state, context| {
                match &self.states[state].weight {
                    _ if !is_open(state, context) => 0.0,
                    Some(weight) => context.number(weight),
                    None => 1.0,
                }
            }),
        }
    }

    pub(super) fn enter(&self, index: usize, current: &mut Current, context: &mut Context) {
        *current =
            Current { state: index as u32, entered: context.clock(), body: Progress::Running };
        let state = &self.states[index];
        let transitions = self.transitions.iter().chain(&state.transitions);
        transitions.flat_map(|it| &it.latch).for_each(|latch| context.set(latch, false));
        state.params.apply(true, context);
        context.trace("enter", &state.name);
        state.cues.iter().for_each(|cue| context.cue(*cue));
    }
}

impl Transition {
    pub(super) fn is_latched(&self, context: &Context) -> bool {
        self.latch.is_some_and(|latch| context.get(&latch) == true.into())
    }

    /// Whether the transition's `after` time has passed. True if no time is given.
    fn is_time(&self, current: &Current, context: &Context) -> bool {
        self.after.as_ref().is_none_or(|after| {
            self.is_latched(context)
                || context
                    .has_passed(current.entered, context.tick_rate().ticks(context.number(after)))
        })
    }
}

fn exit(state: &State, context: &mut Context) {
    context.assign(&state.on_exit);
    state.cooldown.iter().for_each(|cooldown| cooldown.begin(context));
    state.params.apply(false, context);
    context.trace("exit", &state.name);
}
