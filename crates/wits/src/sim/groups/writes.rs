//! Commits writes to other entities' keys, and gives a group the keys that it shares.

use super::Commit;
use crate::base::{EntityId, Name, Tick, TickRate, Type};
use crate::brain::{Contents, Env, Game, Key, Mind, Role, Warning, Write};
use crate::scene::Scene;

impl Commit<'_> {
    pub(super) fn commit_writes(&mut self, game: Game) {
        let mut writes = std::mem::take(&mut self.output.writes);
        for write in writes.drain(..) {
            // The writer has gone by its own value, which may not be what the key comes to hold.
            self.wake(write.writer);
            if let Err(reason) = self.write(&write, game) {
                let key = self.scene.words.get(write.assignment.name).unwrap_or_default();
                let owner = self.scene.entities.describe(write.owner);
                let message = format!("`{key}` of {owner} was not written: {reason}");
                let entry = self.output.note(self.now, write.writer, "warning", || Some(key));
                entry.into_iter().for_each(|entry| _ = entry.add("reason", &*message));
                self.output.warnings.push(Warning { agent: write.writer, message: message.into() });
            }
        }
        self.output.writes = writes;
    }

    fn write(&mut self, write: &Write, game: Game) -> Result<(), String> {
        let (owner, name, now, rate) = (write.owner, write.assignment.name, self.now, self.rate);
        if self.scene.body(owner).is_none() {
            return Ok(());
        }
        let key = self.slot(owner, name)?;
        if let Some((key, mind)) = key.zip(self.minds.get(owner.index())) {
            // The owner's own think may have changed it.
            show_key(mind, name, &key, (now, rate), self.scene);
        }
        let ty = write.assignment.key.ty;
        // An edit to a brain may have changed the type of a key that it declares.
        let may_retype =
            write.assignment.is_declared && key.is_none() && self.scene.is_group(owner);
        let present = match self.present(owner, name, ty) {
            Err(_) if may_retype && self.has_room(owner) => Contents::blank(ty),
            present => present?,
        };
        let perception = self.senses.contacts(write.writer.index());
        let env = Env { scene: Some(self.scene), perception, now, rate, floor_gap: self.floor_gap };
        let contents = write.over(present, env, game);
        let Some((key, mut mind)) = key.zip(self.minds.get_mut(owner.index())) else {
            match contents {
                Contents::Value(value) => self.scene.show_value(owner, name, value),
                Contents::List(list) => self.scene.show_list(owner, name, &list),
            }
            return Ok(());
        };
        mind.now = now;
        let written = match contents {
            Contents::Value(value) => mind.set(&key, value),
            Contents::List(list) => mind.set_list(&key, &list),
        };
        show_key(&mind, name, &key, (now, rate), self.scene);
        written.map_err(|error| error.to_string())
    }

    /// The slot of a key in its owner's brain. None for a key that only the scene holds.
    fn slot(&self, owner: EntityId, name: Name) -> Result<Option<Key>, String> {
        let Some(Mind { brain, .. }) = self.minds.get(owner.index()).map(|mind| &**mind) else {
            return Ok(None);
        };
        let word = self.scene.words.get(name).unwrap_or_default();
        let is_memory = brain.program().slots.get(word).map(|slot| slot.role == Role::Memory);
        match (is_memory, brain.shows(name), self.scene.is_group(owner)) {
            (Some(true), false, false) => Err(brain.how_to_show(word)),
            (Some(true), ..) => Ok(brain.key(word).ok()),
            (None, false, true) => Ok(None),
            _ => Err(format!("it is not a memory key of the brain `{}`", brain.name())),
        }
    }

    /// What a key holds, if it can be written as this type.
    fn present(&self, owner: EntityId, name: Name, ty: Type) -> Result<Contents, String> {
        let group = self.scene.groups.get(owner);
        match (self.scene.shown(owner, name), group.and_then(|group| group.list(name))) {
            (_, Some(list)) if ty == Type::List => Ok(Contents::List(list.into())),
            (_, Some(_)) => Err(format!("it is a list, which is not {ty}")),
            (Some(value), _) if ty != Type::List && ty.holds(value) => Ok(Contents::Value(value)),
            (Some(value), _) => Err(format!("it is {}, which is not {ty}", value.describe())),
            _ if ty == Type::List && group.is_none() => Err("only a group shares lists".into()),
            _ if self.has_room(owner) => Ok(Contents::blank(ty)),
            _ => Err(format!("one entity can have only {} keys", Scene::MOST_SHOWN)),
        }
    }

    fn has_room(&self, owner: EntityId) -> bool {
        self.scene.shown_by(owner).len() < Scene::MOST_SHOWN
    }

    /// Gives a member's group those that it lacks of the keys that the member's brain declares.
    pub(super) fn declare_keys(&mut self, id: EntityId) {
        let Some(mind) = self.minds.get(id.index()) else { return };
        let scene = &mut *self.scene;
        let Some(group) = scene.groups.membership(id).map(|it| it.group) else { return };
        for &(name, key, start) in &mind.brain.program().shared {
            let is_list = scene.groups.get(group).is_some_and(|it| it.list(name).is_some());
            let is_full = scene.shown_by(group).len() >= Scene::MOST_SHOWN;
            match key.ty {
                _ if is_list || is_full || scene.shown(group, name).is_some() => {}
                Type::List => scene.show_list(group, name, &[]),
                _ => scene.show(group, name, start),
            }
        }
    }
}

/// Shows every stat and memory key of a group's brain.
pub(super) fn show_keys(mind: &Mind, time: (Tick, TickRate), scene: &mut Scene) {
    for (word, slot) in mind.brain.program().keys().take(Scene::MOST_SHOWN) {
        show_key(mind, scene.name(word), &slot.key, time, scene);
    }
}

fn show_key(mind: &Mind, name: Name, key: &Key, (now, rate): (Tick, TickRate), scene: &mut Scene) {
    match key.ty {
        Type::List => scene.show_list(mind.id, name, key.list(&mind.block, &mind.dynamic)),
        _ => scene.show_value(mind.id, name, key.read(&mind.block, now, rate)),
    }
}
