//! The files that a reading of C++ depends on.
//!
//! Clang tells which headers it has read, but not where it has looked in vain. A new file in such a place shadows a
//! header or supplies a missing one, so the places are worked out from the names that the code includes.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use carbon_cpp::Problem;

const SEARCH_OPTIONS: [&str; 5] = ["-I", "-isystem", "-cxx-isystem", "-iquote", "-idirafter"];
const FILE_OPTIONS: [&str; 2] = ["-include", "-imacros"];
const ROOT_OPTIONS: [&str; 2] = ["--sysroot=", "-isysroot"];
/// Where packages put their headers, from the system's root.
const SYSTEM_FOLDERS: [&str; 2] = ["usr/local/include", "usr/include"];

/// A parse, and what it has found.
pub struct Sources<'a> {
    /// Where the code's headers in quotes are looked for first.
    pub folder: &'a Path,
    pub code: &'a [String],
    pub arguments: &'a [String],
    pub headers: &'a [String],
    pub problems: &'a [Problem],
}

/// The folders that arguments and the environment name, and those of the system.
pub fn searched_folders(arguments: &[String]) -> Vec<PathBuf> {
    let root = system_root(arguments);
    let variables = ["CPATH", "CPLUS_INCLUDE_PATH"].into_iter().filter_map(std::env::var_os);
    let from_environment = variables.flat_map(|list| std::env::split_paths(&list).collect::<Vec<_>>());
    values(arguments, &SEARCH_OPTIONS).chain(from_environment).chain(SYSTEM_FOLDERS.map(|it| root.join(it))).collect()
}

fn values<'a>(arguments: &'a [String], options: &'a [&str]) -> impl DoubleEndedIterator<Item = PathBuf> + 'a {
    arguments.iter().filter_map(|argument| options.iter().find_map(|it| argument.strip_prefix(it)).map(PathBuf::from))
}

fn system_root(arguments: &[String]) -> PathBuf {
    values(arguments, &ROOT_OPTIONS).next_back().unwrap_or_else(|| "/".into())
}

impl Sources<'_> {
    /// The headers, and the paths at which a file would change the reading.
    pub fn inputs(&self) -> HashSet<PathBuf> {
        let headers = || self.headers.iter().map(Path::new);
        let searched = searched_folders(self.arguments);
        let mut inputs: HashSet<_> = values(self.arguments, &FILE_OPTIONS).collect();
        let mut names = HashSet::new();
        let mut defined = HashSet::new();
        let mut scan = |folder: &Path, code: &str| {
            for (name, is_quoted) in included_names(code) {
                inputs.extend(is_quoted.then(|| folder.join(name)));
                names.insert(PathBuf::from(name));
            }
            defined.extend(defined_names(code).map(PathBuf::from));
        };
        self.code.iter().for_each(|code| scan(self.folder, code));
        // Reading a pipe could take for ever.
        for header in headers().filter(|header| header.is_file()) {
            let bytes = fs::read(header).unwrap_or_default();
            scan(header.parent().unwrap_or(header), &String::from_utf8_lossy(&bytes));
        }
        // A name that comes from a macro may be looked for beside any header that uses it.
        let system = system_root(self.arguments).join("usr");
        let folders = headers().filter(|header| !header.starts_with(&system)).filter_map(Path::parent);
        inputs.extend(folders.chain([self.folder]).flat_map(|folder| defined.iter().map(|name| folder.join(name))));
        names.extend(defined);
        // If it is put together, it shows only in what was found, or in Clang's complaint.
        for header in headers() {
            names.extend(searched.iter().filter_map(|folder| header.strip_prefix(folder).ok()).map(Path::to_owned));
        }
        for name in self.problems.iter().filter_map(Problem::missing_header) {
            inputs.insert(self.folder.join(name));
            names.insert(name.into());
        }
        inputs.extend(searched.iter().flat_map(|folder| names.iter().map(|name| folder.join(name))));
        inputs.extend(headers().map(Path::to_owned));
        inputs.retain(|path| path.is_absolute() && !path.is_dir());
        inputs
    }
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
