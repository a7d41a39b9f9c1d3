//! Compiles a unit and its thunks to bitcode. libclang makes no code, so this runs `clang++`.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use carbon_cpp::{Answer, Query, Rejection};
use tempfile::TempDir;

use super::cache;
use super::children::{Failure, PATIENCE};
use super::session::Session;
use super::text::{OWN_CODE, Text, marked};

/// Its bitcode must be no newer than the worker's LLVM.
const PROGRAMS: [&str; 2] = ["clang++-22", "clang++"];

/// The worker optimizes, at whatever level it is asked for. Carbon has checked the access by its own rules.
const FOR_CODE: [&str; 11] = [
    "-Xclang",
    "-mno-constructor-aliases",
    "-O2",
    "-Xclang",
    "-disable-llvm-passes",
    "-gline-tables-only",
    "-fno-access-control",
    "-fno-stack-protector",
    "-fpch-instantiate-templates",
    "-w",
    "-D__CARBON_CODE",
];

const WAITING_STEP: Duration = Duration::from_millis(1);

/// The Clang that makes code.
pub fn compiler() -> Result<PathBuf, String> {
    let found = PROGRAMS.iter().find_map(|name| which::which(name).ok());
    found.ok_or_else(|| format!("`{}` was not found; install the package `clang-22`", PROGRAMS[0]))
}

pub fn bitcode(
    session: &Session,
    query: &Query,
    thunks: &str,
    is_wanted: &dyn Fn() -> bool,
) -> Result<Answer, Failure> {
    let program = compiler().map_err(|reason| Failure { reason, is_passing: true })?;
    let compilation = tempfile::tempdir().map(|scratch| Compilation { session, program, scratch, is_wanted });
    let outcome = compilation.and_then(|compilation| compilation.run(query, thunks));
    outcome.map_err(|error| Failure { reason: format!("cannot run Clang: {error}"), is_passing: true })
}

struct Compilation<'a> {
    session: &'a Session,
    program: PathBuf,
    scratch: TempDir,
    is_wanted: &'a dyn Fn() -> bool,
}

impl Compilation<'_> {
    fn run(&self, query: &Query, thunks: &str) -> io::Result<Answer> {
        let text = Text::new(&self.session.job.request.fragments);
        let head = text.head();
        let tail = text.before(query) + &marked(OWN_CODE, 1, thunks);
        let output = self.scratch.path().join("unit.bc");
        let mut command = self.command(&output)?;
        command.args(["-xc++", "-c", "-emit-llvm"]);
        let source = match self.precompiled(&head)? {
            Some(path) => {
                command.args(["-Xclang", "-fno-validate-pch", "-include-pch"]).arg(path);
                tail
            }
            None => {
                command.args(self.forced_headers());
                head + &tail
            }
        };
        Ok(match self.feed(command, &source)? {
            Ok(()) => Answer::Bitcode(fs::read(output)?),
            Err(report) => Answer::Rejected(rejection(&report)),
        })
    }

    /// The head, from the cache. `None` if it can't be kept there.
    fn precompiled(&self, head: &str) -> io::Result<Option<PathBuf>> {
        let overview = &self.session.overview;
        let folder = &self.session.job.request.folder;
        let Some(stamps) =
            overview.stamps.as_ref().filter(|it| self.session.job.unsaved().next().is_none() && it.are_current())
        else {
            return Ok(None);
        };
        let key = (head, folder, &overview.arguments, stamps.present(), cache::Stamp::of(&self.program));
        if overview.unit.files.is_empty() {
            return Ok(None);
        }
        let Some(path) = cache::path(&key, "pch") else { return Ok(None) };
        if !cache::touch(&path) {
            let made = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?.into_temp_path();
            let mut command = self.command(&made)?;
            command.arg("-xc++-header").args(self.forced_headers());
            if self.feed(command, head)?.is_err() || !stamps.are_current() {
                return Ok(None);
            }
            made.persist(&path)?;
            cache::trim();
        }
        Ok(Some(path))
    }

    fn forced_headers(&self) -> impl Iterator<Item = &String> {
        self.session.overview.arguments.iter().filter(|argument| is_forced_header(argument))
    }

    fn command(&self, output: &Path) -> io::Result<Command> {
        let overview = &self.session.overview;
        let mut command = Command::new(&self.program);
        // The main file is not in the folder, beside which its headers are looked for first.
        command.args(FOR_CODE).arg(format!("-iquote{}", self.session.job.request.folder));
        command.args(overview.arguments.iter().filter(|argument| !is_forced_header(argument)));
        for (index, (path, text)) in overview.overlays.iter().enumerate() {
            let copy = self.scratch.path().join(format!("overlay{index}"));
            fs::write(&copy, text)?;
            command.args(["-Xclang", "-remap-file", "-Xclang"]).arg(format!("{};{}", path.display(), copy.display()));
        }
        command.arg("-o").arg(output);
        Ok(command)
    }

    /// Runs the command on a source, and gives its report if it fails.
    fn feed(&self, mut command: Command, source: &str) -> io::Result<Result<(), String>> {
        let [input, report] = ["input", "report"].map(|name| self.scratch.path().join(name));
        fs::write(&input, source)?;
        // From its input, so that a precompiled header holds the text and doesn't name a file that is gone.
        command.arg("-").current_dir(self.scratch.path());
        command.stdin(File::open(input)?).stdout(Stdio::null()).stderr(File::create(&report)?);
        let mut child = command.spawn()?;
        let start = Instant::now();
        while (self.is_wanted)() && start.elapsed() < PATIENCE {
            match child.try_wait()? {
                Some(status) if status.success() => return Ok(Ok(())),
                Some(_) => return Ok(Err(String::from_utf8_lossy(&fs::read(report)?).into_owned())),
                None => thread::sleep(WAITING_STEP),
            }
        }
        child.kill().and_then(|()| child.wait())?;
        Err(io::Error::other(format!("it took more than {} seconds", PATIENCE.as_secs())))
    }
}

pub fn is_forced_header(argument: &str) -> bool {
    argument.starts_with("-include") || argument.starts_with("-imacros")
}

/// The notes name the places in our own code that have led to the error.
fn rejection(report: &str) -> Rejection {
    let mut lines = report.lines().skip_while(|line| !line.contains("error: "));
    let first = lines.next().unwrap_or("Clang has failed");
    let message = if first.starts_with('<') { first.split_once("error: ").map_or(first, |it| it.1) } else { first };
    let notes = std::iter::once(first).chain(lines).filter(|line| line.starts_with('<')).map(str::to_owned).collect();
    Rejection { message: message.replace(" error: ", " "), notes, place: None, lacks_candidate: false }
}
