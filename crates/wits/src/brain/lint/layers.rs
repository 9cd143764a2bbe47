//! Finds layers of influence that are misspelled, or declared in two ways.

use super::{Linter, MOST_WARNINGS, NameKind, WorldView, nearest_typo};
use crate::base::{EntityId, Name};
use crate::brain::{Problem, Program, Warning};
use crate::scene::Map;

/// The layers that a brain uses, and that are nearly spelled like one which it declares. They are
/// not warned of again.
pub(crate) fn misspelled_layers(program: &mut Program) -> Vec<Problem> {
    let mentions = &mut program.mentions;
    let declared = Vec::from_iter(mentions.words(NameKind::DeclaredLayer).map(String::from));
    let mut warnings = Vec::new();
    mentions.places.retain(|(name_kind, word), place| {
        let is_used = matches!(name_kind, NameKind::Layer | NameKind::StampedLayer)
            && !declared.contains(word);
        let near =
            is_used.then(|| nearest_typo(word, declared.iter().map(String::as_str))).flatten();
        warnings.extend(near.map(|near| {
            let help = format!("did you mean `{near}`? If not, declare both under `influence`");
            Problem::warning(place, NameKind::StampedLayer.absence(word), help)
        }));
        near.is_none()
    });
    warnings
}

/// Visits the layers that may be read or stamped with no warning.
pub(super) fn each_known(world: &WorldView, add: &mut impl FnMut(NameKind, Name)) {
    let programs = || world.brains.iter().map(|brain| brain.program());
    let maps = &world.scene.influence.maps;
    let defined = maps.iter().filter(|map| map.declared_by != Name::NONE).map(|map| map.name);
    for name in programs().flat_map(|it| &it.layers).map(|it| it.0).chain(defined) {
        [NameKind::DeclaredLayer, NameKind::StampedLayer, NameKind::Layer]
            .into_iter()
            .for_each(|it| add(it, name));
    }
    let stamped =
        programs().flat_map(|it| it.mentions.words(NameKind::StampedLayer)).map(Name::new);
    stamped.chain(maps.iter().map(|map| map.name)).for_each(|name| add(NameKind::Layer, name));
}

impl Linter {
    /// Warns of the layers themselves, and says whether there are others than before.
    pub(super) fn check_layers(
        &mut self,
        world: &WorldView,
        has_new_brains: bool,
        warnings: &mut Vec<Warning>,
    ) -> bool {
        let count = world.scene.influence.maps.len();
        let has_news = std::mem::replace(&mut self.layers, count) != count;
        for (name, problem) in
            if has_news || has_new_brains { judge(world) } else { Default::default() }
        {
            if self.warned.len() < MOST_WARNINGS
                && self.warned.insert((Name::NONE, NameKind::Layer, name))
            {
                warnings.push(Warning::of(EntityId::NONE, &problem));
            }
        }
        has_news
    }
}

/// The declarations that have no effect, and the layers that only the game names and that are nearly
/// spelled like another. Each comes with its layer.
fn judge(world: &WorldView) -> Vec<(Name, Problem)> {
    let (scene, mut problems) = (world.scene, Vec::new());
    let programs = || world.brains.iter().map(|brain| brain.program());
    for (program, (name, layer)) in
        programs().flat_map(|it| it.layers.iter().map(move |layer| (it, layer)))
    {
        let Some(map) = scene.influence.map(*name).filter(|map| map.layer != *layer) else {
            continue;
        };
        let owner = programs().find(|other| Name::new(&other.name) == map.declared_by);
        let word = scene.words.get(*name).unwrap_or_default();
        let place = program.mentions.places.get(&(NameKind::DeclaredLayer, word.into()));
        if let Some((owner, place)) = owner.zip(place) {
            let message =
                format!("the brain `{}` has declared the layer `{word}` otherwise", owner.name);
            let help = "declare it once, in a file that both `import`".into();
            problems.push((*name, Problem::warning(place, message, help)));
        }
    }
    let word = |map: &Map| scene.words.get(map.name);
    let declared = scene.influence.maps.iter().filter(|map| map.declared_by != Name::NONE);
    let declared = declared.filter_map(word);
    for map in scene.influence.maps.iter().filter(|map| map.declared_by == Name::NONE) {
        // A brain that names it is warned at that place.
        if programs().all(|it| it.words.get(map.name).is_none())
            && let Some(word) = word(map)
            && let Some(near) = nearest_typo(word, declared.clone())
        {
            let (message, help) =
                (NameKind::StampedLayer.absence(word), format!("did you mean `{near}`?"));
            problems.push((map.name, Problem::warning(&Default::default(), message, help)));
        }
    }
    problems
}
