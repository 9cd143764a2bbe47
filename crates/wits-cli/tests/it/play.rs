//! `wits play`, as far as it goes with no display.

use crate::folder::Folder;

#[test]
#[cfg(any(target_os = "linux", not(feature = "window")))]
fn with_no_window_it_points_to_run() {
    let folder = Folder::with(&[]);
    for words in ["play", "play stealth --seed 3 --threads 1 --set guard.vision=1"] {
        let mut command = folder.command(words);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        let output = command.output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{errors}");
        assert!(errors.contains("window") && errors.contains("`wits run`"), "{errors}");
    }
}

#[test]
#[cfg(feature = "window")]
fn bad_input_is_refused_before_a_window_opens() {
    let folder = Folder::with(&[]);
    folder.refuses("play stelth", &["no sample game named `stelth`", "stealth"]);
    folder.refuses("play stealth --set guard.visoin=1", &["visoin"]);
    folder.refuses("play --set guard.vision=1", &["GAME_OR_SCENARIO"]);
}
