//! The header keeps all that `abi.txt` records of it, so a game built on an older one goes on working.

use std::collections::BTreeSet;

use crate::{here, read};

/// A line for each function, constant, type and field. A field's line has its place in its struct.
fn promises(header: &str) -> BTreeSet<String> {
    let (_, body) = header.split_once("*/").unwrap();
    let (mut all, mut statement) = (BTreeSet::new(), String::new());
    let (mut open, mut place, mut may_grow) = (None, 0, false);
    for line in body.lines().map(str::trim) {
        if line.starts_with("#define WITS_") {
            all.insert(line.to_owned());
        } else if let Some(name) =
            line.strip_prefix("typedef struct ").and_then(|it| it.strip_suffix(" {"))
        {
            (open, place) = (Some(name), 0);
        } else if line.starts_with('}') {
            all.extend(
                open.take().filter(|_| !may_grow).map(|name| format!("{name} has {place} fields")),
            );
        } else if !(line.is_empty() || line.starts_with(['/', '#']) || line.starts_with("extern")) {
            statement = format!("{statement} {line}").trim_start().replace("struct ", "");
            if line.ends_with(';') {
                may_grow = if place == 0 { line == "uint32_t size;" } else { may_grow };
                let field = open.map(|name| format!("{name} {place:02}: ")).unwrap_or_default();
                all.insert(field + &std::mem::take(&mut statement));
                place += 1;
            }
        }
    }
    all
}

pub(crate) fn assert_kept(header: &str) {
    let (today, record) = (promises(header), here("tests/abi.txt"));
    let made = BTreeSet::from_iter(read(&record).lines().map(String::from));
    let broken = Vec::from_iter(made.difference(&today));
    assert!(broken.is_empty(), "games may rely on these, which are gone or changed: {broken:#?}");
    if std::env::var_os("WITS_BLESS").is_some() {
        let lines = String::from_iter(today.iter().map(|line| format!("{line}\n")));
        std::fs::write(record, lines).unwrap();
    } else {
        let new = Vec::from_iter(today.difference(&made));
        assert!(new.is_empty(), "WITS_BLESS=1 adds these to abi.txt, for good: {new:#?}");
    }
}
