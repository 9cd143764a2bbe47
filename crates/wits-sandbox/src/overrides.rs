//! Applies the user's `--set BRAIN_OR_AGENT.KEY=VALUE`, to agents spawned later too.

use wits::node::Spec;
use wits::{Brain, EntityId, Role, Type, World};

use crate::{Error, values};

struct Override {
    owner: String,
    key: Spec,
    value: Spec,
    /// The owner is a brain and not one entity.
    is_for_brain: bool,
}

#[derive(Default)]
pub(crate) struct Overrides {
    /// Overrides of brains come first, so that an override of a single agent wins.
    all: Vec<Override>,
    /// Everyone who is there at the start has been spawned, so names can be resolved.
    is_open: bool,
}

/// Splits `OWNER.KEY=VALUE`.
pub(crate) fn split(setting: &str) -> Result<(&str, &str, Spec), Error> {
    let parts = setting
        .split_once('=')
        .and_then(|(path, value)| Some((path.trim().split_once('.')?, value)));
    let wrong = || {
        Error::Other(format!(
            "`{setting}` must be written BRAIN_OR_AGENT.KEY=VALUE, or game.KEY=VALUE"
        ))
    };
    let ((owner, key), value) = parts.ok_or_else(wrong)?;
    Ok((owner, key, values::typed(value)?))
}

impl Overrides {
    /// Sets the params at once, and keeps the rest for the agents.
    pub fn new<'a>(
        settings: impl Iterator<Item = (&'a str, &'a str, Spec)>,
        brains: &[Brain],
        world: &mut World,
    ) -> Result<Self, Error> {
        let mut all = Vec::new();
        for (owner, key, value) in settings {
            let brain = brains.iter().find(|brain| brain.name() == owner);
            match brain.map(|brain| values::key(brain, &key.into())).transpose()?.zip(brain) {
                Some(((Role::Param, ty), brain)) => {
                    let value = values::for_key(brain, key, ty, &value, world)?;
                    world.set_param(owner, key, value)?;
                    continue;
                }
                Some(((_, ty), brain)) if !matches!(ty, Type::Entity | Type::Route) => {
                    _ = values::for_key(brain, key, ty, &value, world)?
                }
                _ => {}
            }
            all.push(Override {
                owner: owner.into(),
                key: key.into(),
                value,
                is_for_brain: brain.is_some(),
            });
        }
        all.sort_by_key(|one| !one.is_for_brain);
        Ok(Self { all, is_open: false })
    }

    /// Prepends the overrides of a saved run. They apply only to agents that are spawned later.
    pub fn follow(&mut self, earlier: impl IntoIterator<Item = Self>) {
        self.all.splice(..0, earlier.into_iter().flat_map(|earlier| earlier.all));
        self.all.sort_by_key(|one| !one.is_for_brain);
    }

    /// Applies the overrides to the existing agents. An override that matches no agent is an error.
    pub fn open(&mut self, brains: &[Brain], world: &mut World) -> Result<(), Error> {
        self.is_open = true;
        if let Some(stray) =
            self.all.iter().find(|one| !one.is_for_brain && world.find(&one.owner).is_none())
        {
            let known = brains
                .iter()
                .map(Brain::name)
                .chain(world.bodies().filter_map(|body| world.label(body.id)));
            return Err(
                values::unknown(&stray.owner.as_str().into(), "brain or agent", known).into()
            );
        }
        let everyone: Vec<_> = world.bodies().map(|body| body.id).chain(world.groups()).collect();
        everyone.into_iter().try_for_each(|id| self.apply(id, world))
    }

    pub fn apply(&self, id: EntityId, world: &mut World) -> Result<(), Error> {
        for one in self.all.iter().filter(|_| self.is_open) {
            let name = if one.is_for_brain {
                world.mind(id).ok().map(|mind| mind.brain().name())
            } else {
                world.label(id)
            };
            if name == Some(&one.owner) {
                values::set(id, &one.key, &one.value, world)?;
            }
        }
        Ok(())
    }
}
