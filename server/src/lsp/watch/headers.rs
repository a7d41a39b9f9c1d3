//! Finds the readings of C++ that the disk has outdated.
//!
//! Clang tells which headers it has read, but not where it has looked in vain. A new file in such a place shadows a
//! header or supplies a missing one, so the places are worked out from the names that the code includes.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::probes::Probes;
use super::stamp::{Stamp, is_redirected_since};
use crate::cpp::{Headers, Reading};
use crate::disk;

const SEARCH_OPTIONS: [&str; 5] = ["-I", "-isystem", "-cxx-isystem", "-iquote", "-idirafter"];
const FILE_OPTIONS: [&str; 2] = ["-include", "-imacros"];
const ROOT_OPTIONS: [&str; 2] = ["--sysroot=", "-isysroot"];
/// Where packages put their headers, from the system's root.
const SYSTEM_FOLDERS: [&str; 2] = ["usr/local/include", "usr/include"];

#[derive(Default)]
pub struct Readings {
    /// Each with the paths that it depends on.
    followed: Vec<(Reading, HashSet<PathBuf>)>,
    probes: Probes,
}

impl Readings {
    /// Has `headers` forget what is outdated, and tells whether there was any.
    pub fn forget_outdated(&mut self, headers: &Headers) -> bool {
        let mut changed = self.probes.take_changed();
        for reading in headers.new_readings() {
            let inputs = inputs_of(&reading);
            changed.extend(self.follow(&reading, &inputs));
            self.followed.push((reading, inputs));
        }
        self.followed.retain(|(reading, _)| reading.is_in_use());
        let outdated = self.followed.extract_if(.., |(_, inputs)| changed.iter().any(|path| inputs.contains(path)));
        let outdated: Vec<_> = outdated.map(|(reading, _)| reading).collect();
        !changed.is_empty() && headers.forget(&changed, &outdated)
    }

    /// Gives the inputs that have changed already.
    fn follow(&mut self, reading: &Reading, inputs: &HashSet<PathBuf>) -> Vec<PathBuf> {
        let mut changed: Vec<_> = inputs.iter().filter(|path| self.probes.add(path, reading.start)).cloned().collect();
        let was_deleted = |header: &PathBuf| {
            let nearest = header.ancestors().find(|path| path.exists()).filter(|nearest| nearest != header);
            nearest.is_some_and(|folder| Stamp::after_reading(folder, reading.start).is_in_doubt())
        };
        changed.extend(reading.unit().files.iter().map(PathBuf::from).filter(was_deleted));
        let present: Vec<_> = inputs.iter().filter(|path| path.exists()).collect();
        let above: HashSet<_> = present.iter().flat_map(|path| path.ancestors()).collect();
        for redirected in above.into_iter().filter(|path| is_redirected_since(path, reading.start)) {
            changed.extend(present.iter().filter(|path| path.starts_with(redirected)).map(|&path| path.clone()));
        }
        changed
    }
}

fn inputs_of(reading: &Reading) -> HashSet<PathBuf> {
    let values = |options: &'static [&str]| {
        let value =
            |argument: &String| options.iter().find_map(|option| argument.strip_prefix(option)).map(PathBuf::from);
        reading.arguments.iter().filter_map(value)
    };
    let own_folder = Path::new(&reading.request.folder);
    let unit = reading.unit();
    let headers = || unit.files.iter().map(Path::new);
    let system_root = values(&ROOT_OPTIONS).next_back().unwrap_or_else(|| "/".into());
    let searched: Vec<_> = values(&SEARCH_OPTIONS).chain(SYSTEM_FOLDERS.map(|it| system_root.join(it))).collect();
    let mut inputs: HashSet<_> = values(&FILE_OPTIONS).chain(reading.flag_sources.iter().cloned()).collect();
    let mut names = HashSet::new();
    let mut defined = HashSet::new();
    let mut scan = |folder: &Path, code: &str| {
        for (name, is_quoted) in included_names(code) {
            inputs.extend(is_quoted.then(|| folder.join(name)));
            names.insert(PathBuf::from(name));
        }
        defined.extend(defined_names(code).map(PathBuf::from));
    };
    reading.request.fragments.iter().for_each(|code| scan(own_folder, code));
    for header in headers() {
        disk::read(header).into_iter().for_each(|it| scan(header.parent().unwrap_or(header), &it.text));
    }
    // A name that comes from a macro may be looked for beside any header that uses it.
    let folders = headers().filter(|header| !header.starts_with(system_root.join("usr"))).filter_map(Path::parent);
    inputs.extend(folders.chain([own_folder]).flat_map(|folder| defined.iter().map(|name| folder.join(name))));
    names.extend(defined);
    // If it is put together, it shows only in what was found, or in Clang's complaint.
    for header in headers() {
        names.extend(searched.iter().filter_map(|folder| header.strip_prefix(folder).ok()).map(Path::to_owned));
    }
    let missing = unit.problems.iter().filter_map(|it| it.message.strip_prefix('\'')?.split_once("' file not found"));
    for (name, _) in missing {
        inputs.insert(own_folder.join(name));
        names.insert(name.into());
    }
    inputs.extend(searched.iter().flat_map(|folder| names.iter().map(|name| folder.join(name))));
    inputs.extend(headers().map(Path::to_owned));
    inputs.retain(|path| path.is_absolute() && !path.is_dir());
    inputs
}

/// What follows `#include`, `#include_next` and `__has_include(`, with whether it is in quotes.
fn included_names(code: &str) -> impl Iterator<Item = (&str, bool)> {
    code.match_indices("include").filter_map(|(offset, word)| {
        let rest = code[offset + word.len()..].trim_start_matches("_next").trim_start_matches([' ', '\t', '(']);
        let name = rest.strip_prefix(['"', '<'])?.split(['"', '>', '\n']).next()?;
        (!name.is_empty()).then_some((name, rest.starts_with('"')))
    })
}

/// The names in lines such as `#define CONFIG "config.h"`.
fn defined_names(code: &str) -> impl Iterator<Item = &str> {
    let definitions = code.lines().filter(|line| line.trim_start_matches(['#', ' ', '\t']).starts_with("define"));
    let values = definitions.filter_map(|line| line.split(['"', '<', '>']).nth(1));
    values.filter(|value| Path::new(value).extension().is_some() && !value.contains([' ', '%']))
}
