//! Asks an agent's running nodes why they do what they do.

use super::{Game, Mind, Output};
use crate::brain::{Around, Child, Explanation};

impl Mind {
    /// What each running node has to say for itself, outermost first. Each has its path as its
    /// label, and its `kind` as its first fact. Asking changes nothing.
    ///
    /// ```
    /// use wits::{Brain, Mind, Output, Registry, Tick};
    ///
    /// let file = "
    /// wits: 1
    /// brain: cat
    /// behavior: { utility: { options: { nap: { score: 0.2, do: { wait: 9s } } } } }
    /// ";
    /// let mut cat = Mind::new(&Brain::parse("cat.yaml", file, &Registry::new())?, 0);
    /// cat.think(Tick(0), &mut Output::default());
    /// assert_eq!(cat.explain()[0].rows[0].to_string(), "nap: score 0.2, status running\n");
    /// # Ok::<(), wits::FileError>(())
    /// ```
    pub fn explain(&self) -> Vec<Explanation> {
        self.explain_in(self.alone(), Game::None)
    }

    pub(crate) fn explain_in(&self, around: Around, game: Game) -> Vec<Explanation> {
        let program = self.brain.program();
        self.clone().enter(around, game, &mut Output::default(), |context, _| {
            let mut all = Vec::new();
            for (node, outline) in program.nodes.iter().zip(&program.outline).rev() {
                if !context.is_running(Child(node.index)) {
                    continue;
                }
                let mut said = Explanation::default();
                context.node = node.index;
                node.behavior.explain(node, context, &mut said);
                if said != Explanation::default() {
                    said.label.clone_from(&outline.path);
                    said.facts.insert(0, ("kind", outline.kind.as_str().into()));
                    all.push(said);
                }
            }
            all
        })
    }
}
