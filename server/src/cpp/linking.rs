//! What a program with C++ is linked with: the C++ library, and the user's own sources and libraries.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, bail, ensure};
use carbon_cpp::Request;
use carbon_lir::{Architecture, Target};
use rayon::prelude::*;

use super::{Headers, code};

const SOURCE_ENDINGS: [&str; 6] = ["cpp", "cc", "cxx", "c++", "C", "c"];
const BINARY_ENDINGS: [&str; 4] = ["o", "a", "so", "dylib"];

/// Debian has no libc++ for RISC-V, so a program for that is read and linked with libstdc++.
const CROSS_PACKAGE: &str = "libstdc++-12-dev-riscv64-cross";
const CROSS_HEADERS: &str = "/usr/riscv64-linux-gnu/include/c++";

/// Whether a file on the command line is for the linker, or must be compiled for it.
pub fn is_input(path: &Path) -> bool {
    let is_versioned_library = path.file_name().and_then(OsStr::to_str).is_some_and(|name| name.contains(".so."));
    is_source(path) || has_ending(path, &BINARY_ENDINGS) || is_versioned_library
}

fn is_source(path: &Path) -> bool {
    has_ending(path, &SOURCE_ENDINGS)
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|ending| own == *ending))
}

fn has_cross_library(target: &Target) -> bool {
    target.architecture() == Architecture::Riscv64 && !target.is_host() && Path::new(CROSS_HEADERS).is_dir()
}

/// The argument with which Clang reads the library that a program for `target` is linked with.
pub fn library_argument(target: &Target) -> Option<String> {
    has_cross_library(target).then(|| "-stdlib=libstdc++".to_owned())
}

/// What would give a program for `target` a C++ library, if it has none.
pub fn missing_library(target: &Target) -> Option<String> {
    match target.architecture() {
        _ if target.is_host() => code::compiler().err(),
        _ if has_cross_library(target) => code::compiler().err(),
        Architecture::Riscv64 => Some(format!("there is no C++ library for `{target}`; install `{CROSS_PACKAGE}`")),
        _ => Some(format!("there is no C++ library for `{target}`; use `host` or `riscv64`")),
    }
}

/// The command that links one program. It starts as Clang with the libraries of the target.
pub struct Linking<'a> {
    headers: &'a Headers,
    target: &'a Target,
    /// Where the objects go.
    scratch: &'a Path,
    clang: PathBuf,
    pub command: Vec<String>,
    compiled: Vec<PathBuf>,
}

impl<'a> Linking<'a> {
    /// `folder` is that of the program's main file.
    pub fn new(headers: &'a Headers, target: &'a Target, folder: &Path, scratch: &'a Path) -> Result<Self> {
        let clang = code::compiler().map_err(|reason| anyhow!(reason))?;
        let mut command = vec![clang.display().to_string()];
        let mut linking = Linking { headers, target, scratch, clang, command: Vec::new(), compiled: Vec::new() };
        let arguments = linking.arguments_for(folder)?;
        let is_shared = |argument: &&String| ["--target=", "-pthread"].iter().any(|it| argument.starts_with(it));
        command.extend(arguments.iter().filter(is_shared).cloned());
        let library = arguments.iter().rev().find(|argument| argument.starts_with("-stdlib"));
        match library.map(String::as_str) {
            _ if !target.is_host() => command.push("-static".to_owned()),
            None | Some("-stdlib=libstdc++") => {}
            Some(_) => command.push("-stdlib=libc++".to_owned()),
        }
        linking.command = command;
        Ok(linking)
    }

    fn arguments_for(&self, folder: &Path) -> Result<Vec<String>> {
        let request = Request { folder: folder.display().to_string(), ..Request::default() };
        let session = self.headers.session(&request.folder, &request, Some(self.target), &|| ());
        Ok(session.map_err(|reason| anyhow!(reason))?.overview.arguments.clone())
    }

    /// Each is a source, an object, a library, `-lNAME` or `-LFOLDER`.
    pub fn add(&mut self, inputs: &[PathBuf]) -> Result<()> {
        for (input, object) in inputs.iter().zip(self.compile_all(inputs)) {
            self.command.push(object?.unwrap_or_else(|| input.clone()).display().to_string());
        }
        Ok(())
    }

    /// Adds those of the sources in the compilation database that `is_wanted` picks, and tells whether there were any.
    /// The linker takes only what the program needs of them, so another program's `main` does no harm.
    pub fn add_from_database(&mut self, is_wanted: impl Fn(&Path) -> bool) -> bool {
        let mut sources = self.headers.0.lock().flags.database_sources();
        sources.retain(|source| is_source(source) && is_wanted(source) && !self.compiled.contains(source));
        let mut objects = Vec::new();
        for outcome in self.compile_all(&sources) {
            match outcome {
                Ok(object) => objects.extend(object.map(|object| object.display().to_string())),
                Err(error) => eprintln!("warning: {error:#}"),
            }
        }
        let has_any = !objects.is_empty();
        self.command
            .extend(["-Wl,--start-lib".to_owned()].into_iter().chain(objects).chain(["-Wl,--end-lib".to_owned()]));
        has_any
    }

    /// The object of each input that is a source.
    fn compile_all(&mut self, inputs: &[PathBuf]) -> Vec<Result<Option<PathBuf>>> {
        let first = self.compiled.len();
        self.compiled.extend(inputs.iter().map(|input| dunce::canonicalize(input).unwrap_or_else(|_| input.clone())));
        let compile = |(index, input): (usize, &PathBuf)| {
            let object = self.scratch.join(format!("source{}.o", first + index));
            is_source(input).then(|| self.compile(input, &object).map(|()| object)).transpose()
        };
        inputs.par_iter().enumerate().map(compile).collect()
    }

    fn compile(&self, source: &Path, object: &Path) -> Result<()> {
        ensure!(source.is_file(), "there is no file `{}`", source.display());
        let source = std::path::absolute(source)?;
        let mut arguments = self.arguments_for(source.parent().unwrap_or(&source))?;
        let is_c = has_ending(&source, &["c"]);
        arguments.retain(|argument| !is_c || !argument.starts_with("-std"));
        let mut command = Command::new(&self.clang);
        command.args(["-c", "-O2", "-w", "-ffunction-sections", if is_c { "-xc" } else { "-xc++" }]).args(arguments);
        let output = command.arg(&source).arg("-o").arg(object).stdin(Stdio::null()).output();
        let output = output.with_context(|| format!("cannot run `{}`", self.clang.display()))?;
        if !output.status.success() {
            bail!(
                "Clang can't compile `{}`:\n{}",
                source.display(),
                String::from_utf8_lossy(&output.stderr).trim_end()
            );
        }
        Ok(())
    }
}
