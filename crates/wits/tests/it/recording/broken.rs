//! Recordings that are cut, damaged, foreign, newer or from another release.

use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush};
use wits::record::{Ending, RecordError, Recording};
use wits::{EntityId, Registry, Rng, Tick};

use super::{File, guards, replayed};
use crate::host::Host;

const TICKS: u64 = 12;

/// A short recording, the file's length after each step, and an agent.
fn short() -> (Vec<u8>, Vec<usize>, EntityId) {
    let mut host = Host::new();
    let file = File::recording(&mut host.world);
    let [ann, _] = guards(&mut host);
    let step = |tick| {
        host.world.set(ann, "alarm", tick == 5).unwrap();
        host.run(1);
        file.bytes().len()
    };
    let lengths = (0..TICKS).map(step).collect();
    host.world.stop_recording().unwrap();
    (file.bytes(), lengths, ann)
}

/// Asks all that can be asked.
fn rummage(recording: &Recording, agent: EntityId) {
    let last = Tick(recording.ticks().end.0.saturating_sub(1));
    _ = (recording.frame(last), recording.level(last), recording.trace(recording.ticks()));
    _ = (recording.why(agent, last).map(|why| why.to_string()), recording.sources().count());
    _ = replayed(recording, &Registry::new());
}

#[test]
fn a_cut_recording_keeps_every_whole_tick() {
    let (file, lengths, _) = short();
    for cut in 0..file.len() {
        let whole = lengths.iter().filter(|length| **length <= cut).count();
        let Ok(recording) = Recording::open(file[..cut].to_vec()) else {
            assert_eq!(whole, 0);
            continue;
        };
        assert_eq!((recording.ending(), recording.ticks().end.0), (Ending::Cut, whole as u64));
        if cut % 64 == 0 || lengths.contains(&cut) {
            assert_eq!(replayed(&recording, &Registry::new()).unwrap().len(), whole);
        }
    }
}

#[test]
fn damage_to_any_byte_is_noticed() {
    let ((file, lengths, _), mut rng) = (short(), Rng::new(1));
    for at in 0..file.len() {
        let mut damaged = file.clone();
        damaged[at] ^= 1 << (rng.unit() * 8.0) as u32;
        let Ok(recording) = Recording::open(damaged) else { continue };
        let before = lengths.iter().filter(|length| **length <= at).count() as u64;
        assert_eq!(recording.ticks().end.0, before);
        // The last chunk has none after it to show that the file went on.
        let is_damaged = matches!(recording.ending(), Ending::Damaged(from) if from <= at);
        assert!(is_damaged || before == TICKS && recording.ending() == Ending::Cut, "at {at}");
    }
}

/// Each chunk's kind, tick and contents, read as docs/recordings.md describes them.
fn take_apart(file: &[u8]) -> Vec<(u8, [u8; 4], Vec<u8>)> {
    let (mut rest, mut chunks) = (&file[12..], Vec::new());
    let mut steps = InflateState::new_boxed(DataFormat::Raw);
    while let [kind, t0, t1, t2, t3, l0, l1, l2, l3, ..] = *rest {
        let stored = &rest[9..][..u32::from_le_bytes([l0, l1, l2, l3]) as usize];
        let contents = if kind == b'S' {
            let mut buffer = vec![0; 30_000];
            let written = inflate(&mut steps, stored, &mut buffer, MZFlush::None).bytes_written;
            buffer[..written].to_vec()
        } else {
            miniz_oxide::inflate::decompress_to_vec(stored).unwrap()
        };
        chunks.push((kind, [t0, t1, t2, t3], contents));
        rest = &rest[13 + stored.len()..];
    }
    chunks
}

/// A file with right checksums, whatever the contents. They go into uncompressed DEFLATE blocks.
fn put_together(chunks: &[(u8, [u8; 4], Vec<u8>)]) -> Vec<u8> {
    let mut file = b"WITSRECD\x01\0\0\0".to_vec();
    for (kind, tick, contents) in chunks {
        let length = contents.len() as u16;
        let block = [&[0][..], &length.to_le_bytes(), &(!length).to_le_bytes(), contents].concat();
        let chunk = [&[*kind][..], tick, &(block.len() as u32).to_le_bytes(), &block].concat();
        file.extend(chunk.iter().chain(&crc32fast::hash(&chunk).to_le_bytes()));
    }
    file
}

#[test]
fn wrong_contents_behind_right_checksums_never_panic() {
    let ((file, _, ann), mut rng) = (short(), Rng::new(2));
    let chunks = take_apart(&file);
    let same = Recording::open(put_together(&chunks)).unwrap();
    assert_eq!(replayed(&same, &Registry::new()).unwrap().len(), TICKS as usize);
    let mut below = |count: usize| (rng.unit() * count as f32) as usize;
    for _ in 0..1000 {
        let mut chunks = chunks.clone();
        let (at, other) = (below(chunks.len() - 1), below(chunks.len()));
        let byte = below(chunks[at].2.len());
        match below(12) {
            0 => chunks.swap(at, other),
            1 => chunks[at].1[below(4)] = below(256) as u8,
            2 => chunks[at].2.truncate(byte),
            3 => _ = chunks[at].2.splice(byte..byte, [0xff; 9]),
            _ => chunks[at].2[byte] = below(256) as u8,
        }
        Recording::open(put_together(&chunks)).iter().for_each(|opened| rummage(opened, ann));
    }
}

#[test]
fn another_releases_recording_can_be_viewed_but_not_run() {
    let (file, _, ann) = short();
    let mut chunks = take_apart(&file);
    chunks[0].2 = br#"{"release":"9.9.9","rate":60,"novelty":1}"#.to_vec();
    chunks.insert(3, (b'?', [0; 4], b"a kind of chunk yet to come".to_vec()));
    let recording = Recording::open(put_together(&chunks)).unwrap();
    let refusal = RecordError::OtherRelease("9.9.9".into());
    assert_eq!(replayed(&recording, &Registry::new()), Err(refusal));
    assert!(recording.why(ann, Tick(5)).unwrap().states().eq(["fight"]));
}

#[test]
fn a_foreign_or_newer_file_is_refused_with_its_cause() {
    let refusal = |file: &[u8]| Recording::open(file.to_vec()).unwrap_err();
    assert_eq!([refusal(b""), refusal(b"WITSSAVE")], [RecordError::Foreign, RecordError::Foreign]);
    assert_eq!(refusal(b"WITSRECD\x02\0\0\0"), RecordError::Newer(2));
    assert_eq!(refusal(b"WITSRECD\x01\0\0\0"), RecordError::Empty);
}
