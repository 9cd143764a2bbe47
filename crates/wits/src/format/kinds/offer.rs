//! One offer, and the expressions and nodes that it stands for.

use crate::base::Name;
use crate::brain::{Place, Problem, Problems, Spec};

pub(super) struct Offer<'a> {
    pub kind: &'a Spec,
    pub name: &'a Spec,
    pub spec: &'a Spec,
    /// The name and the standing place of each slot that serves it.
    pub slots: Vec<&'a (Spec, Spec)>,
}

impl<'a> Offer<'a> {
    /// The offers of every kind, in the order of the file.
    pub fn all(kinds: &'a Spec, problems: &mut Problems) -> Vec<Self> {
        let mut offers = Vec::new();
        for (kind, kind_spec) in kinds.entries() {
            if kind.word().contains('\'') {
                problems.add(kind, "the name of a kind cannot hold a `'`");
            }
            let all = kind_spec["slots"].entries();
            for (name, spec) in kind_spec["offers"].entries() {
                let find = |wanted: &Spec| {
                    let slot = all.iter().find(|(name, _)| name.word() == wanted.word());
                    if slot.is_none() {
                        problems.unknown(wanted, "slot", all.iter().map(|(name, _)| name.word()));
                    }
                    slot
                };
                let slots = match spec["slots"].given() {
                    Some(named) => named.one_or_more().iter().filter_map(find).collect(),
                    None => all.iter().collect(),
                };
                if spec["gives"].is_given() && spec["gives"].entries().is_empty() {
                    problems
                        .add(name, format!("`{name}` gives nothing, so no brain would take it"));
                }
                offers.push(Self { kind, name, spec, slots });
            }
        }
        offers
    }

    /// What the option or the action is called.
    pub fn label(&self) -> String {
        format!("{}.{}", self.kind, self.name)
    }

    /// The kind, as an expression names it.
    pub fn kind_word(&self) -> String {
        format!("'{}'", self.kind)
    }

    /// Its kind, and the warning for when no brain takes it.
    pub fn refusal(&self, place: &Place, cause: String) -> (Name, Problem) {
        let message = format!("no brain takes the offer `{}`", self.label());
        (Name::new(self.kind.word()), Problem::warning(place, message, cause))
    }

    /// Its `needs`, as conditions.
    pub fn needs(&self) -> Vec<Spec> {
        let mut conditions = Vec::new();
        for (key, test) in self.spec["needs"].entries() {
            if !test.is_map() {
                conditions.push(text_at(key, format!("{key} == {test}")));
            }
            for (comparison, bound) in test.entries() {
                let sign = match comparison.word() {
                    "at_least" => ">=",
                    "at_most" => "<=",
                    "above" => ">",
                    _ => "<",
                };
                conditions.push(text_at(key, format!("{key} {sign} {bound}")));
            }
        }
        conditions
    }

    /// What else must hold of the agent and of `it`.
    pub fn conditions(&self) -> Vec<Spec> {
        let takers =
            self.spec["for"].one_or_more().iter().map(|kind| format!("is(self, '{kind}')"));
        let takers = takers.collect::<Vec<_>>().join(" or ");
        let takers = self.spec["for"].given().map(|place| text_at(place, takers));
        let is_open = text_at(self.name, "it != self and is_free(it)".into());
        self.spec["when"].given().cloned().into_iter().chain(takers).chain([is_open]).collect()
    }

    /// The behavior that goes to the object and uses it.
    pub fn visit(&self) -> Spec {
        let mut steps = vec![node("move_to", "it"), node("face", "it")];
        steps.extend(self.spec["when"].given().map(|when| node("condition", when.clone())));
        steps.extend(self.spec["do"].given().cloned());
        node("claim", node("target", "it").with("do", node("sequence", Spec::list(steps))))
    }

    /// A node with every expression of the offer as it is written, so that problems point at it.
    pub fn trial(&self) -> Spec {
        let conditions = self.needs().into_iter().chain(self.conditions());
        let cost = self.spec["cost"].given().map(|cost| node("wait", cost.clone()));
        let steps = conditions.map(|condition| node("condition", condition)).chain(cost);
        let option = node("each", "visible.all")
            .with("score", 1)
            .with("gives", self.spec["gives"].clone())
            .with("do", node("sequence", Spec::list(steps.chain([self.visit()]))));
        node("utility", node("options", node("offer", option)))
    }
}

/// A map of one entry.
pub(super) fn node(kind: &str, settings: impl Into<Spec>) -> Spec {
    Spec::map().with(kind, settings)
}

/// Text whose problems are shown at `origin`.
pub(super) fn text_at(origin: &Spec, text: String) -> Spec {
    Spec { place: origin.place.clone(), ..text.into() }
}

/// The conditions joined by `and`, with problems shown at the first.
pub(super) fn all_of(conditions: impl IntoIterator<Item = Spec>) -> Spec {
    let conditions = Vec::from_iter(conditions);
    let grouped = |condition: &Spec| match condition.to_string() {
        text if text.contains("or") || text.contains("||") => format!("({text})"),
        text => text,
    };
    let text = conditions.iter().map(grouped).collect::<Vec<_>>().join(" and ");
    conditions.first().map_or(true.into(), |first| text_at(first, text))
}
