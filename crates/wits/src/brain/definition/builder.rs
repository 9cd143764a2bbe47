//! Writes in Rust the same definition that a brain file holds.

use super::Spec;

/// Builds a brain in Rust. Each method adds what the file key of the same name would, and
/// expressions are text, checked by [`BrainBuilder::build`].
///
/// ```
/// use wits::build::{BrainBuilder, MachineBuilder, Node, StateBuilder, TransitionBuilder};
///
/// let patrol = StateBuilder::new(Node::repeat(Node::sequence([Node::action("shout"), Node::wait("2s")])))
///     .transition(TransitionBuilder::to("hide").when("alarm"));
/// let machine = MachineBuilder::new("patrol").state("patrol", patrol).state("hide", StateBuilder::idle());
/// let brain = BrainBuilder::new("guard", machine)
///     .memory("alarm", false)
///     .action("shout", [])
///     .build(&wits::Registry::new())?;
/// assert_eq!(brain.name(), "guard");
/// # Ok::<(), wits::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct BrainBuilder(pub(crate) Spec);

impl BrainBuilder {
    /// A brain with this name and root.
    pub fn new(name: &str, behavior: impl Into<Node>) -> Self {
        Self(Spec::map().with("wits", 1).with("brain", name).with("behavior", behavior.into()))
    }

    /// Adds `name: value` to any map at the top of a brain file, such as `senses` or `body`.
    pub fn declare(mut self, section: &str, name: &str, value: impl Into<Spec>) -> Self {
        self.0.entry(section).entries_mut().push((name.into(), value.into()));
        self
    }

    /// A value that all agents on the brain share.
    pub fn param(self, name: &str, value: impl Into<Spec>) -> Self {
        self.declare("params", name, value)
    }

    /// A value that the designer sets for each agent.
    pub fn stat(self, name: &str, value: impl Into<Spec>) -> Self {
        self.declare("stats", name, value)
    }

    /// A memory key, with its first value or its type.
    pub fn memory(self, name: &str, value: impl Into<Spec>) -> Self {
        self.declare("memory", name, value)
    }

    /// A key that the agent shares with its group, with its first value or its type.
    pub fn shared(self, name: &str, value: impl Into<Spec>) -> Self {
        self.declare("shared", name, value)
    }

    /// A named expression.
    pub fn derived(self, name: &str, expression: &str) -> Self {
        self.declare("derived", name, expression)
    }

    /// An action that the game carries out, with each argument's name and type.
    pub fn action<const N: usize>(self, name: &str, takes: [(&str, &str); N]) -> Self {
        self.declare("actions", name, pairs(takes))
    }

    /// An event that the brain can receive, with each argument's name and type.
    pub fn event<const N: usize>(self, name: &str, takes: [(&str, &str); N]) -> Self {
        self.declare("events", name, pairs(takes))
    }

    /// A behavior for [`Node::reuse`], with each argument's name and type.
    pub fn behavior<const N: usize>(
        self,
        name: &str,
        takes: [(&str, &str); N],
        body: impl Into<Node>,
    ) -> Self {
        self.declare(
            "behaviors",
            name,
            Spec::map().with("takes", pairs(takes)).with("do", body.into()),
        )
    }

    /// Lets others read a key.
    pub fn show(mut self, key: &str) -> Self {
        self.0.entry("shows").push(key.into());
        self
    }
}

fn pairs<const N: usize>(pairs: [(&str, &str); N]) -> Spec {
    pairs.into_iter().fold(Spec::map(), |map, (key, value)| map.with(key, value))
}

/// A behavior in a [`BrainBuilder`].
#[derive(Clone, Debug)]
pub struct Node(Spec);

macro_rules! composites {
    ($($kind:ident),*) => {$(
        #[doc = concat!("A `", stringify!($kind), "` of children.")]
        pub fn $kind(children: impl IntoIterator<Item = Node>) -> Self {
            Self::new(stringify!($kind), Spec::list(children))
        }
    )*};
}

macro_rules! decorators {
    ($($method:ident($($argument:ident: $type:ty => $key:literal)?) => $kind:literal: $about:literal;)*) => {$(
        #[doc = $about]
        pub fn $method($($argument: $type,)? child: impl Into<Node>) -> Self {
            Self::new($kind, Spec::map()$(.with($key, $argument))?.with("do", child.into()))
        }
    )*};
}

impl Node {
    /// A node of any registered kind, with what a file would put under that key.
    pub fn new(kind: &str, settings: impl Into<Spec>) -> Self {
        Self(Spec::map().with(kind, settings))
    }

    /// The same node with a name, for paths and pictures.
    pub fn named(self, name: &str) -> Self {
        Self(self.0.with("name", name))
    }

    composites!(sequence, selector, reactive_sequence, reactive_selector, race);

    decorators! {
        repeat() => "repeat": "Runs the child until it fails.";
        repeat_times(times: u32 => "times") => "repeat": "Runs the child this often, unless it fails.";
        retry() => "retry": "Runs the child until it succeeds.";
        retry_times(times: u32 => "times") => "retry": "Runs the child until it succeeds, at most this often.";
        timeout(after: &str => "after") => "timeout": "Fails when the child is late.";
        cooldown(duration: &str => "for") => "cooldown": "Fails until the time has passed since the child ended.";
        run_while(condition: &str => "condition") => "while": "A `while`: runs the child as long as the condition holds.";
    }

    /// Runs all children at once, until this many have succeeded or failed.
    pub fn parallel(succeed: u32, fail: u32, children: impl IntoIterator<Item = Node>) -> Self {
        Self::new(
            "parallel",
            Spec::map()
                .with("succeed", succeed)
                .with("fail", fail)
                .with("children", Spec::list(children)),
        )
    }

    /// Swaps the child's success and failure.
    pub fn invert(child: impl Into<Node>) -> Self {
        Self::new("invert", child.into())
    }

    /// Succeeds however the child finishes.
    pub fn always_succeed(child: impl Into<Node>) -> Self {
        Self::new("always_succeed", child.into())
    }

    /// Fails however the child finishes.
    pub fn always_fail(child: impl Into<Node>) -> Self {
        Self::new("always_fail", child.into())
    }

    /// Succeeds if the expression holds.
    pub fn condition(expression: &str) -> Self {
        Self::new("condition", expression)
    }

    /// Writes a memory key.
    pub fn set(key: &str, expression: &str) -> Self {
        Self::new("set", pairs([(key, expression)]))
    }

    /// Succeeds after a time.
    pub fn wait(duration: &str) -> Self {
        Self::new("wait", duration)
    }

    /// Asks the game to carry out an action that takes no arguments.
    pub fn action(name: &str) -> Self {
        Self::new("action", name)
    }

    /// Asks the game to carry out an action, with an expression for each argument.
    pub fn action_with<const N: usize>(name: &str, with: [(&str, &str); N]) -> Self {
        Self::new("action", Spec::map().with("name", name).with("with", pairs(with)))
    }

    /// A `use` of a named behavior, with an expression for each argument.
    pub fn reuse<const N: usize>(behavior: &str, with: [(&str, &str); N]) -> Self {
        Self::new("use", Spec::map().with("behavior", behavior).with("with", pairs(with)))
    }
}

impl From<Node> for Spec {
    fn from(node: Node) -> Self {
        node.0
    }
}

/// A `machine` node in a [`BrainBuilder`].
#[derive(Clone, Debug)]
pub struct MachineBuilder(Spec);

impl MachineBuilder {
    /// A machine that starts in this state or tag.
    pub fn new(start: &str) -> Self {
        Self(Spec::map().with("start", start))
    }

    /// Adds a state.
    pub fn state(mut self, name: &str, state: StateBuilder) -> Self {
        self.0.entry("states").entries_mut().push((name.into(), state.0));
        self
    }

    /// Adds a transition that applies in every state.
    pub fn transition(mut self, transition: TransitionBuilder) -> Self {
        self.0.entry("transitions").push(transition.0);
        self
    }

    /// Adds any other key of a machine, such as `tags`.
    pub fn with(self, key: &str, value: impl Into<Spec>) -> Self {
        Self(self.0.with(key, value))
    }
}

impl From<MachineBuilder> for Node {
    fn from(machine: MachineBuilder) -> Self {
        Self::new("machine", machine.0)
    }
}

/// A state of a [`MachineBuilder`].
#[derive(Clone, Debug)]
pub struct StateBuilder(Spec);

impl StateBuilder {
    /// A state that runs a behavior.
    pub fn new(behavior: impl Into<Node>) -> Self {
        Self::idle().with("do", behavior.into())
    }

    /// A state that does nothing.
    pub fn idle() -> Self {
        Self(Spec::map())
    }

    /// Adds a way out. The first added wins.
    pub fn transition(mut self, transition: TransitionBuilder) -> Self {
        self.0.entry("transitions").push(transition.0);
        self
    }

    /// Adds any other key of a state, such as `tag`, `cue`, `params` or `end`.
    pub fn with(self, key: &str, value: impl Into<Spec>) -> Self {
        Self(self.0.with(key, value))
    }
}

/// A transition of a [`MachineBuilder`]. All that it is given must hold.
#[derive(Clone, Debug)]
pub struct TransitionBuilder(Spec);

impl TransitionBuilder {
    /// A transition to a state or a tag.
    pub fn to(target: &str) -> Self {
        Self(Spec::map().with("to", target))
    }

    /// Only when the expression holds.
    pub fn when(self, expression: &str) -> Self {
        Self(self.0.with("when", expression))
    }

    /// Only on an event.
    pub fn event(self, name: &str) -> Self {
        Self(self.0.with("event", name))
    }

    /// Only after this long in the state.
    pub fn after(self, duration: &str) -> Self {
        Self(self.0.with("after", duration))
    }

    /// Only once the state's behavior has finished with `success`, `failure` or `any`.
    pub fn done(self, result: &str) -> Self {
        Self(self.0.with("done", result))
    }

    /// Writes a memory key on the way.
    pub fn set(mut self, key: &str, expression: &str) -> Self {
        self.0.entry("set").entries_mut().push((key.into(), expression.into()));
        self
    }
}
