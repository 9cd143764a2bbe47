//! `wits completions`.

use crate::folder::Folder;

#[test]
fn each_shell_is_told_of_commands_and_flags() {
    let folder = Folder::with(&[]);
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let ran = folder.run(&format!("completions {shell}"));
        assert_eq!(ran.status, 0, "{}", ran.errors);
        assert!(ran.out.contains("sweep") && ran.out.contains("always-awake"), "{shell}");
    }
    folder.refuses("completions csh", &["bash"]);
}
