//! One offer, and the expressions and nodes that it stands for.

use super::visit::{BUSY, sequence};
use crate::base::Name;
use crate::brain::{Place, Problem, Problems, Spec};

/// As many as one `claim` chooses among.
const MOST_SLOTS: usize = 64;

#[derive(Clone)]
pub(super) struct Offer<'a> {
    pub kind: &'a Spec,
    pub name: &'a Spec,
    pub spec: &'a Spec,
    pub role: Role,
    /// The name and the standing place of each slot that serves it.
    pub slots: Vec<&'a (Spec, Spec)>,
    /// Where the kind's line forms.
    pub line: &'a Spec,
}

/// The agent's part in an offer. One with `together` is listed once for each side.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    User,
    Asker,
    Answerer,
}

impl<'a> Offer<'a> {
    /// The offers of every kind, in the order of the file.
    pub fn all(kinds: &'a Spec, problems: &mut Problems) -> Vec<Self> {
        let mut offers = Vec::new();
        for (kind, kind_spec) in kinds.entries() {
            let slots = kind_spec["slots"].entries();
            if let Some((extra, _)) = slots.get(MOST_SLOTS) {
                problems.add(extra, format!("a kind has at most {MOST_SLOTS} named slots"));
                continue;
            }
            let own = kind_spec["offers"].entries();
            let names = own.iter().chain(slots).map(|(name, _)| name).chain([kind]);
            let takers = own.iter().flat_map(|(_, offer)| offer["for"].one_or_more());
            for name in names.chain(takers).filter(|name| name.word().contains('\'')) {
                problems.add(name, "this name cannot hold a `'`");
            }
            for (name, spec) in own {
                if spec["gives"].is_given() && spec["gives"].entries().is_empty() {
                    problems
                        .add(name, format!("`{name}` gives nothing, so no brain would take it"));
                }
                let keys = spec["gives"].entries().iter().chain(spec["needs"].entries());
                for (key, _) in keys.filter(|(key, _)| key.word().contains('.')) {
                    let help = "test an object's key in `when`, and write it with `set` in `do`";
                    problems.add_with_help(key, "expected one of the agent's own keys", help);
                }
                let (slots, line) =
                    (chosen_slots(&spec["slots"], slots, problems), &kind_spec["line"]);
                let offer = Self { kind, name, spec, role: Role::User, slots, line };
                if spec["together"].flag() != Some(true) {
                    offers.push(offer);
                    continue;
                }
                for key in ["slots", "wait"] {
                    problems.add(&spec[key], format!("an offer with `together` has no `{key}`"));
                }
                // An answer comes first, to win a tie with asking someone else.
                offers.extend(
                    [Role::Answerer, Role::Asker].map(|role| Self { role, ..offer.clone() }),
                );
            }
        }
        offers
    }

    /// What the option or the action is called.
    pub fn label(&self) -> String {
        let side = if self.role == Role::Answerer { ".answer" } else { "" };
        format!("{}.{}{side}", self.kind, self.name)
    }

    /// The name that its `together` has, as an expression.
    pub fn activity(&self) -> String {
        format!("'{}.{}'", self.kind, self.name)
    }

    /// The names of its slots, as expressions.
    pub fn slot_words(&self) -> impl Iterator<Item = String> {
        self.slots.iter().map(|(name, _)| format!("'{name}'"))
    }

    pub fn waits(&self) -> bool {
        self.spec["wait"].flag().unwrap_or(false)
    }

    /// The entities that make the offer, among those that a node takes offers `from`.
    pub fn objects(&self, from: &Spec) -> Spec {
        let list = match from.word() {
            _ if self.role == Role::Answerer => {
                return text_at(self.name, format!("asking({})", self.activity()));
            }
            "" | "all" => return text_at(self.kind, format!("all('{}')", self.kind)),
            "known" => "known.all",
            list => list,
        };
        text_at(from, format!("where({list}, is(it, '{}'))", self.kind))
    }

    /// How many the agent would wait for, as an expression. None if it would never wait.
    pub fn ahead(&self) -> Option<String> {
        self.waits().then(|| format!("if({}, 0, 1 + line_length(it))", self.is_free()))
    }

    fn is_free(&self) -> String {
        let each = Vec::from_iter(self.slot_words().map(|slot| format!("is_free(it, {slot})")));
        match self.role {
            Role::User if each.is_empty() => "is_free(it)".into(),
            Role::User => each.join(" or "),
            _ => format!("is_free(it, {BUSY})"),
        }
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

    /// What else must hold of the agent and of `it`. Whoever is asked checks only its `needs`.
    pub fn conditions(&self) -> Vec<Spec> {
        let takers = self.spec["for"].one_or_more().iter().map(|it| format!("is(self, '{it}')"));
        let takers = Vec::from_iter(takers).join(" or ");
        let takers = (!takers.is_empty()).then(|| text_at(&self.spec["for"], takers));
        let own = [Some("it != self".into()), (!self.waits()).then(|| self.is_free())];
        let own = own.into_iter().flatten().map(|text| text_at(self.name, text));
        let all = self.spec["when"].given().cloned().into_iter().chain(takers).chain(own);
        all.filter(|_| self.role != Role::Answerer).collect()
    }

    /// A node with every expression of the offer as it is written, so that problems point at it.
    pub fn trial(&self) -> Spec {
        let conditions = self.needs().into_iter().chain(self.spec["when"].given().cloned());
        let cost = self.spec["cost"].given().map(|cost| node("wait", cost.clone()));
        let steps = conditions.map(|condition| node("condition", condition)).chain(cost);
        let option = node("each", "visible.all")
            .with("score", 1)
            .with("gives", self.spec["gives"].clone())
            .with("do", sequence(steps.chain(self.spec["do"].given().cloned())));
        node("utility", node("options", node("offer", option)))
    }
}

/// The slots that an offer names, or all of them.
fn chosen_slots<'a>(
    names: &Spec,
    all: &'a [(Spec, Spec)],
    problems: &mut Problems,
) -> Vec<&'a (Spec, Spec)> {
    let known = || all.iter().map(|(name, _)| name.word());
    for name in names.one_or_more().iter().filter(|name| known().all(|it| it != name.word())) {
        problems.unknown(name, "slot", known());
    }
    let is_named = |slot: &Spec| names.one_or_more().iter().any(|it| it.word() == slot.word());
    all.iter().filter(|(slot, _)| names.one_or_more().is_empty() || is_named(slot)).collect()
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
        text if text.split(|letter: char| !letter.is_alphanumeric()).any(|word| word == "or")
            || text.contains("||") =>
        {
            format!("({text})")
        }
        text => text,
    };
    let text = conditions.iter().map(grouped).collect::<Vec<_>>().join(" and ");
    conditions.first().map_or(true.into(), |first| text_at(first, text))
}
