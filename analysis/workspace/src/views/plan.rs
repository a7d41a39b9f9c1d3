//! The part of a view that needs the database: all but LLVM's work.

use std::path::PathBuf;

use carbon_ide::function_errors;
use carbon_lir::{Listing, Output, Request};
use carbon_lower::{Instrumentation, Lowered, Purpose, SourceMap};
use carbon_semantics::inspect::dependents;
use carbon_semantics::known::specifics_in_use;
use carbon_semantics::pool::{EntityId, Name, Val};
use carbon_semantics::{Database, Db, File, cpp, files_to_link, functions, unit};

use super::{Failure, Reason, Setup, View, extensions};
use crate::config::Config;
use crate::host::Host;
use crate::parallel;

/// All that a view needs of the database, which may change while LLVM is at work.
pub struct Plan {
    /// How to get the listings.
    pub work: Work,
    /// One for each listing that the work gives.
    pub sources: Vec<SourceMap>,
    /// What the user should know of how the code came about.
    pub notes: Vec<String>,
}

/// What is left to do for a [`Plan`].
pub enum Work {
    /// Nothing: it needs no LLVM.
    Done(Listing),
    /// LLVM must compile this.
    ForWorker(Request),
}

/// A function, or one specific of it.
pub struct Subject {
    /// The file that defines it.
    pub file: File,
    entity: EntityId,
    function: Val,
    /// As the user would write it.
    pub name: String,
    /// The arguments of each specific in use, and those of this one.
    pub specifics: Vec<String>,
    /// `None` unless it is generic.
    pub specific: Option<String>,
}

impl Subject {
    /// Picks the specific that `setup` names, or else the first in use.
    pub fn new(db: &Database, file: File, entity: EntityId, setup: &Setup) -> Result<Subject, Failure> {
        let pool = db.pool();
        let parameters = carbon_lower::generic_parameters(db, file, entity);
        let arguments = |&function: &Val| pool.show(pool.list(pool.args(function)));
        let in_use = if parameters.is_empty() { Vec::new() } else { specifics_in_use(db, file, entity) };
        let specifics: Vec<_> = in_use.iter().map(arguments).collect();
        let written = if parameters.is_empty() { None } else { setup.specific.as_ref() };
        let function = match (written, in_use.first()) {
            (Some(text), _) => match specifics.iter().position(|known| known == text) {
                Some(index) => in_use[index],
                None => carbon_lower::specific_with(db, file, entity, text)
                    .map_err(|error| Failure::new(Reason::Specific, error))?,
            },
            (None, Some(&first)) => first,
            (None, None) if parameters.is_empty() || setup.view == View::TypedIr => pool.function(entity, &[]),
            (None, None) => {
                let name = pool.show_entity(entity);
                let wanted = pool.show(pool.list(parameters));
                let message = format!("`{name}` is generic and nothing calls it; give its arguments for `{wanted}`");
                return Err(Failure::new(Reason::Specific, message));
            }
        };
        let specific = Some(arguments(&function)).filter(|text| !text.is_empty());
        Ok(Subject {
            file,
            entity,
            function,
            name: carbon_lower::display_name(db, file, function),
            specifics,
            specific,
        })
    }

    /// Its name for a message.
    pub fn quoted(&self) -> String {
        format!("`{}`", self.name)
    }

    /// Lowers it, with the callees that LLVM may inline.
    pub fn plan(&self, db: &Database, setup: &Setup, config: &Config) -> Result<Plan, Failure> {
        let file = self.file;
        let target = &setup.machine.target;
        // Diagnostics are of a whole file, so they are asked for only once something is wrong.
        let explain = |error| match &function_errors(db, file, self.entity)[..] {
            [] if self.specific.as_ref().is_some_and(|it| !self.specifics.contains(it)) => {
                Failure { reason: Reason::Specific, ..Failure::of_lowering(&self.quoted(), &error) }
            }
            [] if let Some(reason) = cpp::unavailability(db, file) => {
                let failure = Failure::of_lowering(&self.quoted(), &error);
                Failure { message: format!("{failure}; the file's C++ cannot be read: {reason}"), ..failure }
            }
            // A module of SPIR-V holds its callees, whichever file they are in.
            [] if target.is_spirv()
                && error.diagnostic().is_none()
                && let Err(failure) = require_no_errors(db, &[file]) =>
            {
                failure
            }
            [] => Failure::of_lowering(&self.quoted(), &error),
            errors => Failure {
                errors: errors.iter().map(|error| (file, error.clone())).collect(),
                ..Failure::new(Reason::Source, format!("{} has an error: {}", self.quoted(), errors[0].message))
            },
        };
        let purpose = match setup.view {
            View::TypedIr => {
                let (listing, sources) = carbon_lower::typed_ir(db, file, self.function).map_err(explain)?;
                return Ok(Plan { work: Work::Done(listing), sources: vec![sources], notes: Vec::new() });
            }
            _ if target.is_spirv() => Purpose::Linked,
            _ if setup.opt_level == carbon_lir::OptLevel::O0 => Purpose::Alone,
            _ => Purpose::View,
        };
        let mut lowered = carbon_lower::lower_function(db, file, self.function, target, purpose).map_err(explain)?;
        lowered.notes.extend(cpp::unit(db, file).iter().flat_map(|unit| unit.caveats.clone()));
        Plan::of(db, file, vec![(self.quoted(), lowered)], setup, config)
    }
}

impl Plan {
    /// Each module comes with what to call it in a message. They belong to the program of `file`.
    pub fn of(
        db: &Database,
        file: File,
        modules: Vec<(String, Lowered)>,
        setup: &Setup,
        config: &Config,
    ) -> Result<Plan, Failure> {
        let mut request = request(db, file, setup.output(), setup, config)?;
        let mut sources = Vec::new();
        let mut notes = Vec::new();
        for (subject, mut lowered) in modules {
            if setup.machine.target.is_spirv() {
                let fitted = carbon_lower::fit_to_spirv(db, &mut lowered, &setup.machine, setup.workgroup_size);
                fitted.map_err(|error| Failure::of_lowering(&subject, &error))?;
            }
            request.modules.push(lowered.module);
            sources.push(lowered.sources);
            notes.extend(lowered.notes);
        }
        if setup.style.cycles && setup.machine.target.is_spirv() {
            notes.push("no estimate: the driver decides what SPIR-V runs as".to_owned());
        }
        Ok(Plan { work: Work::ForWorker(request), sources, notes })
    }
}

fn request(db: &Database, file: File, output: Output, setup: &Setup, config: &Config) -> Result<Request, Failure> {
    let instructions = extensions::bind(db, file, &setup.machine, config)?;
    Ok(Request {
        modules: Vec::new(),
        output,
        machine: setup.machine.clone(),
        opt_level: setup.opt_level,
        instructions,
    })
}

/// The file to run for `file`: itself if it defines `Run`, or else the one program that uses its library.
fn program_of(db: &Database, file: File) -> Result<File, Failure> {
    let is_program = |&file: &File| entry_point(db, file).is_some();
    if is_program(&file) {
        return Ok(file);
    }
    let mut programs = dependents(db, unit(db, file).api.unwrap_or(file));
    programs.retain(is_program);
    match programs[..] {
        // Linking says that there is no `Run`.
        [] => Ok(file),
        [program] => Ok(program),
        _ => {
            let mut names: Vec<_> = programs.iter().map(|it| format!("`{}`", file_name(db, *it))).collect();
            names.sort();
            let message = format!("several programs use this library; run one of {}", names.join(", "));
            Err(Failure::new(Reason::Source, message))
        }
    }
}

/// The files to run for those of a document: all the parts of a split test, or else the file with `Run`.
pub fn roots_of(db: &Database, files: &[File]) -> Result<Vec<File>, Failure> {
    if let [file] = *files { Ok(vec![program_of(db, file)?]) } else { Ok(files.to_vec()) }
}

/// The program's `Run`, if `file` defines it.
pub fn entry_point(db: &Database, file: File) -> Option<EntityId> {
    let is_entry_point = |&function: &EntityId| {
        let key = db.pool().key(function);
        key.name == Name::Run && key.parent == Some(db.pool().namespace(None, Name::Main))
    };
    (unit(db, file).library.package == Name::Main).then(|| functions(db, file).iter().copied().find(is_entry_point))?
}

/// Fails with the first error that keeps the program of `roots` from running.
pub fn require_no_errors(db: &Database, roots: &[File]) -> Result<(), Failure> {
    for file in files_with_code(db, roots) {
        let mut diagnostics = carbon_semantics::diagnostics(db, file).iter();
        if let Some(error) = diagnostics.find(|it| it.kind.severity == carbon_diagnostics::Severity::Error) {
            let failure = Failure::new(Reason::Source, format!("the program has an error: {}", error.message));
            return Err(Failure { errors: vec![(file, error.clone())], ..failure });
        }
    }
    Ok(())
}

/// The last part of a file's path, for a message or a title.
pub fn file_name(db: &Database, file: File) -> &str {
    file.path(db).rsplit(['/', ':']).next().unwrap_or_default()
}

/// The files of the program of `roots` whose errors keep it from running. Of `Core`, only what it uses must be sound.
pub fn files_with_code(db: &Database, roots: &[File]) -> Vec<File> {
    files_to_link(db, roots)
        .into_iter()
        .filter(|&file| roots.contains(&file) || !unit(db, file).root.is_in_core())
        .collect()
}

/// The request that links the program of `roots` at `path`. Its files are lowered on all cores.
pub fn executable(
    host: &dyn Host,
    db: &Database,
    roots: &[File],
    path: PathBuf,
    setup: &Setup,
    how: &Instrumentation,
    config: &Config,
) -> Result<Request, Failure> {
    let &root = roots.first().ok_or_else(|| Failure::new(Reason::Source, "there is no file to run"))?;
    let lower = |db: &Database, file| carbon_lower::lower_instrumented(db, file, &setup.machine.target, how);
    let modules = carbon_lower::join_program(parallel::map_files(host, db, &files_to_link(db, roots), lower));
    let modules = modules.map_err(|error| Failure::of_lowering("the program", &error))?;
    Ok(Request { modules, ..request(db, root, Output::Executable { path, cpp_linker: Vec::new() }, setup, config)? })
}
