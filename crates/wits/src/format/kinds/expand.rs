//! Adds offers to a `utility` as options, and to a `planner` as actions.

use std::collections::BTreeSet;

use super::offer::{Offer, Role, all_of, node, text_at};
use crate::brain::{Problems, Spec};
use crate::format::yaml::{MOST_BYTES, MOST_VALUES};

pub(super) struct Expander<'a> {
    offers: &'a [Offer<'a>],
    problems: &'a mut Problems,
    /// The labels of the offers that some node took.
    pub taken: BTreeSet<String>,
    /// The values and the bytes that have been added to the brain.
    size: (usize, usize),
}

impl<'a> Expander<'a> {
    pub fn new(offers: &'a [Offer], problems: &'a mut Problems) -> Self {
        Self { offers, problems, taken: BTreeSet::new(), size: (0, 0) }
    }

    /// An offer that is named like one of the node's own entries gives way to that entry.
    pub fn add_offers(&mut self, kind: &str, settings: &mut Spec) {
        let is_planner = kind == "planner";
        let section = if is_planner { "actions" } else { "options" };
        let useful =
            if is_planner { self.facts(settings) } else { keys(&settings["wants"]).collect() };
        let own: BTreeSet<_> = keys(&settings[section]).collect();
        let marks_busy = self.offers.iter().any(|offer| offer.role != Role::User);
        let mut added = Vec::new();
        for offer in self.offers {
            if !keys(&offer.spec["gives"]).any(|key| useful.contains(key)) {
                continue;
            }
            self.taken.insert(offer.label());
            if own.contains(&*offer.label()) {
                continue;
            }
            if self.size.0 > MOST_VALUES || self.size.1 > MOST_BYTES {
                let message =
                    format!("offers grow this brain past the limit of {MOST_VALUES} values");
                return self.problems.add_limit(settings["offers"].place.clone(), message);
            }
            let visit = offer.visit(marks_busy);
            let entry = match is_planner {
                true => action(offer, &settings["offers"], visit, &useful),
                false => option(offer, &settings["offers"], visit),
            };
            let (values, bytes) = entry.size();
            self.size = (self.size.0 + values, self.size.1 + bytes);
            added.push((text_at(offer.name, offer.label()), entry));
        }
        if !settings[section].is_given() || settings[section].is_map() {
            settings.entry(section).entries_mut().extend(added);
        }
    }

    /// The facts that a planner's goals or actions, or any offer, may ask for.
    fn facts<'s>(&self, planner: &'s Spec) -> BTreeSet<&'s str>
    where
        'a: 's,
    {
        let wants = planner["goals"].entries().iter().map(|(_, goal)| &goal["want"]);
        let actions = planner["actions"].entries().iter().map(|(_, action)| action);
        let needs =
            actions.chain(self.offers.iter().map(|offer| offer.spec)).map(|it| &it["needs"]);
        wants.chain(needs).flat_map(keys).collect()
    }
}

fn keys(map: &Spec) -> impl Iterator<Item = &str> {
    map.entries().iter().map(|(key, _)| key.word())
}

fn option(offer: &Offer, settings: &Spec, visit: Spec) -> Spec {
    let conditions = offer.needs().into_iter().chain(offer.conditions());
    let line = offer.ahead().map(|ahead| format!(" + {ahead} / 4")).unwrap_or_default();
    let nearness = || format!("1 / (1 + distance(it) / 50{line})").into();
    let option = node("each", offer.objects(settings.short_for("from")))
        .with("when", all_of(settings["when"].given().cloned().into_iter().chain(conditions)))
        .with("gives", offer.spec["gives"].clone())
        .with("score", settings["score"].given().cloned().unwrap_or_else(nearness))
        .with("commit", settings["commit"].given().cloned().unwrap_or(true.into()))
        .with("do", visit);
    with_given(option, "combine", &settings["combine"])
}

/// A planner has no targets, so the action's behavior is a `utility` that picks the cheapest.
/// That also writes the gifts that are no facts, which therefore need not be whole numbers.
fn action(offer: &Offer, settings: &Spec, visit: Spec, facts: &BTreeSet<&str>) -> Spec {
    let when = all_of(settings["when"].given().cloned().into_iter().chain(offer.conditions()));
    let objects = offer.objects(settings.short_for("from"));
    let open = format!("where({objects}, {when})");
    let line = offer.ahead().map(|ahead| format!(" + {ahead}")).unwrap_or_default();
    let travel = settings["cost"].given().cloned();
    let travel = travel.unwrap_or_else(|| format!("distance(it) / 10{line}").into());
    let cost = format!("({}) + ({travel})", offer.spec["cost"].given().unwrap_or(&1.into()));
    let (mut planned, mut others) = (Spec::map(), Spec::map());
    for gift in offer.spec["gives"].entries() {
        let gifts = if facts.contains(gift.0.word()) { &mut planned } else { &mut others };
        gifts.entries_mut().push(gift.clone());
    }
    let action = node("when", text_at(&when, format!("count({open}) > 0")))
        .with("cost", text_at(&travel, format!("lowest({open}, {cost})")))
        .with("gives", planned);
    let option = node("each", objects)
        .with("when", when)
        .with("gives", others)
        .with("score", text_at(&travel, format!("1 / (1 + max({cost}, 0))")))
        .with("commit", true)
        .with("do", visit);
    let picker = node("utility", node("options", node(&offer.label(), option)));
    with_given(action, "needs", &offer.spec["needs"]).with("do", picker)
}

fn with_given(map: Spec, key: &str, value: &Spec) -> Spec {
    if value.is_given() { map.with(key, value.clone()) } else { map }
}
