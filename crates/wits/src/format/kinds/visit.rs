//! The behavior that an offer stands for: claim a slot, go there, face the object and use it.

use super::offer::{Offer, Role, node};
use crate::brain::Spec;
use crate::scene::Claim;

/// The slot of itself that an agent holds while it uses an offer, so that nobody comes to ask it.
pub(super) const BUSY: &str = "'busy'";

impl Offer<'_> {
    /// With `marks_busy`, others can tell that the agent is taken up.
    pub fn visit(&self, marks_busy: bool) -> Spec {
        let body = self.spec["do"].given().cloned();
        let check = self.spec["when"].given().map(|when| node("condition", when.clone()));
        match self.role {
            Role::User => {
                let reads_object = self.spec["when"].to_string().contains("it.");
                let check = check.map(|check| if reads_object { in_turn(check) } else { check });
                let visit = self.claim(check.into_iter().chain(body));
                if marks_busy { busy(visit) } else { visit }
            }
            Role::Asker => {
                let approach = node("to", "it").with("range", "it.radius + 3 * self.radius");
                let is_free = node("condition", format!("is_free(it, {BUSY})"));
                let approach = node("while", is_free.with("do", node("move_to", approach)));
                sequence([approach].into_iter().chain(check).chain([self.together(body)]))
            }
            Role::Answerer => self.together(body),
        }
    }

    fn together(&self, body: Option<Spec>) -> Spec {
        let part = busy(sequence([node("face", "it")].into_iter().chain(body)));
        let settings = node("name", self.activity()).with("with", "it").with("timeout", "2s");
        node("together", settings.with("do", part))
    }

    fn claim(&self, then: impl Iterator<Item = Spec>) -> Spec {
        let mut claim = node("target", "it");
        if !self.slots.is_empty() {
            claim = claim.with("slot", Spec::list(self.slot_words()));
        }
        if self.waits() {
            claim = claim.with("wait", true).with("meanwhile", self.stand_in_line());
        }
        node("claim", claim.with("do", sequence(self.approach().into_iter().chain(then))))
    }

    fn approach(&self) -> Vec<Spec> {
        let guarded = |(word, (_, slot)): (String, &&(Spec, Spec))| {
            let is_own = node("condition", format!("slot_of(it) == {word}"));
            sequence([is_own].into_iter().chain(stand_at(slot)))
        };
        match self.slots[..] {
            [] => vec![node("move_to", "it"), node("face", "it")],
            [(_, slot)] => stand_at(slot).into(),
            _ => {
                vec![node("selector", Spec::list(self.slot_words().zip(&self.slots).map(guarded)))]
            }
        }
    }

    /// Unless the kind says, the line leads on from the first slot, away from the object. An agent
    /// that cannot reach its place waits where it is.
    fn stand_in_line(&self) -> Spec {
        let slot = self.slots.first().map(|(_, slot)| slot.short_for("at"));
        let (head, away) = match slot.filter(|at| !is_center(at)) {
            Some(at) => (at.to_string(), format!("normalize({at})")),
            None => ("[it.radius + self.radius, 0]".into(), "[1, 0]".into()),
        };
        let step = self.line["step"].given();
        let step = step.map_or(format!("{away} * 3 * self.radius"), Spec::to_string);
        let first = self.line["from"].given().map_or(format!("{head} + {step}"), Spec::to_string);
        let place = format!("offset(it, {first} + {step} * (place_in_line(it) - 1))");
        let walk = node("move_to", node("to", place).with("partial", true));
        sequence([walk, node("face", "it")].map(|step| node("always_succeed", step)))
    }
}

/// Whoever stands on the object itself looks the way that it faces.
fn stand_at(slot: &Spec) -> [Spec; 2] {
    let at = slot.short_for("at");
    let toward = match slot["face"].given() {
        Some(point) => format!("offset(it, {point})"),
        None if is_center(at) => "it.position + it.facing * 4 * self.radius".into(),
        None => "it.position".into(),
    };
    [node("move_to", format!("offset(it, {at})")), node("face", toward)]
}

fn is_center(at: &Spec) -> bool {
    at.position().is_some_and(|at| at.x == 0.0 && at.z == 0.0)
}

/// Users who arrive together check on different ticks, so each sees what the one before has taken.
fn in_turn(check: Spec) -> Spec {
    let slot = format!("'{}'", Claim::ARRIVAL);
    node("claim", node("target", "it").with("slot", slot).with("wait", true).with("do", check))
}

fn busy(child: Spec) -> Spec {
    node("claim", node("target", "self").with("slot", BUSY).with("do", child))
}

pub(super) fn sequence(steps: impl IntoIterator<Item = Spec>) -> Spec {
    node("sequence", Spec::list(steps))
}
