//! Fills the wards with villagers, guards and thieves, and tells each where its places are.

use wits::sense::Relation;
use wits::{Lod, Spawn, Vec2, lift};
use wits_sandbox::{Error, Stage};

use super::layout::{Layout, Place};

/// The factions. A thief is wanted only while it carries a stolen purse.
pub(super) const TOWN: &str = "town";
pub(super) const WANTED: &str = "wanted";
const WATCH: &str = "watch";
pub(super) const THIEVES: &str = "thieves";

/// A kind of person.
struct Role {
    brain: &'static str,
    faction: &'static str,
    /// Memory keys that get a spot of the person's own at a place.
    spots: &'static [(&'static str, Place)],
    /// The memory key that gets the middle of the ward.
    middle: Option<&'static str>,
}

const ROLES: [Role; 3] = [
    Role {
        brain: "villager",
        faction: TOWN,
        spots: &[
            ("home", Place::Homes),
            ("field", Place::Field),
            ("mill", Place::Mill),
            ("bakery", Place::Bakery),
            ("well", Place::Well),
            ("tavern", Place::Tavern),
            ("woods", Place::Woods),
        ],
        middle: None,
    },
    Role { brain: "guard", faction: WATCH, spots: &[], middle: Some("beat") },
    Role {
        brain: "thief",
        faction: THIEVES,
        spots: &[("den", Place::Woods), ("jail", Place::Jail)],
        middle: Some("haunt"),
    },
];

/// The role of a ward's `number`th person: of a hundred, four are guards and three are thieves.
fn role_of(number: usize) -> usize {
    match number {
        _ if number % 25 == 12 => 1,
        _ if number % 33 == 16 => 2,
        _ => 0,
    }
}

/// Spawns `count` people ward by ward, so that neighbors lie together in memory too.
pub(super) fn settle(
    count: usize,
    think_every: f32,
    layout: &Layout,
    stage: &mut Stage,
) -> Result<(), Error> {
    // Factions are hostile unless told otherwise, which leaves everyone against the wanted, and the
    // thieves wary of the watch.
    for (faction, toward, relation) in [
        (TOWN, WATCH, Relation::Neutral),
        (TOWN, THIEVES, Relation::Neutral),
        (WATCH, TOWN, Relation::Neutral),
        (WATCH, THIEVES, Relation::Neutral),
        (THIEVES, TOWN, Relation::Friendly),
        (THIEVES, WANTED, Relation::Neutral),
        (WANTED, TOWN, Relation::Neutral),
        (WANTED, THIEVES, Relation::Neutral),
    ] {
        stage.world.set_relation(faction, toward, relation);
    }
    let brains = ROLES.iter().map(|role| stage.brain(role.brain)).collect::<Result<Vec<_>, _>>()?;
    let mut spawned = [0; ROLES.len()];
    for ward in 0..layout.wards() {
        let people = count / layout.wards() + usize::from(ward < count % layout.wards());
        for index in (0..people).map(role_of) {
            let (role, rng) = (&ROLES[index], &mut stage.rng);
            spawned[index] += 1;
            let spawn = Spawn::agent(&brains[index])
                .label(&format!("{}{}", role.brain, spawned[index]))
                .faction(role.faction)
                .at(lift(layout.street_spot(ward, rng), 0.0));
            let spots = role.spots.iter().map(|&(key, place)| (key, layout.spot(ward, place, rng)));
            let spots = spots.chain(role.middle.map(|key| (key, layout.middle(ward))));
            let tell = |spawn: Spawn, (key, spot): (&str, Vec2)| spawn.set(key, lift(spot, 0.0));
            let spawn = spots.fold(spawn, tell);
            let id = stage.spawn(spawn)?;
            stage.world.set_lod(id, Some(Lod::new(think_every, 0.0, 0.0)))?;
        }
    }
    Ok(())
}
