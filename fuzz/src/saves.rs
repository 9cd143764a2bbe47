//! Saves whose content is edited and whose checksum is right: what loads must step and save again.

use std::sync::LazyLock;

use wits::{Brain, Level, MaterialId, Registry, Spawn, Vec3};

use crate::brains::world;

/// The magic and the version, which the four lengths follow.
const HEAD: usize = 12;

struct Sample {
    brain: Brain,
    head: Vec<u8>,
    content: Vec<u8>,
    /// The bytes that are not letters: an edit to a field's name teaches little.
    editable: Vec<usize>,
}

static SAMPLE: LazyLock<Sample> = LazyLock::new(|| {
    let text = include_str!("../seeds/brain/everything.yaml");
    let brain = Brain::parse("everything.yaml", text, &Registry::new()).unwrap();
    let mut world = world();
    world.set_level(Level::new(8, 4).unwrap());
    world.set_cell(4, 1, MaterialId::WALL).unwrap();
    let gone = world.spawn(Spawn::object("apple").label("gone")).unwrap();
    for (faction, x) in [("red", 0.5), ("blue", 2.5)] {
        let spawn = Spawn::agent(&brain).faction(faction).label(faction);
        world.spawn(spawn.at(Vec3::new(x, 0.0, 1.5))).unwrap();
    }
    world.despawn(gone).unwrap();
    (0..10).for_each(|_| world.step());
    let save = world.save(&[]).unwrap();
    let content = miniz_oxide::inflate::decompress_to_vec(&save[HEAD + 32..]).unwrap();
    let is_editable = |at: &usize| !matches!(content[*at], b'a'..=b'z' | b'_');
    let editable = (0..content.len()).filter(is_editable).collect();
    Sample { brain, head: save[..HEAD].into(), content, editable }
});

/// Every four bytes of the input are an edit: where, with what byte, and how.
pub fn save(edits: &[u8]) {
    let Sample { brain, head, content, editable } = &*SAMPLE;
    let mut content = content.clone();
    for &[low, high, byte, how] in edits.as_chunks().0.iter().take(8) {
        let at = editable[usize::from(u16::from_le_bytes([low, high])) % editable.len()];
        // In MessagePack, 0xce starts a number of 32 bits.
        let new: &[u8] = if how < 192 { &[byte] } else { &[0xce, byte, byte, byte, byte] };
        content.splice(at..=at, new.iter().copied());
    }
    let stored = miniz_oxide::deflate::compress_to_vec(&content, 0);
    let lengths = [stored.len(), content.len(), 0, 0].map(|length| (length as u64).to_le_bytes());
    let mut save = [head, lengths.as_flattened(), &stored].concat();
    save.extend(crc32fast::hash(&save).to_le_bytes());

    let mut world = world();
    world.add_brain(brain).unwrap();
    match world.load(&save) {
        Ok(_) => {
            (0..6).for_each(|_| world.step());
            world.save(&[]).unwrap();
        }
        Err(error) => assert!(edits.len() >= 4, "the save with no edit is refused: {error}"),
    }
}
