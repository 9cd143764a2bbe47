//! What a load or a reload had to change.

/// What a load or a reload changed because brains had been edited. It displays as a line for each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub(super) changes: Vec<Change>,
}

/// One line of a [`Report`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// In which brain.
    pub brain: String,
    /// What happened.
    pub kind: ChangeKind,
    /// To what: a `behavior`, a `branch` such as a state, a stat's or a memory `key`, or a `param`.
    pub what: &'static str,
    /// Its name or path.
    pub name: String,
    /// For how many agents it was restarted or cancelled; 0 for the other kinds.
    pub agents: usize,
}

/// What happened to a part of a brain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChangeKind {
    /// It was running, could not go on, and starts again.
    Restarted,
    /// It is gone, and so is any value that it had.
    Dropped,
    /// It is new, and begins as its file says.
    Added,
    /// Its file gives it another value, which replaces any tuning.
    Changed,
    /// It was running, and the edit left it no place to go on in.
    Cancelled,
}

impl Report {
    /// Every change, brain by brain. There is none when the brains are as they were.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }
}

impl std::fmt::Display for Report {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.changes.iter().try_for_each(|change| writeln!(out, "{change}"))
    }
}

impl std::fmt::Display for Change {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let verb = format!("{:?}", self.kind).to_lowercase();
        let line = format!("{}: {verb} the {} `{}`", self.brain, self.what, self.name);
        out.write_str(&crate::base::printable(&line))?;
        match self.agents {
            0 => Ok(()),
            1 => write!(out, " for 1 agent"),
            agents => write!(out, " for {agents} agents"),
        }
    }
}
