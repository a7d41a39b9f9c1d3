//! Links objects into an executable.

mod half;
mod helpers;
mod libgcc;
mod report;
mod runtime;

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, Stdio};

use carbon_lir::{Request, Target, WorkerError};

/// For RISC-V it is LLD, with our own runtime. For the host it is the C compiler, with its C library. A program with C++
/// names the Clang that links it.
pub struct Linker<'a> {
    programs: Vec<&'a str>,
    package: &'static str,
    /// For that Clang.
    arguments: Option<&'a [String]>,
}

impl<'a> Linker<'a> {
    pub fn for_target(target: &Target, cpp_linker: &'a [String]) -> Result<Self, WorkerError> {
        let problem = || format!("cannot link a program for `{target}`; use `host`, `riscv64` or `riscv32`");
        let (programs, package) = target.linkers().ok_or_else(|| WorkerError::Machine(problem()))?;
        Ok(match cpp_linker.split_first() {
            Some((clang, arguments)) => Self { programs: vec![clang], package: "clang-22", arguments: Some(arguments) },
            None => Self { programs: programs.to_vec(), package, arguments: None },
        })
    }

    pub fn link(&self, mut objects: Vec<Vec<u8>>, request: &Request, executable: &Path) -> Result<(), WorkerError> {
        let Self { ref programs, package, arguments } = *self;
        let (flags, library) = match request.machine.target.architecture().is_riscv() {
            // Clang takes `--no-demangle` for every linker, but passes the others on as they are.
            false if cfg!(target_os = "macos") => (["-Wl,--no-demangle", "-Wl,-dead_strip"].as_slice(), None),
            _ if arguments.is_some() => (["-fuse-ld=lld", "-Wl,--no-demangle", "-Wl,--gc-sections"].as_slice(), None),
            true => (["-static", "--no-demangle", "--gc-sections"].as_slice(), runtime::add_to(&mut objects, request)?),
            false => (["-Wl,--no-demangle", "-Wl,--gc-sections"].as_slice(), Some("-lm".into())),
        };
        if runtime::is_checked(request) {
            objects.push(runtime::checks(&request.machine)?);
        }
        // Only a program with C++ has calls that may lack a callee.
        let has_cpp = request.modules.iter().any(|module| module.cpp.is_linked);
        let flags = flags.iter().filter(|flag| has_cpp || !flag.ends_with("--gc-sections"));
        let failed = |error: io::Error| WorkerError::Link(error.to_string());
        let folder = tempfile::tempdir().map_err(failed)?;
        let mut paths = Vec::new();
        for (index, object) in objects.iter().enumerate() {
            let path = folder.path().join(format!("{index}.o"));
            fs::write(&path, object).map_err(failed)?;
            paths.push(path);
        }
        paths.extend(library);
        let executable = std::path::absolute(executable).map_err(failed)?;
        for program in programs {
            let mut command = Command::new(program);
            command.args(flags.clone()).args(&paths).args(arguments.unwrap_or_default());
            command.arg("-o").arg(&executable).env("LC_ALL", "C").stdin(Stdio::null());
            return match command.output() {
                Ok(output) if output.status.success() => Ok(()),
                Ok(output) => Err(report::explain(&String::from_utf8_lossy(&output.stderr), request)),
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                Err(error) => Err(WorkerError::Link(format!("cannot run `{program}`: {error}"))),
            };
        }
        Err(WorkerError::MissingProgram { program: programs[0].to_owned(), package: package.to_owned() })
    }
}
