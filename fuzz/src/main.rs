//! Feeds the reader named by `WITS_READER`, and uses what it accepts. One program serves them all,
//! because linking is slow.

#![no_main]

mod brains;
mod levels;
mod saves;

use std::sync::LazyLock;

static READER: LazyLock<fn(&[u8])> =
    LazyLock::new(|| match std::env::var("WITS_READER").unwrap_or_default().as_str() {
        "expression" => brains::expression,
        "brain" => brains::brain,
        "scenario" => brains::scenario,
        "pddl" => brains::pddl,
        "grid" => |bytes| levels::level("level.txt", bytes),
        "tiled" => |bytes| levels::level("level.tmx", bytes),
        "ldtk" => |bytes| levels::level("level.ldtk", bytes),
        "scen" => levels::queries,
        "mesh" => levels::mesh,
        "obj" => levels::model,
        "gltf" => levels::gltf,
        "save" => saves::save,
        other => panic!("WITS_READER is `{other}`, which names no reader; use fuzz/run"),
    });

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| READER(bytes));
