//! The tutorial's commands print what the page says.

use std::process::Command;

#[test]
fn each_command_prints_what_follows_it_on_the_page() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    let page = std::fs::read_to_string(format!("{root}/docs/tutorial.md")).unwrap();
    let page = page.replace("\r\n", "\n");
    let blocks = page.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let commands: Vec<_> = blocks.flat_map(|block| block.split("$ wits ").skip(1)).collect();
    assert!(!commands.is_empty());
    for command in commands {
        let (words, shown) = command.split_once('\n').unwrap();
        let output = Command::new(env!("CARGO_BIN_EXE_wits"))
            .current_dir(format!("{root}/crates/wits/examples/shop"))
            .args(words.split(' '))
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(printed.starts_with(shown), "wits {words} prints:\n{printed}");
    }
}
