//! `wits run --listen`, and what `wits inspect` refuses before it opens a window.

use crate::folder::Folder;

#[cfg(feature = "window")]
#[test]
fn a_run_that_listens_can_be_watched() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    use wits::debug::protocol::Query;
    use wits_inspector::source::Client;

    let folder = Folder::with(&[]);
    let mut command = folder.command("run stealth --listen 0 --seconds 60");
    let mut game = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(game.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let address = line.strip_prefix("listening on ").unwrap().split(';').next().unwrap();
    let mut client = Client::attach(address.parse().unwrap()).unwrap();
    client.send(&Query::default()).unwrap();
    let report = std::iter::repeat_with(|| client.report().unwrap()).flatten().next().unwrap();
    let port = address.rsplit(':').next().unwrap();
    folder.refuses(&format!("run stealth --listen {port}"), &["cannot listen on port"]);
    game.kill().and_then(|()| game.wait()).unwrap();
    assert!(report.frame.labels.iter().any(|(_, name)| &**name == "bo"));
}

#[test]
fn listening_does_not_change_a_run() {
    let run = |more| Folder::with(&[]).json(&format!("run stealth --seconds 0.3 --json{more}"));
    assert_eq!(run(" --listen 0"), run(""));
}

#[cfg(feature = "window")]
#[test]
fn inspect_names_what_is_wrong_with_its_argument() {
    let folder = Folder::with(&[("notes.txt", "no recording at all")]);
    folder.refuses("inspect 99999", &["a port from 1 to 65535"]);
    folder.refuses("inspect missing.wits", &["cannot read missing.wits"]);
    folder.refuses("inspect notes.txt", &["not a Wits recording"]);
}
