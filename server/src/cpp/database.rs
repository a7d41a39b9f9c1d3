//! `compile_commands.json`, as <https://clang.llvm.org/docs/JSONCompilationDatabase.html> specifies it.
//!
//! Its commands are often for another compiler or language, so only what says how to read a header is taken.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use carbon_workspace::config::allow_list;
use carbon_workspace::scope::without_dots;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::disk;
use crate::host::Native;

/// From the workspace's root.
const PLACES: [&str; 2] = ["compile_commands.json", "build/compile_commands.json"];

const CPP_ENDINGS: [&str; 17] =
    ["cc", "cp", "cpp", "cxx", "c++", "C", "CC", "CPP", "CXX", "C++", "cppm", "cxxm", "ixx", "hh", "hpp", "hxx", "H"];
/// These are C++ to `g++` and `clang++`.
const C_ENDINGS: [&str; 2] = ["c", "h"];

/// Response files may name each other, or themselves.
const MAX_RESPONSE_FILES: usize = 64;

#[derive(Default)]
pub struct Database {
    /// The first C++ file of each folder, with that folder.
    commands: Vec<(PathBuf, Command)>,
    /// Why some or all of it is ignored.
    faults: Vec<String>,
    sources: Vec<PathBuf>,
    compiled: Vec<PathBuf>,
}

struct Command {
    directory: PathBuf,
    arguments: Vec<String>,
}

#[derive(Deserialize)]
struct Entry {
    directory: PathBuf,
    file: PathBuf,
    arguments: Option<Vec<String>>,
    command: Option<String>,
}

impl Database {
    pub fn read(root: &Path) -> Database {
        let mut database = Database { sources: PLACES.map(|place| root.join(place)).into(), ..Database::default() };
        if let Some(place) = PLACES.iter().find(|place| root.join(place).is_file())
            && let Err(error) = database.add_entries(&root.join(place))
        {
            database.faults.push(format!("flags may be missing, because of `{place}`: {error:#}"));
        }
        database
    }

    /// A bad entry doesn't keep the others out.
    fn add_entries(&mut self, path: &Path) -> Result<()> {
        // That of a large project is far beyond the limit for a source file.
        let bytes = fs::read(path)?;
        let text = String::from_utf8_lossy(&bytes);
        let entries: Vec<&RawValue> = serde_json::from_str(text.trim_start_matches('\u{FEFF}'))?;
        let (mut folders, mut outcome) = (HashSet::new(), Ok(()));
        for (entry, number) in entries.into_iter().zip(1..) {
            let added = self.add_entry(entry, path.parent().unwrap_or(path), &mut folders);
            outcome = outcome.and(added.with_context(|| format!("in entry {number}")));
        }
        outcome
    }

    /// `folders` are those that have a command already, as the entries spell them.
    fn add_entry(&mut self, entry: &RawValue, base: &Path, folders: &mut HashSet<PathBuf>) -> Result<()> {
        let Entry { directory, file, arguments, command } = serde_json::from_str(entry.get())?;
        let directory = base.join(directory);
        let folder = directory.join(file.parent().unwrap_or(&file));
        self.compiled.push(directory.join(&file));
        if folders.contains(&folder) {
            return Ok(());
        }
        let arguments = arguments.or_else(|| split_words(&command?, cfg!(windows)));
        let arguments = arguments.context("it has neither `arguments` nor a `command` that a shell would take")?;
        if is_cpp(&file, &arguments) {
            self.commands.push((resolved(&folder), Command { directory, arguments }));
            folders.insert(folder);
        }
        Ok(())
    }

    /// Those of all languages, each once.
    pub fn compiled_files(&self) -> Vec<PathBuf> {
        self.compiled.iter().map(|file| resolved(file)).collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub fn sources(&self) -> &[PathBuf] {
        &self.sources
    }

    /// Those of the C++ file that is nearest to `folder`, and why some may be missing.
    pub fn arguments_near(&mut self, folder: &Path) -> (Vec<String>, Vec<String>) {
        let (folder, mut faults) = (resolved(folder), self.faults.clone());
        let distance = |other: &Path| {
            let shared = other.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
            (Reverse(shared), other.components().count())
        };
        let Some((_, command)) = self.commands.iter().min_by_key(|(other, _)| distance(other)) else {
            return (Vec::new(), faults);
        };
        let written = command.expanded(&mut self.sources, &mut faults);
        let (mut arguments, _) = allow_list::partition(&Native, &unwrapped(&written), &command.directory);
        arguments.retain(|argument| applies_to_carbon(argument));
        // Where a forced header is found depends on whether the build has made it yet.
        let forced = arguments.iter().filter_map(|it| it.strip_prefix("-include").or(it.strip_prefix("-imacros")));
        for header in forced.map(|name| without_dots(&command.directory.join(name))) {
            self.sources.extend(Some(header).filter(|header| !self.sources.contains(header)));
        }
        if arguments.iter().any(|argument| argument.starts_with("-W")) {
            arguments.push("-Wno-unknown-warning-option".to_owned());
        }
        (arguments, faults)
    }
}

impl Command {
    /// With the contents of each `@file` in its place.
    fn expanded(&self, sources: &mut Vec<PathBuf>, faults: &mut Vec<String>) -> Vec<String> {
        let (mut expanded, mut count) = (Vec::new(), 0);
        let mut pending: Vec<_> = self.arguments.iter().rev().cloned().collect();
        while let Some(argument) = pending.pop() {
            let Some(name) = argument.strip_prefix('@') else {
                expanded.push(argument);
                continue;
            };
            // CMake writes one for each file during the build, with nothing but flags for modules.
            if name.ends_with(".modmap") {
                continue;
            }
            let path = without_dots(&self.directory.join(name));
            sources.extend(Some(path).filter(|path| !sources.contains(path)));
            count += 1;
            match read_response_file(&self.directory.join(name), count) {
                Ok(inner) => pending.extend(inner.into_iter().rev()),
                Err(error) => faults.push(format!("the flags in `{}` are missing: {error}", name.escape_debug())),
            }
        }
        faults.dedup();
        expanded
    }
}

/// It is the command's `count`th.
fn read_response_file(path: &Path, count: usize) -> Result<Vec<String>> {
    ensure!(count <= MAX_RESPONSE_FILES, "the command leads to more than {MAX_RESPONSE_FILES} such files");
    ensure!(path.is_file(), "there is no such file");
    let text = disk::read(path)?.text.trim_start_matches('\u{FEFF}').replace('\r', "\n");
    split_words(&text, cfg!(windows)).context("a quote in it is not closed")
}

/// On Windows a backslash separates folders, and escapes nothing but a quote.
fn split_words(command: &str, is_windows: bool) -> Option<Vec<String>> {
    match is_windows {
        true => shlex::split(&command.replace('\\', r"\\").replace(r#"\\""#, r#"\""#)),
        false => shlex::split(command),
    }
}

fn is_cpp(file: &Path, arguments: &[String]) -> bool {
    let language = arguments.iter().enumerate().rev().find_map(|(index, argument)| match argument.as_str() {
        "-x" | "--language" => arguments.get(index + 1).map(String::as_str),
        other => other.strip_prefix("-x").or(other.strip_prefix("--language=")),
    });
    let ending = file.extension().and_then(|ending| ending.to_str()).unwrap_or_default();
    // A launcher such as `ccache` may stand before the compiler.
    let is_cpp_driver = |argument: &String| argument.rsplit('/').next().is_some_and(|name| name.contains("++"));
    let mut programs = arguments.iter().take(2).filter(|argument| !argument.starts_with('-'));
    match language.filter(|&language| language != "none") {
        Some(language) => language.starts_with("c++"),
        None => CPP_ENDINGS.contains(&ending) || C_ENDINGS.contains(&ending) && programs.any(is_cpp_driver),
    }
}

/// Takes out what is passed on to the preprocessor or the front end, which then meets the allow-list like the rest.
fn unwrapped(arguments: &[String]) -> Vec<String> {
    let plain = arguments.iter().filter(|argument| !matches!(argument.as_str(), "-Xclang" | "-Xpreprocessor"));
    let parts = |argument: &String| match argument.strip_prefix("-Wp,") {
        Some(list) => list.split(',').map(str::to_owned).collect(),
        None => vec![argument.clone()],
    };
    plain.flat_map(parts).collect()
}

/// A warning is no error to the Carbon compiler, which also has its own library. GCC ignores a standard of C.
fn applies_to_carbon(argument: &str) -> bool {
    let is_for_c = argument.strip_prefix("-std=").is_some_and(|standard| !standard.contains("++"));
    // Named again, the system's folders would come before libc++.
    let folder = ["-isystem", "-I"].into_iter().find_map(|option| argument.strip_prefix(option)).map(Path::new);
    let is_default_folder = folder.is_some_and(|it| it == Path::new("/usr/include"));
    // GCC has values that Clang refuses, as in `-Wframe-larger-than=1kB`.
    let is_tuned_warning = argument.starts_with("-W") && argument.contains('=');
    !is_for_c
        && !is_default_folder
        && !is_tuned_warning
        && !["-Werror", "-Wfatal-errors", "-stdlib="].iter().any(|prefix| argument.starts_with(prefix))
}

/// One spelling for each folder, whether or not it exists.
fn resolved(folder: &Path) -> PathBuf {
    dunce::canonicalize(folder).unwrap_or_else(|_| without_dots(folder))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_command_for_windows_keeps_its_backslashes() {
        let words = super::split_words(r#"C:\llvm\clang++.exe -I"C:\my lib" -DNAME=\"a\""#, true).unwrap();
        assert_eq!(words, [r"C:\llvm\clang++.exe", r"-IC:\my lib", r#"-DNAME="a""#]);
    }
}
