//! The trait that every node implements, and the wrapper that starts, resumes and cancels a node.

use bytemuck::{CheckedBitPattern, NoUninit, Zeroable};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Context, Edit, Explanation};
use crate::base::pack::{pack, unpack};

/// How a behavior stands after it has run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It finished well.
    Success,
    /// It finished badly.
    Failure,
    /// It wants to be resumed.
    Running,
}

impl Status {
    /// The results that a file's `done` waits for.
    pub(crate) fn results(done: &str) -> &'static [Self] {
        match done {
            "success" => &[Self::Success],
            "failure" => &[Self::Failure],
            _ => &[Self::Success, Self::Failure],
        }
    }
}

impl From<bool> for Status {
    /// Success for true and failure for false.
    #[inline]
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

/// What a running node keeps in its agent's flat block: plain bytes with no padding, so that they
/// can be copied and hashed, and named fields, so that they can be saved.
///
/// `()`, the integers, [`Timer`](crate::node::Timer) and [`Hold`](crate::node::Hold) qualify. For
/// more than one of them, a `#[repr(C)]` struct derives `Clone`, `Copy`, `Serialize`,
/// `Deserialize`, and bytemuck's `NoUninit`, `CheckedBitPattern` and `Zeroable`.
pub trait NodeState:
    NoUninit + CheckedBitPattern + Zeroable + Serialize + DeserializeOwned
{
}

impl<T: NoUninit + CheckedBitPattern + Zeroable + Serialize + DeserializeOwned> NodeState for T {}

/// A node of a brain. One value serves all the agents on that brain, so it holds only settings.
///
/// Each start is followed by exactly one finish or one cancel. When a node finishes or is
/// cancelled, its running children are cancelled first and all that it holds is freed, with no
/// code in the node.
///
/// ```
/// use wits::node::{Behavior, Context, Shape};
/// use wits::{Brain, Mind, Output, Registry, Status, Tick};
///
/// /// Succeeds once it has thought so many times.
/// struct Count(u32);
///
/// impl Behavior for Count {
///     /// Each agent's own, which starts as zeros and is saved with the world.
///     type State = u32;
///
///     fn start(&self, thinks: &mut u32, context: &mut Context) -> Status {
///         self.resume(thinks, context)
///     }
///
///     fn resume(&self, thinks: &mut u32, _: &mut Context) -> Status {
///         *thinks += 1;
///         if *thinks < self.0 { Status::Running } else { Status::Success }
///     }
/// }
///
/// let mut registry = Registry::new();
/// registry.node("count", "Counts thinks.", Shape::Count, |spec, _| Count(spec.count().unwrap_or(0)));
/// let brain = Brain::parse("b.yaml", "{ wits: 1, brain: b, behavior: { count: 2 } }", &registry)?;
///
/// let (mut mind, mut output) = (Mind::new(&brain, 0), Output::default());
/// assert_eq!(mind.think(Tick(0), &mut output), Some(Status::Running));
/// assert_eq!(mind.think(Tick(1), &mut output), Some(Status::Success));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Behavior: Send + Sync + 'static {
    /// What one agent keeps while the node runs. It starts as all zeros.
    type State: NodeState;

    /// Whether running the node again can be skipped until something that it read through the
    /// [`Context`] changes, an event or an outcome arrives, or a deadline that it set passes.
    ///
    /// That holds for a node that changes its state only on such occasions, and that runs a
    /// finished child again only through [`Context::poll`]. Any other keeps its agent awake.
    const SLEEPS: bool = false;

    /// Whether the node can go on after its own settings were edited, on a reload or a load. Any
    /// other is restarted. So is this one if its branches, children, locals or storage changed,
    /// unless it has its own [`Behavior::adapt`].
    const ADAPTS: bool = false;

    /// Runs the node for the first time. By default the same as [`Behavior::resume`].
    #[inline]
    fn start(&self, state: &mut Self::State, context: &mut Context) -> Status {
        self.resume(state, context)
    }

    /// Runs the node again after it answered [`Status::Running`].
    fn resume(&self, state: &mut Self::State, context: &mut Context) -> Status;

    /// Tells the node that it will not be resumed. The children are already cancelled: do not run
    /// them.
    fn cancel(&self, _state: &Self::State, _context: &mut Context) {}

    /// Lets a running node react as a stun begins, with `stunned` as the only event. No node is
    /// resumed during a stun. If this one uses the event, the nodes below it are not offered it.
    fn on_stun(&self, _state: &mut Self::State, _context: &mut Context) {}

    /// Brings one agent up to date after the node, or something below it, was edited. Its locals
    /// have carried over by label, and its storage by order. `state` is none if it is not running.
    ///
    /// False restarts a running node, and resets the locals and storage of any other. It may be
    /// called on a copy of the agent first, and must not run children.
    fn adapt(&self, _state: Option<&mut Self::State>, edit: &mut Edit, _: &mut Context) -> bool {
        edit.has_same_layout() && (Self::ADAPTS || !edit.has_new_settings())
    }

    /// Which of the node's [branches](super::Compiler::branch) it is in, counted in the order that
    /// they were compiled.
    fn branch(&self, _state: &Self::State) -> Option<usize> {
        None
    }

    /// Says why the running node does what it does. It is called only when someone asks, and on a
    /// copy of the agent, so nothing that it does through the context lasts.
    fn explain(&self, _state: &Self::State, _context: &mut Context, _out: &mut Explanation) {}
}

/// A leaf that ends as it starts. The function says whether it succeeded.
pub(crate) struct Instant<F>(pub F);

impl<F: Fn(&mut Context) -> bool + Send + Sync + 'static> Behavior for Instant<F> {
    type State = ();
    const SLEEPS: bool = true;

    #[inline]
    fn resume(&self, _: &mut (), context: &mut Context) -> Status {
        self.0(context).into()
    }
}

/// A compiled node, as its parent holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Child(pub(crate) u32);

/// A behavior in its place. Nodes are numbered children first, so a node's descendants are the
/// range just before it, and going up through a range cancels every child before its parent.
pub(crate) struct CompiledNode {
    pub behavior: Box<dyn DynBehavior>,
    pub index: u32,
    pub first_descendant: u32,
    /// Where its state lies among the agent's state bytes.
    pub offset: u32,
    pub size: u32,
    /// The running bits of this node and of the descendants that lie in the same word.
    pub subtree: u64,
    /// Some descendant's running bit is in an earlier word.
    pub spans_words: bool,
}

pub(crate) trait DynBehavior: Send + Sync {
    fn run(&self, node: &CompiledNode, context: &mut Context) -> Status;
    fn cancel(&self, node: &CompiledNode, context: &mut Context);
    fn on_stun(&self, node: &CompiledNode, context: &mut Context);
    fn branch(&self, node: &CompiledNode, states: &[u8]) -> Option<usize>;
    fn explain(&self, node: &CompiledNode, context: &mut Context, out: &mut Explanation);
    fn adapt(
        &self,
        node: &CompiledNode,
        is_running: bool,
        edit: &mut Edit,
        context: &mut Context,
    ) -> bool;
    fn save(&self, node: &CompiledNode, states: &[u8]) -> Result<Vec<u8>, String>;
    /// Says whether `saved` is a state of this node.
    fn load(&self, node: &CompiledNode, saved: &[u8], states: &mut [u8]) -> bool;
}

impl CompiledNode {
    /// Its state has no place yet.
    pub fn new<B: Behavior>(behavior: B, first_descendant: u32, index: u32) -> Self {
        let spans_words = first_descendant / 64 != index / 64;
        let first_bit = if spans_words { 0 } else { first_descendant % 64 };
        Self {
            behavior: Box::new(behavior),
            index,
            first_descendant,
            offset: 0,
            size: size_of::<B::State>() as u32,
            subtree: u64::MAX >> (63 - index % 64) & u64::MAX << first_bit,
            spans_words,
        }
    }

    pub fn bytes<'a>(&self, states: &'a [u8]) -> &'a [u8] {
        &states[self.offset as usize..][..self.size as usize]
    }

    /// A parent that runs two children which share space garbles their states. That gives zeros.
    #[inline]
    fn read<S: NodeState>(&self, states: &[u8]) -> S {
        if size_of::<S>() == 0 {
            return S::zeroed();
        }
        let bytes = &states[self.offset as usize..][..size_of::<S>()];
        bytemuck::checked::try_pod_read_unaligned(bytes).unwrap_or_else(|_| S::zeroed())
    }

    #[inline]
    fn write<S: NodeState>(&self, state: &S, states: &mut [u8]) {
        if size_of::<S>() > 0 {
            states[self.offset as usize..][..size_of::<S>()]
                .copy_from_slice(bytemuck::bytes_of(state));
        }
    }
}

impl<B: Behavior> DynBehavior for B {
    fn run(&self, node: &CompiledNode, context: &mut Context) -> Status {
        let was_running = context.has_started(node.index);
        let parent = std::mem::replace(&mut context.node, node.index);
        if !B::SLEEPS {
            context.stay_awake();
        }
        let mut state: B::State =
            if was_running { node.read(context.states) } else { Zeroable::zeroed() };
        let status = if was_running {
            self.resume(&mut state, context)
        } else {
            #[cfg(feature = "inspect")]
            if context.notes_starts() {
                context.note_start(None);
            }
            self.start(&mut state, context)
        };
        if status == Status::Running {
            node.write(&state, context.states);
            context.mark_running(node.index);
            context.node = parent;
            return status;
        }
        context.node = parent;
        context.finish(node, status)
    }

    fn cancel(&self, node: &CompiledNode, context: &mut Context) {
        Behavior::cancel(self, &node.read(context.states), context);
    }

    fn on_stun(&self, node: &CompiledNode, context: &mut Context) {
        let mut state: B::State = node.read(context.states);
        context.node = node.index;
        Behavior::on_stun(self, &mut state, context);
        node.write(&state, context.states);
    }

    fn adapt(
        &self,
        node: &CompiledNode,
        is_running: bool,
        edit: &mut Edit,
        context: &mut Context,
    ) -> bool {
        let mut state: Option<B::State> = is_running.then(|| node.read(context.states));
        context.node = node.index;
        let goes_on = Behavior::adapt(self, state.as_mut(), edit, context);
        state.into_iter().for_each(|state| node.write(&state, context.states));
        goes_on
    }

    fn save(&self, node: &CompiledNode, states: &[u8]) -> Result<Vec<u8>, String> {
        pack(&node.read::<B::State>(states))
    }

    fn load(&self, node: &CompiledNode, saved: &[u8], states: &mut [u8]) -> bool {
        unpack::<B::State>(saved).map(|state| node.write(&state, states)).is_ok()
    }

    fn branch(&self, node: &CompiledNode, states: &[u8]) -> Option<usize> {
        Behavior::branch(self, &node.read(states))
    }

    fn explain(&self, node: &CompiledNode, context: &mut Context, out: &mut Explanation) {
        Behavior::explain(self, &node.read(context.states), context, out);
    }
}
