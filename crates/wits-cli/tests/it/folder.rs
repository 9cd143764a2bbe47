//! A scratch folder in which tests run the command.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Folder(TempDir);

/// What a command did.
pub struct Ran {
    pub status: i32,
    pub bytes: Vec<u8>,
    pub out: String,
    pub errors: String,
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let [out, errors] = [&output.stdout, &output.stderr]
            .map(|bytes| String::from_utf8_lossy(bytes).into_owned());
        Self { status: output.status.code().unwrap(), bytes: output.stdout, out, errors }
    }
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wits"));
        command.current_dir(self.0.path()).args(words.split(' '));
        command
    }

    /// Runs `wits` with words split at spaces.
    pub fn run(&self, words: &str) -> Ran {
        self.run_with(words, &[])
    }

    /// The same with further arguments, which may hold spaces.
    pub fn run_with(&self, words: &str, arguments: &[&str]) -> Ran {
        self.command(words).args(arguments).output().unwrap().into()
    }

    /// Runs a command that must succeed, and gives its output.
    pub fn printed(&self, words: &str) -> String {
        let ran = self.run(words);
        assert_eq!(ran.status, 0, "{words}: {}", ran.errors);
        ran.out
    }

    /// Runs a command that must succeed, and parses each line of its output.
    pub fn json(&self, words: &str) -> Vec<Value> {
        self.printed(words).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Runs a command that must be refused, with each of `causes` in the message.
    pub fn refuses(&self, words: &str, causes: &[&str]) {
        let ran = self.run(words);
        assert_eq!(ran.status, 2, "{words}: {}{}", ran.out, ran.errors);
        causes.iter().for_each(|cause| {
            assert!(ran.errors.contains(cause), "{words}: no `{cause}` in {}", ran.errors)
        });
    }
}
