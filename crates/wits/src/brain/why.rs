//! All the reasons for what one agent does at one tick, as data and as text.

use std::fmt;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::explanation::{joined, printable, rounded, text};
use super::{Detail, Explanation, States, Value, facts};
use crate::base::{EntityId, Tick, TickRate};
use crate::sense::Relation;

/// The text names this many contacts, and counts the rest.
const MOST_CONTACTS: usize = 10;
/// Deeper nodes are indented no further.
const MOST_INDENT: u32 = 40;

/// What an agent is doing and why, from [`World::why`](crate::World::why) or a
/// [`Recording`](crate::record::Recording). Printing it gives short plain text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Why {
    /// Who.
    pub agent: EntityId,
    /// The entity's label, or its id if it has no label.
    pub name: String,
    /// Its brain's name.
    pub brain: String,
    /// The tick that had just run.
    pub tick: Tick,
    /// Ticks in a second.
    pub tick_rate: TickRate,
    /// The first tick on which it acts again, if it is stunned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stunned_until: Option<Tick>,
    /// Whether the agent thinks at every chance, as it does while watching a position.
    pub is_awake: bool,
    /// The latest news that it thought about. None unless explaining is on.
    pub woke: Option<Waking>,
    /// The nodes that run, each before its children.
    pub active: Vec<ActiveNode>,
    /// How the root ended, when nothing runs. None unless explaining is on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended: Option<Explanation>,
    /// The group that it is and the one that it is in, each with its members and its shared keys.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<Explanation>,
    /// The last choice of each of its latest `pick` nodes. Empty unless explaining is on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub picks: Vec<Explanation>,
    /// What it sees, and then what it remembers.
    pub sensed: Vec<Sensed>,
    /// Its memory keys.
    #[serde(with = "facts")]
    pub memory: Vec<(String, Detail)>,
    /// Its stats.
    #[serde(with = "facts")]
    pub stats: Vec<(String, Detail)>,
}

/// What made an agent think.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Waking {
    /// When.
    pub tick: Tick,
    /// The first word of each label is its kind: `start`, `key`, `param`, `event`, `outcome`,
    /// `deadline`, `drift`, `clock`, `senses`, `entity`, `group` or `stun`.
    pub causes: Vec<Explanation>,
}

/// A node that runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ActiveNode {
    /// How many nodes lie above it.
    pub depth: u32,
    /// Its kind, such as `machine`.
    pub kind: String,
    /// Its name, kind and settings on one line.
    pub title: String,
    /// The state, option, goal or job that it is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branch: Option<String>,
    /// The node's decisions, current state and holds. The label is the node's path.
    pub reasons: Explanation,
}

/// An entity that an agent sees or remembers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sensed {
    /// Who it is.
    pub id: EntityId,
    /// The entity's label, or its id if it has no label.
    pub name: String,
    /// How the agent regards it.
    pub relation: Relation,
    /// Whether the last look saw it.
    pub is_visible: bool,
    /// Where it was last seen or heard.
    pub position: Vec3,
    /// When that was.
    pub sensed_at: Tick,
    /// How sure the agent is of it, from 0 to 1.
    pub meter: f32,
    /// The member of its group who told it, unless it sensed it itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub told_by: Option<String>,
}

/// A moment, as explanations give it: `1.25s`.
pub(crate) fn moment(tick: Tick, rate: TickRate) -> String {
    rounded(rate.seconds(tick.0), 2) + "s"
}

impl Why {
    /// The label of the row for an open request.
    pub const AWAITS_GAME: &str = "waits for the game";
    /// The label of the row for a move.
    pub(crate) const MOVES: &str = "moves";

    /// The states, options, goals and jobs that the agent is in, as
    /// [`Mind::states`](crate::Mind::states) lists them.
    pub fn states(&self) -> impl Iterator<Item = &str> {
        self.active.iter().filter_map(|node| node.branch.as_deref())
    }

    pub(crate) fn each_detail(&mut self, visit: &mut impl FnMut(&mut Detail)) {
        let causes = self.woke.iter_mut().flat_map(|woke| &mut woke.causes);
        let reasons = self.active.iter_mut().map(|node| &mut node.reasons);
        causes
            .chain(reasons)
            .chain(&mut self.ended)
            .chain(&mut self.picks)
            .chain(&mut self.groups)
            .for_each(|said| said.each_detail(visit));
        self.memory.iter_mut().chain(&mut self.stats).for_each(|(_, detail)| visit(detail));
    }

    fn write_heading(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, brain) = (printable(&self.name), printable(&self.brain));
        write!(
            out,
            "{name} ({brain}) at {}, tick {}",
            moment(self.tick, self.tick_rate),
            self.tick.0
        )?;
        let states = States::told_by(self).text(" > ");
        writeln!(out, "{}{}", if states.is_empty() { "" } else { ": " }, printable(&states))?;
        if let Some(until) = self.stunned_until {
            writeln!(out, "stunned until {}", moment(until, self.tick_rate))?;
        }
        let Some(woke) = &self.woke else { return Ok(()) };
        let lead = if self.is_awake { "stays awake; last news" } else { "woke" };
        let cause = |cause: &Explanation| printable(&cause.label) + &cause.tail();
        let causes = woke.causes.iter().map(cause).collect::<Vec<_>>().join("; ");
        writeln!(out, "{lead} at {}: {causes}", moment(woke.tick, self.tick_rate))
    }

    fn write_sensed(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for sensed in self.sensed.iter().take(MOST_CONTACTS) {
            let verb = if sensed.is_visible { "sees" } else { "remembers" };
            let relation = format!("{:?}", sensed.relation).to_lowercase();
            let at = text(&Value::from(sensed.position).into());
            write!(out, "{verb} {}: {relation}, at {at}", printable(&sensed.name))?;
            if !sensed.is_visible {
                write!(out, ", from {}", moment(sensed.sensed_at, self.tick_rate))?;
            }
            if let Some(teller) = &sensed.told_by {
                write!(out, ", told by {}", printable(teller))?;
            }
            writeln!(out, ", meter {}", rounded(sensed.meter.into(), 2))?;
        }
        match self.sensed.len().saturating_sub(MOST_CONTACTS) {
            0 => Ok(()),
            more => writeln!(out, "and {more} more"),
        }
    }
}

impl fmt::Display for Why {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_heading(out)?;
        writeln!(out)?;
        for node in &self.active {
            let margin = "  ".repeat(node.depth.min(MOST_INDENT) as usize);
            let branch = node.branch.as_ref().map_or(String::new(), |name| format!(" in {name}"));
            let title = printable(&format!("{}{branch}", node.title));
            writeln!(out, "{margin}{title}{}", node.reasons.tail())?;
            node.reasons.rows.iter().try_for_each(|row| row.write(&format!("{margin}| "), out))?;
        }
        if self.active.is_empty() {
            writeln!(out, "nothing runs")?;
            self.ended.iter().try_for_each(|ended| ended.write("| ", out))?;
        }
        self.picks.iter().try_for_each(|pick| write!(out, "\n{pick}"))?;
        if !(self.groups.is_empty()
            && self.sensed.is_empty()
            && self.memory.is_empty()
            && self.stats.is_empty())
        {
            writeln!(out)?;
        }
        self.groups.iter().try_for_each(|group| group.write("", out))?;
        self.write_sensed(out)?;
        for (title, keys) in [("memory", &self.memory), ("stats", &self.stats)] {
            if !keys.is_empty() {
                writeln!(out, "{title}: {}", joined(keys, " = "))?;
            }
        }
        Ok(())
    }
}
