//! What scripts may call on a world.

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use wits::navigate::LinkId;
use wits::sense::Relation;
use wits::{EntityId, Level, Lod};

use super::WitsWorld;
use crate::body::Body;
use crate::fault::{Fallible, describe, report};
use crate::files::split;
use crate::space::{vector, vectors};
use crate::stage::Stage;
use crate::{frame, joining};

#[godot_api(secondary)]
impl WitsWorld {
    /// Reads a brain before its first agent, for `set_param` or `load`.
    #[func]
    fn add_brain(&self, path: String) -> bool {
        self.tell(|stage| stage.brains.get(&path, &mut stage.world).map(drop))
    }

    /// Swaps in every brain whose files have been edited, now.
    #[func(gd_self)]
    fn reload(this: Gd<Self>) {
        let stage = this.bind().stage();
        frame::reload(&stage);
    }

    /// Changes a param for every agent on the brain of this name.
    #[func]
    fn set_param(&self, brain: String, param: String, value: Variant) -> bool {
        self.tell(|stage| {
            let value = stage.value(&value)?;
            Ok(stage.world.set_param(&brain, &param, value)?)
        })
    }

    /// Adds or replaces a list of points. A key of type `route` takes its name.
    #[func]
    fn set_route(&self, name: String, points: Variant) -> bool {
        self.tell(|stage| {
            Ok(stage.world.set_route(&name, &vectors(&points, stage.pixels_per_unit)?).map(drop)?)
        })
    }

    /// Says that one faction is `friendly`, `neutral` or `hostile` toward another.
    #[func]
    fn set_relation(&self, faction: String, toward: String, relation: String) -> bool {
        self.tell(|stage| {
            let relation = match relation.as_str() {
                "friendly" => Relation::Friendly,
                "neutral" => Relation::Neutral,
                "hostile" => Relation::Hostile,
                _ => return Err(format!("`{relation}` is not friendly, neutral or hostile").into()),
            };
            stage.world.set_relation(&faction, &toward, relation);
            Ok(())
        })
    }

    /// Makes a noise that nobody made.
    #[func]
    fn noise(&self, position: Variant, #[opt(default = 1.0)] loudness: f32) -> bool {
        self.tell(|stage| {
            let position = vector(&position, stage.pixels_per_unit)?;
            Ok(stage.world.noise(EntityId::NONE, position, loudness)?)
        })
    }

    /// Puts the world on the level in a file.
    #[func]
    fn load_level(&self, path: String) -> bool {
        self.tell(|stage| stage.load_level(&path))
    }

    /// Puts the world on open ground of this many cells, for `set_cell`.
    #[func]
    fn create_level(&self, size: Vector2i) -> bool {
        self.tell(|stage| {
            let side = |cells: i32| cells.max(0).cast_unsigned();
            stage.world.set_level(Level::new(side(size.x), side(size.y))?);
            Ok(())
        })
    }

    /// Changes one cell to `ground`, `wall`, `bush` or a material of the level's file.
    #[func]
    fn set_cell(&self, cell: Vector2i, material: String) -> bool {
        self.tell(|stage| {
            let found = stage.world.level().ok_or(wits::Error::NoLevel)?.find(&material);
            let found = found.ok_or_else(|| format!("the level has no material `{material}`"))?;
            Ok(stage.world.set_cell(cell.x, cell.y, found)?)
        })
    }

    /// Adds a one-way link to the level. An agent that takes it requests `action`.
    #[func]
    fn add_link(&self, id: u32, action: String, from: Variant, to: Variant, cost: f32) -> bool {
        self.tell(|stage| {
            let ends = [vector(&from, stage.pixels_per_unit)?, vector(&to, stage.pixels_per_unit)?];
            Ok(stage.world.add_link(LinkId(id), &action, ends, cost)?)
        })
    }

    /// Sets how many may cross a link at once, or 0 for any number. Says whether there is such a link.
    #[func]
    fn set_link_capacity(&self, id: u32, agents: u16) -> bool {
        self.stage().borrow_mut().world.set_link_capacity(LinkId(id), agents)
    }

    /// Keeps a link for the brains that allow its action. Says whether there is such a link.
    #[func]
    fn set_link_locked(&self, id: u32, is_locked: bool) -> bool {
        self.stage().borrow_mut().world.set_link_locked(LinkId(id), is_locked)
    }

    /// Removes a link, and says whether there was one.
    #[func]
    fn remove_link(&self, id: u32) -> bool {
        self.stage().borrow_mut().world.remove_link(LinkId(id))
    }

    /// Each key is a distance in units from the nearest point of interest. Its value is the seconds
    /// between the thinks, looks and dodges of agents that are at least that far.
    #[func]
    fn set_lod_bands(&self, bands: AnyDictionary) -> bool {
        let number = |given: Variant| {
            given.try_to_relaxed::<f32>().map_err(|_| format!("`{given}` is not a number"))
        };
        self.tell(|stage| {
            let band = |(distance, every)| Ok((number(distance)?, Lod::every(number(every)?)));
            let mut bands = bands.iter_shared().map(band).collect::<Fallible<Vec<_>>>()?;
            bands.sort_by(|one, other| one.0.total_cmp(&other.0));
            Ok(stage.world.set_lod_bands(&bands)?)
        })
    }

    /// The 2D or 3D nodes, such as the player and the camera, from which the bands are measured.
    #[func]
    fn set_points_of_interest(&self, nodes: Array<Option<Gd<Node>>>) -> bool {
        self.tell(|stage| {
            let body = |node: Gd<Node>| {
                let body = Body::of(node.clone(), stage.pixels_per_unit);
                body.ok_or_else(|| format!("{} is not a Node2D or a Node3D", describe(&node)))
            };
            let bodies = nodes.iter_shared().flatten().map(body).collect::<Result<_, _>>()?;
            stage.points_of_interest = Some(bodies);
            Ok(())
        })
    }

    /// All of the world's state, or nothing after an error.
    #[func]
    fn save(&self) -> PackedByteArray {
        let save = self.ask(|stage| {
            // A scene may be saved as it leaves the tree, or while it is set aside.
            if stage.is_in_tree() {
                stage.despawn_absent();
            }
            stage.report_poses();
            Ok(stage.world.save(&[])?)
        });
        save.unwrap_or_default().into()
    }

    /// Becomes the saved world. Each agent, stimulus and group takes the saved entity that has its label,
    /// now or when it enters the tree. After an error nothing has changed.
    #[func(gd_self)]
    fn load(this: Gd<Self>, save: PackedByteArray) -> bool {
        let stage = this.bind().stage();
        let changes = report(&this.upcast(), joining::load(&stage, save.as_slice()));
        changes.inspect(|changes| changes.lines().for_each(|line| godot_print!("{line}"))).is_some()
    }

    /// The labels of the saved entities that no node has taken since `load`.
    #[func]
    fn get_unclaimed(&self) -> PackedStringArray {
        let stage = self.stage();
        let stage = stage.borrow();
        let all =
            stage.unclaimed.iter().flat_map(|(label, ids)| ids.iter().map(move |id| (label, *id)));
        all.filter(|(_, id)| stage.needs_node(*id)).map(|(label, _)| label.into()).collect()
    }

    /// Despawns those entities, which agents would otherwise go on sensing.
    #[func]
    fn despawn_unclaimed(&self) {
        self.tell(|stage| {
            let mut ids: Vec<_> = stage.unclaimed.values().flatten().copied().collect();
            // Groups go last, once it shows which are left with no members.
            ids.sort_by_key(|id| stage.world.is_group(*id));
            for id in ids {
                if stage.needs_node(id) {
                    stage.world.despawn(id)?;
                }
            }
            Ok(())
        });
    }

    /// Lets the inspector attach on 127.0.0.1, and gives the port, or 0 after an error.
    /// A `port` of 0 takes any that is free.
    #[func]
    fn listen(&self, port: u16) -> u16 {
        self.ask(|stage| stage.listen(port)).unwrap_or(0)
    }
}

impl Stage {
    pub(super) fn load_level(&mut self, path: &str) -> Fallible<()> {
        let ((scheme, own), options) = (split(path), wits_levels::Options::default());
        self.world
            .set_level(wits_levels::load_from(own, &options, |file| scheme.read(file))?.level);
        Ok(())
    }

    pub(super) fn listen(&mut self, port: u16) -> Fallible<u16> {
        let address = self.world.listen(port);
        Ok(address.map_err(|error| format!("cannot listen on port {port}: {error}"))?.port())
    }
}
