//! Scratch workspaces, and runs of the executable in them.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::Once;

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_carbon-analyzer");

/// The number in an environment variable, which makes a seeded test longer or gives it another seed.
pub fn number(variable: &str, default: u64) -> u64 {
    std::env::var(variable).map_or(default, |it| it.parse().unwrap())
}

pub fn demo() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().join("testdata/demo")
}

/// Cargo builds only this package's programs for its tests, so `cargo test -p carbon-analyzer` may find no worker.
pub fn require_worker() {
    static BUILD: Once = Once::new();
    BUILD.call_once(|| {
        if !Path::new(BINARY).with_file_name("carbon-analyzer-llvm").exists() {
            let mut build = Command::new(env!("CARGO"));
            build.args(["build", "-p", "carbon-analyzer-llvm"]).args((!cfg!(debug_assertions)).then_some("--release"));
            assert!(build.status().unwrap().success(), "the worker could not be built");
        }
    });
}

pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn uri(&self, name: &str) -> String {
        format!("file://{}/{name}", self.path().display())
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        run_in(self.path(), arguments)
    }

    pub fn run_with_input(&self, arguments: &[&str], input: &str) -> Run {
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).unwrap();
        command_in(self.path(), arguments).stdin(stdin).output().unwrap().into()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// The findings of `check`, each as `file:line code`.
    pub fn check(&self, arguments: &[&str]) -> Vec<String> {
        self.run(&[&["check", "--format=json"], arguments].concat()).findings()
    }
}

pub fn command_in(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command.current_dir(folder).args(arguments).env_remove("CLICOLOR_FORCE").stdin(Stdio::null());
    command.env("XDG_CACHE_HOME", crate::client::CACHE);
    command
}

pub fn run_in(folder: &Path, arguments: &[&str]) -> Run {
    command_in(folder, arguments).output().unwrap().into()
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Run {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().expect("no signal ends it"), stdout, stderr }
    }
}

impl Run {
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, 0, "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn assert_fails(&self, status: i32, complaint: &str) {
        assert!(self.status == status && self.stderr.contains(complaint), "{self:#?}");
    }

    #[track_caller]
    pub fn json(&self) -> Vec<Value> {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:#?}"))
    }

    #[track_caller]
    pub fn findings(&self) -> Vec<String> {
        let items = self.json();
        let status = |item: &Value| match item["code"].as_str() {
            Some("unreadable-file" | "cpp-unavailable") => 2,
            _ => i32::from(item["severity"] == "error"),
        };
        assert_eq!(self.status, items.iter().map(status).max().unwrap_or(0), "{self:#?}");
        let finding = |item: &Value| format!("{}:{} {}", item["file"], item["line"], item["code"]).replace('"', "");
        items.iter().map(finding).collect()
    }
}
