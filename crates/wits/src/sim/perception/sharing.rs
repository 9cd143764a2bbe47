//! Shared senses: what a member has sensed reaches its group and the other members after a delay.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::Senses;
use super::sensor::{Perceiver, tell, who_and_where};
use super::sight::signal;
use crate::base::{EntityId, MinMax, Name, Tick};
use crate::brain::{GroupEvent, Mind, Output, Signal};
use crate::scene::Scene;
use crate::sense::{Contact, Perception};
use crate::sim::think::Minds;
use crate::sim::{Outboxes, Step};

/// Seconds between the reports on a target that stays in view.
const REPORT_EVERY: f64 = 0.25;

/// By the tick on which they arrive.
pub(super) type Reports = BTreeMap<Tick, Vec<Report>>;

/// One contact on its way to a group.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Report {
    pub group: EntityId,
    pub teller: EntityId,
    /// As the teller had it.
    pub contact: Contact,
    /// It has just come into view or made a noise, which raises `told` even for those who know it.
    pub is_news: bool,
}

/// How one agent reports to its group.
#[derive(Clone, Copy)]
pub(super) struct Teller {
    id: EntityId,
    group: EntityId,
    /// The tick on which its reports arrive, if they are made now.
    due: Tick,
}

impl Teller {
    /// None unless the agent is in a group, and shares what it senses before it would forget it.
    #[inline]
    pub fn of(mind: &Mind, contacts: &Perception, scene: &Scene, step: &Step) -> Option<Self> {
        let rules = mind.brain.program().senses.as_ref()?;
        let times = [rules.share.as_ref()?, &rules.forget];
        let group = scene.groups.membership(mind.id)?.group;
        let [delay, forget] =
            step.read(mind, scene, contacts, |it| times.map(|time| time.op.number(it)));
        (delay < forget).then(|| Self {
            id: mind.id,
            group,
            due: step.now.plus(step.rate.ticks(delay)),
        })
    }

    /// Members need no telling of each other.
    pub fn report(self, contact: &Contact, is_news: bool, scene: &Scene) -> Option<(Tick, Report)> {
        let Self { id: teller, group, due } = self;
        let is_fellow = scene.groups.membership(contact.id).is_some_and(|it| it.group == group);
        (!is_fellow).then_some((due, Report { group, teller, contact: *contact, is_news }))
    }
}

impl Perceiver<'_> {
    /// Reports all that is in view, if a new period has begun since the last look, so many ticks ago.
    pub(super) fn report_visible(&mut self, teller: Teller, ticks: u64) {
        let (now, period) =
            (self.step.now.0, u64::from(self.step.rate.period(REPORT_EVERY).max(1)));
        if now / period != now.saturating_sub(ticks) / period {
            let visible = self.sensor.contacts.contacts().iter().filter(|it| it.is_visible);
            self.reports.extend(visible.filter_map(|it| teller.report(it, false, self.scene)));
        }
    }
}

impl Senses {
    /// Delivers the reports that are due. A group hears of each entity at most once on a tick, from
    /// whoever sensed it last, so the work is that of one look for each member.
    pub(super) fn share(
        &mut self,
        step: &Step,
        scene: &Scene,
        minds: &mut Minds,
        outboxes: &mut Outboxes,
    ) {
        if !scene.groups.all().is_empty() {
            for (due, report) in outboxes.drain(|outbox| &mut outbox.reports) {
                self.reports.entry(due).or_default().push(report);
            }
        }
        while let Some(due) = self.reports.first_entry().filter(|it| *it.key() <= step.now) {
            let mut reports = due.remove();
            reports.retain(|&Report { group, teller, contact, .. }| {
                let is_member = scene.groups.membership(teller).is_some_and(|it| it.group == group);
                (is_member || teller == group) && scene.body(contact.id).is_some()
            });
            reports.sort_by_key(|it| {
                (it.group, it.contact.id, Reverse(it.contact.sensed_at), it.teller)
            });
            reports.dedup_by(|later, kept| {
                let is_same = (later.group, later.contact.id) == (kept.group, kept.contact.id);
                if is_same {
                    kept.is_news |= later.is_news;
                    kept.contact.meter = kept.contact.meter.at_least(later.contact.meter);
                }
                is_same
            });
            for report in reports {
                let Some(group) = scene.groups.get(report.group) else { continue };
                for id in [&group.id].into_iter().chain(&group.members) {
                    self.receive(
                        *id,
                        &report,
                        step,
                        scene,
                        minds,
                        &mut outboxes.of(id.index()).output,
                    );
                }
            }
        }
    }

    fn receive(
        &mut self,
        id: EntityId,
        report: &Report,
        step: &Step,
        scene: &Scene,
        minds: &mut Minds,
        output: &mut Output,
    ) {
        let (mut contact, is_group) = (report.contact, scene.is_group(id));
        if id == report.teller || id == contact.id {
            return;
        }
        // A group that is a member passes on to its own members what it is told.
        if is_group && id != report.group {
            let report = Report { group: id, teller: id, ..*report };
            self.reports.entry(step.now).or_default().push(report);
        }
        let rows = self.sensors.get_mut(id.index()).zip(minds.column.get_mut(id.index()));
        let Some((mut sensor, mut mind)) = rows else { return };
        let Some(rules) = &mind.brain.program().senses else { return };
        let (me, other) = (&scene.bodies[id.index()], &scene.bodies[contact.id.index()]);
        if !is_group || me.faction != Name::NONE {
            contact.relation = scene.relation(me, other);
        }
        let memory = step.read(&mind, scene, &sensor.contacts, |it| rules.forget.op.number(it));
        let is_noticed = rules.notices.is_empty() || rules.notices.contains(&contact.relation);
        if !is_noticed || step.now.since(contact.sensed_at) >= step.rate.ticks(memory) {
            return;
        }
        let was_known =
            sensor.contacts.contact(contact.id).is_some_and(|it| it.relation == contact.relation);
        let mut signals = if was_known { 0 } else { Signal::Contacts.bit() };
        // Only what is newer is taken in and passed on, so no report echoes.
        if !sensor
            .contacts
            .learn(&contact, report.teller, |change, _| signals |= signal(change).bit())
        {
            return;
        }
        mind.raise(signals);
        if report.is_news || !was_known {
            let [who, at] = who_and_where(contact.id, contact.position);
            let args = [who, at, (GroupEvent::BY, report.teller.into())];
            tell(&mut mind, &GroupEvent::TOLD, contact.relation, &args, output);
            if let Some(entry) = output.note(step.now, id, "told", || None) {
                entry.name = scene.entities.describe(contact.id);
                entry.add("by", &*scene.entities.describe(report.teller));
            }
        }
        let teller =
            Teller::of(&mind, &sensor.contacts, scene, step).filter(|_| id == report.group);
        if let Some((due, report)) =
            teller.and_then(|it| it.report(&contact, report.is_news, scene))
        {
            self.reports.entry(due).or_default().push(report);
        }
    }
}
