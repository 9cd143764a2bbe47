//! How the game changes and reads groups.

use super::{Command, World};
use crate::base::{EntityId, Name};
use crate::brain::Error;

impl World {
    /// Puts an entity in a [group](crate::Spawn::group), with no role. It leaves the one that it was in.
    ///
    /// ```
    /// use wits::{Settings, Spawn, World};
    ///
    /// let mut world = World::new(Settings::default());
    /// let party = world.spawn(Spawn::group("party"))?;
    /// let ann = world.spawn(Spawn::character("ranger").member_of(party))?;
    /// let bo = world.spawn(Spawn::character("player"))?;
    /// world.join(bo, party)?;
    /// assert_eq!((world.members(party), world.leader(party)), (&[ann, bo][..], Some(ann)));
    /// world.set_role(bo, "leader")?;
    /// assert_eq!(world.leader(party), Some(bo));
    /// # Ok::<(), wits::Error>(())
    /// ```
    pub fn join(&mut self, member: EntityId, group: EntityId) -> Result<(), Error> {
        self.apply(Command::Join(member, group)).map(drop)
    }

    /// Takes an entity out of its group, and says whether it was in one.
    pub fn leave(&mut self, member: EntityId) -> Result<bool, Error> {
        self.apply(Command::Leave(member))
    }

    /// Gives a member of a group a role, or none with an empty name. No `limit` holds the game back.
    pub fn set_role(&mut self, member: EntityId, role: &str) -> Result<(), Error> {
        self.apply(Command::SetRole(member, role)).map(drop)
    }

    /// Every group. [`World::bodies`] leaves them out.
    pub fn groups(&self) -> impl Iterator<Item = EntityId> {
        self.scene().groups.all().iter().map(|group| group.id)
    }

    /// The group of this name, whether the game spawned it or a brain founded it.
    pub fn find_group(&self, name: &str) -> Option<EntityId> {
        self.scene().groups.named(name.into()).map(|group| group.id)
    }

    /// Whether an entity is a group.
    pub fn is_group(&self, id: EntityId) -> bool {
        self.scene().is_group(id)
    }

    /// The group that an entity is in.
    pub fn group_of(&self, member: EntityId) -> Option<EntityId> {
        self.scene().groups.membership(member).map(|it| it.group)
    }

    /// An entity's role in its group, if it has one.
    pub fn role(&self, member: EntityId) -> Option<Name> {
        self.scene().groups.membership(member).map(|it| it.role).filter(|it| *it != Name::NONE)
    }

    /// A group's members, in the order of their ids.
    pub fn members(&self, group: EntityId) -> &[EntityId] {
        self.scene().groups.get(group).map_or(&[], |group| &group.members)
    }

    /// A list that a group's members share, as they read it. [`World::get`] reads its other keys.
    pub fn shared_list(&self, group: EntityId, key: &str) -> &[EntityId] {
        self.scene().groups.get(group).and_then(|it| it.list(key.into())).unwrap_or_default()
    }

    /// Of a group's members in the role `leader`, or else of all, the one that joined first.
    pub fn leader(&self, group: EntityId) -> Option<EntityId> {
        self.scene().groups.get(group).map(|group| group.leader).filter(|id| !id.is_none())
    }
}
