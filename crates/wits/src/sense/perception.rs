//! What one agent sees now and remembers having sensed.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::base::{EntityId, Tick, reusable};

/// How an agent regards another entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Relation {
    /// Of the same faction, or an ally.
    Friendly,
    /// Either one has no faction, or the game said so.
    Neutral,
    /// Of another faction.
    Hostile,
    /// A thing and not a character.
    Object,
}

/// An entity that an agent sees or remembers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contact {
    /// Who it is.
    pub id: EntityId,
    /// Where it was last seen or heard.
    pub position: Vec3,
    /// When it was last seen or heard.
    pub sensed_at: Tick,
    /// How sure the agent is of it, from 0 to 1.
    pub meter: f32,
    /// Whether the last look saw it.
    #[serde(rename = "visible")]
    pub is_visible: bool,
    /// How the agent regarded it then.
    pub relation: Relation,
    #[serde(default, skip_serializing_if = "Teller::is_none")]
    teller: Teller,
}

/// The low 48 bits of an entity's id, which is what fits in the padding of a [`Contact`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Teller([u16; 3]);

impl Teller {
    fn new(id: EntityId) -> Self {
        Self([0, 16, 32].map(|shift| (u64::from(id) >> shift) as u16))
    }

    fn is_none(&self) -> bool {
        *self == Self::default()
    }
}

/// One entity found by a look, or heard.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sighting {
    /// Who it is.
    pub id: EntityId,
    /// Where it is.
    pub position: Vec3,
    /// How the agent regards it.
    pub relation: Relation,
    /// What to add to its meter.
    pub fill: f32,
}

impl Sighting {
    /// A sighting that adds `fill` to the meter.
    pub fn new(id: EntityId, position: Vec3, relation: Relation, fill: f32) -> Self {
        Self { id, position, relation, fill }
    }
}

/// What became of a contact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// It came into view, or is in view and now regarded differently.
    Seen,
    /// It left the view.
    Lost,
    /// It is no longer remembered.
    Forgotten,
    /// It was sensed in a new place.
    Moved,
    /// Its meter rose or fell.
    Meter,
}

reusable! {
    /// One agent's contacts.
    #[derive(Debug, Default, Serialize, Deserialize)]
    #[serde(transparent)]
    pub struct Perception {
        /// Sorted by id.
        contacts: Vec<Contact>,
    }
}

impl Perception {
    /// Nothing sensed yet.
    pub const fn new() -> Self {
        Self { contacts: Vec::new() }
    }

    /// Everything seen or remembered, by id.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// What is known of one entity.
    #[inline]
    pub fn contact(&self, id: EntityId) -> Option<&Contact> {
        self.find(id).ok().map(|at| &self.contacts[at])
    }

    /// What the last look saw of one relation.
    pub fn visible(&self, relation: Relation) -> impl Iterator<Item = &Contact> {
        self.contacts
            .iter()
            .filter(move |contact| contact.is_visible && contact.relation == relation)
    }

    /// Takes in one look. `sightings`, sorted by id, are all that is visible now. The meter of every
    /// other contact falls by `drain`, and it is forgotten unless `remembers` it.
    pub fn look(
        &mut self,
        sightings: &[Sighting],
        now: Tick,
        drain: f32,
        remembers: impl Fn(&Contact) -> bool,
        mut report: impl FnMut(Change, &Contact),
    ) {
        self.contacts.retain_mut(|contact| {
            if sightings.binary_search_by_key(&contact.id, |sighting| sighting.id).is_ok() {
                return true;
            }
            if std::mem::take(&mut contact.is_visible) {
                report(Change::Lost, contact);
            }
            contact.add_to_meter(-drain, &mut report);
            let is_kept = remembers(contact);
            if !is_kept {
                report(Change::Forgotten, contact);
            }
            is_kept
        });
        for sighting in sightings {
            let contact = self.sense(sighting, now, &mut report);
            if !contact.is_visible || contact.relation != sighting.relation {
                (contact.is_visible, contact.relation) = (true, sighting.relation);
                report(Change::Seen, contact);
            }
        }
    }

    /// Takes in a noise: its maker is remembered where the noise was.
    pub fn hear(&mut self, noise: &Sighting, now: Tick, mut report: impl FnMut(Change, &Contact)) {
        let contact = self.sense(noise, now, &mut report);
        if !contact.is_visible {
            contact.relation = noise.relation;
        }
    }

    /// Takes in another's contact as it was sensed, and says whether that was newer than the agent's
    /// own. The meter rises to the teller's.
    pub(crate) fn learn(
        &mut self,
        told: &Contact,
        teller: EntityId,
        mut report: impl FnMut(Change, &Contact),
    ) -> bool {
        let own = self.contact(told.id);
        if own.is_some_and(|own| own.is_visible || own.sensed_at >= told.sensed_at) {
            return false;
        }
        let sighting = Sighting::new(told.id, told.position, told.relation, 0.0);
        let contact = self.sense(&sighting, told.sensed_at, &mut report);
        (contact.relation, contact.teller) = (told.relation, Teller::new(teller));
        if told.meter > contact.meter {
            contact.meter = told.meter;
            report(Change::Meter, contact);
        }
        true
    }

    fn sense(
        &mut self,
        sighting: &Sighting,
        now: Tick,
        report: &mut impl FnMut(Change, &Contact),
    ) -> &mut Contact {
        let Sighting { id, position, relation, fill } = *sighting;
        let found = self.find(id);
        let at = found.unwrap_or_else(|at| {
            // Doubling would leave a third of a crowd's contact memory unused.
            if self.contacts.len() == self.contacts.capacity() {
                self.contacts.reserve_exact(1 + self.contacts.len() / 8);
            }
            self.contacts.insert(
                at,
                Contact {
                    id,
                    position,
                    sensed_at: now,
                    meter: 0.0,
                    is_visible: false,
                    relation,
                    teller: Teller::default(),
                },
            );
            at
        });
        let contact = &mut self.contacts[at];
        (contact.sensed_at, contact.teller) = (now, Teller::default());
        if std::mem::replace(&mut contact.position, position) != position || found.is_err() {
            report(Change::Moved, contact);
        }
        contact.add_to_meter(fill, report);
        contact
    }

    #[inline]
    fn find(&self, id: EntityId) -> Result<usize, usize> {
        self.contacts.binary_search_by_key(&id, |contact| contact.id)
    }
}

impl Contact {
    /// The member of its group from whom the agent last learned of it, unless it sensed it itself.
    pub fn told_by(&self) -> Option<EntityId> {
        let bits = self.teller.0.iter().rfold(0, |bits, part| bits << 16 | u64::from(*part));
        Some(EntityId::from(bits)).filter(|id| !id.is_none())
    }

    fn add_to_meter(&mut self, amount: f32, report: &mut impl FnMut(Change, &Contact)) {
        let meter = (self.meter + amount).clamp(0.0, 1.0);
        if meter != self.meter && !meter.is_nan() {
            self.meter = meter;
            report(Change::Meter, self);
        }
    }
}
