//! `doctor`: what a workspace is checked with, and which of the optional programs are there.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::Result;
use carbon_cpp::Request;
use carbon_lir::{Architecture, Target};
use carbon_workspace::project::{Core, Origin, Project};
use carbon_workspace::settings::Language;

use super::inputs::{Inputs, ProgramFlags, Search};
use super::{SUCCESS, Status, counted, named, print, printable};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file or folder of the workspace to describe
    #[arg(default_value = ".")]
    path: PathBuf,
    #[command(flatten)]
    program: ProgramFlags,
}

type Row = (String, String);

fn row(name: &str, value: impl ToString) -> Row {
    (name.to_owned(), value.to_string())
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let mut rows = vec![row("version", env!("CARGO_PKG_VERSION"))];
    rows.extend(workspace(&arguments)?);
    rows.extend(llvm());
    rows.push(row("libclang", crate::cpp::clang::version().unwrap_or_else(|reason| reason)));
    rows.extend(programs());
    let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or_default();
    let line = |(name, value): &Row| format!("{name:width$}  {}\n", printable(value));
    print(&rows.iter().map(line).collect::<String>()).map(|()| SUCCESS)
}

fn workspace(Arguments { path, program }: &Arguments) -> Result<Vec<Row>> {
    let (home, files) = named::home_and_files(path)?;
    let count = files.len();
    let settings = program.settings();
    let language = settings.clone().or(&home.config.settings).language;
    let Inputs { project, home, .. } = Inputs::of(home, files, settings, Search::Workspace)?;
    let core = match project.core() {
        Core::Bundled => "bundled".to_owned(),
        Core::OwnFiles => "none is loaded".to_owned(),
        Core::Folder(folder, Origin::Setting) => format!("{} (set)", folder.display()),
        Core::Folder(folder, Origin::Workspace) => format!("{} (the workspace's own)", folder.display()),
        Core::Folder(folder, Origin::Toolchain) => format!("{} (the toolchain's)", folder.display()),
    };
    let dialect = project.dialect().name();
    Ok(vec![
        row("workspace", format!("{} ({})", home.workspace.root.display(), counted(count, "Carbon file"))),
        row("configuration", home.config.path.as_ref().map_or("none".to_owned(), |path| path.display().to_string())),
        row("Core", core),
        row("dialect", format!("{dialect} ({})", if language == Language::Auto { "auto" } else { "set" })),
        row("C++ library", cpp_library(&project, &home.workspace.root)),
    ])
}

/// Where the headers come from, as a file in `folder` would find them.
fn cpp_library(project: &Project, folder: &Path) -> String {
    const HEADER: &str = "cstddef";
    let request = Request {
        folder: folder.display().to_string(),
        fragments: vec![format!("#include <{HEADER}>")],
        ..Request::default()
    };
    let unit = match project.clang().clone().reader(None).read("", &request, &|| ()) {
        Ok(session) => session.unit().clone(),
        Err(reason) => return format!("unknown: {reason}"),
    };
    let found = unit.files.iter().map(Path::new).find(|file| file.ends_with(HEADER)).and_then(Path::parent);
    let place = found.map_or("not found".to_owned(), |folder| folder.display().to_string());
    [&[place], &unit.caveats[..]].concat().join("; ")
}

fn llvm() -> [Row; 2] {
    let program = crate::worker::program();
    let output = Command::new(&program).arg("--version").stdin(Stdio::null()).output();
    let (worker, llvm) = match output {
        Ok(output) if output.status.success() => {
            let version = String::from_utf8_lossy(&output.stdout);
            let (version, llvm) = version.trim().trim_end_matches(')').split_once(" (LLVM ").unwrap_or(("", "unknown"));
            (format!("{} ({version})", program.display()), llvm.to_owned())
        }
        Ok(_) => (program.display().to_string(), "the worker cannot load it; install `libllvm22`".to_owned()),
        Err(_) => (
            format!("not found at {}; `ir`, `asm`, `run` and the code views need it", program.display()),
            "unknown without the worker".to_owned(),
        ),
    };
    [row("worker", worker), row("LLVM", llvm)]
}

/// What `run` needs for each target.
fn programs() -> Vec<Row> {
    let linker = |target: &Target| {
        let (names, package) = target.linkers().unzip();
        found(names.and_then(|names| names.iter().find_map(|name| which::which(name).ok())), package)
    };
    let mut rows = Vec::from_iter(Target::host().map(|host| row("host linker", linker(&host))));
    let targets = [Architecture::Riscv64, Architecture::Riscv32].map(Target::linux);
    rows.push(row("RISC-V linker", linker(&targets[0])));
    let emulators = targets.iter().filter_map(Target::emulator);
    rows.extend(emulators.map(|name| row(name, found(which::which(name).ok(), Some("qemu-user")))));
    rows
}

fn found(path: Option<PathBuf>, package: Option<&str>) -> String {
    let advice = package.map(|package| format!("; `run` needs it (package `{package}`)"));
    path.map_or_else(|| format!("not found{}", advice.unwrap_or_default()), |path| path.display().to_string())
}
