//! `ir` and `asm`: the code of whole files, or of one function.

use carbon_cpp::Source;
use carbon_lir::CppLine;
use carbon_lower::SourceMap;
use carbon_semantics::cpp;
use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use carbon_diagnostics::spelling::near_miss;
use carbon_ide::functions_named;
use carbon_lir::{Output, Request, Task};
use carbon_lower::Purpose;
use carbon_semantics::pool::EntityId;
use carbon_semantics::{Db, File, FileRange, functions};
use carbon_workspace::host::Llvm;
use carbon_workspace::levels::Levels;
use carbon_workspace::parallel;
use carbon_workspace::project::is_bundled;
use carbon_workspace::views::{Code, Failure, Options, Plan, Reason, Row, Setup, Subject, View, Work, quoted_line};
use clap::Parser;
use serde_json::{Value, json};

use super::{CodegenFlags, PATIENCE, report_errors, report_failure};
use crate::cli::inputs::{Inputs, ProgramFlags};
use crate::cli::report::Listing;
use crate::cli::{ERRORS_FOUND, FAILURE, SUCCESS, Status, print, printable};
use crate::host::Native;
use crate::worker::Worker;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    TypedIr,
    Ir,
    Asm,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Files, or folders to search for `.carbon` files
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Show one function, by its plain or qualified name
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// A generic function's arguments, such as 'i32, 4' [default: those of its first use]
    #[arg(long, value_name = "ARGS", requires = "function", allow_hyphen_values = true)]
    specific: Option<String>,
    /// For OpenCL, make the function a kernel
    #[arg(long, value_name = "X,Y,Z", requires = "function", value_delimiter = ',')]
    workgroup_size: Option<Vec<u32>>,
    #[command(flatten)]
    codegen: CodegenFlags,
    /// Show the difference from the code with these flags changed, such as '--features=+zbb' or '-O1'
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    against: Option<String>,
    /// Put the lines of the source between those of the code
    #[arg(long)]
    source: bool,
    /// Show each instruction's bytes
    #[arg(long)]
    encodings: bool,
    /// Mark the loops, and the branches that repeat them
    #[arg(long)]
    loops: bool,
    /// List what was inlined, unrolled and vectorized, or why not, by source line
    #[arg(long)]
    remarks: bool,
    /// With `asm`, estimate the cycles of each function and loop on the CPU
    #[arg(long)]
    cycles: bool,
    /// Show how each pass changes the function. With `asm`, those of the back end too
    #[arg(long, requires = "function", conflicts_with_all = ["against", "source", "encodings", "loops", "remarks", "cycles"])]
    passes: bool,
    /// Keep directives and unused labels
    #[arg(long)]
    raw: bool,
    /// Keep the symbols, instead of the names in the source
    #[arg(long)]
    mangled: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Write to a file. For SPIR-V, `asm` writes the binary module
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramFlags,
}

#[derive(Parser)]
#[command(name = "--against", no_binary_name = true, disable_help_flag = true)]
struct Against {
    #[command(flatten)]
    codegen: CodegenFlags,
}

/// What is to be shown.
enum Choice {
    Function(Subject),
    Files(Vec<File>),
}

struct Viewer<'a> {
    arguments: &'a Arguments,
    inputs: Inputs,
    worker: Worker,
    status: Status,
}

/// Turns places into lines of the source.
struct Quoter<'a> {
    inputs: &'a Inputs,
    listings: HashMap<File, Listing<'a>>,
}

pub fn run(arguments: Arguments, command: Command) -> Result<Status> {
    let worker = if command == Command::TypedIr { Worker::new(PATIENCE) } else { Worker::new(PATIENCE).started() };
    let inputs = Inputs::load(&arguments.paths, arguments.program.settings())?;
    let mut viewer = Viewer { arguments: &arguments, inputs, worker, status: SUCCESS };
    viewer.run(command).or_else(|error| report_failure(&viewer.inputs, error.downcast()?))
}

fn find_function(inputs: &Inputs, name: &str) -> Result<(File, EntityId)> {
    let db = inputs.db();
    let files = inputs.files();
    inputs.project.prepare_outlines(&files);
    let in_file = |&file: &File| functions_named(db, file, name).into_iter().map(move |function| (file, function));
    match files.iter().flat_map(in_file).collect::<Vec<_>>()[..] {
        [found] => Ok(found),
        [] => {
            let defined = files.iter().flat_map(|&file| functions(db, file));
            let names: Vec<_> = defined.map(|&function| db.pool().show_entity(function)).collect();
            let hint = near_miss(name, names.iter().map(String::as_str)).map(|it| format!("; did you mean `{it}`?"));
            bail!("the named files define no function `{name}`{}", hint.unwrap_or_default())
        }
        ref several => {
            let show =
                |&(file, it): &(File, _)| format!("\n  `{}` in {}", db.pool().show_entity(it), inputs.name(file));
            bail!("`{name}` names several functions:{}", several.iter().map(show).collect::<String>())
        }
    }
}

/// A module for Vulkan is of one shader.
fn only_entry_point(inputs: &Inputs, files: &[File]) -> Result<(File, EntityId)> {
    let db = inputs.db();
    let in_file = |&file: &File| carbon_lower::shader_entry_points(db, file).into_iter().map(move |it| (file, it));
    match files.iter().flat_map(in_file).collect::<Vec<_>>()[..] {
        [found] => Ok(found),
        [] => bail!(
            "no function has a parameter for a stage, such as `Core.Spirv.Compute(64, 1, 1)`, so there is no shader"
        ),
        ref several => {
            let names: Vec<_> = several.iter().map(|&(_, it)| format!("`{}`", db.pool().show_entity(it))).collect();
            bail!("a module holds one shader; choose among {} with `--function`", names.join(", "))
        }
    }
}

impl Viewer<'_> {
    fn run(&mut self, command: Command) -> Result<Status> {
        let arguments = self.arguments;
        let options = Options::from(arguments.codegen.clone());
        let against = arguments.against.as_ref().map(|flags| Against::try_parse_from(flags.split_whitespace()));
        let against = against
            .transpose()
            .map_err(|error| anyhow!("in `--against`: {}", error.render().to_string().trim_start_matches("error: ")))?;
        let other = against.map(|it| self.setup(command, Options::from(it.codegen).or(options.clone()))).transpose()?;
        let setup = self.setup(command, options)?;
        let choice = self.choose(&setup, self.inputs.files())?;

        let is_binary =
            setup.view == View::Assembly && setup.machine.target.is_spirv() && arguments.format == Format::Text;
        if let Some(path) = &arguments.output
            && is_binary
            && other.is_none()
        {
            let is_one = arguments.function.is_some() || self.inputs.files().len() == 1;
            ensure!(is_one, "a SPIR-V module is of one file; name only one");
            if let Some((_, Plan { work: Work::ForWorker(request), .. })) = self.plan(&choice, &setup)? {
                let module = self.worker.bytes(Task::Compile(Request { output: Output::Object, ..request }))?;
                self.write(path, &module)?;
            }
            return Ok(self.status);
        }
        let mut views = self.code(&choice, &setup)?;
        if let Some(other) = &other {
            let has_other_cpp = other.machine.target != setup.machine.target && self.inputs.project.imports_cpp();
            let shown = views.iter().map(|&(file, _)| file).collect();
            let own_choice = has_other_cpp.then(|| self.choose(other, shown)).transpose()?;
            let changed = self.code(own_choice.as_ref().unwrap_or(&choice), other)?;
            let diff = |(file, code): (File, Code<Origin>)| {
                Some((file, code.diff(&Native, &changed.iter().find(|it| it.0 == file)?.1)))
            };
            views = views.into_iter().filter_map(diff).collect();
        }
        let text = match arguments.format {
            Format::Text => views.iter().map(|(_, code)| code.text()).collect::<Vec<_>>().join("\n"),
            Format::Json => {
                let language = if other.is_some() { "diff" } else { setup.syntax().language };
                let mut quoter = Quoter::new(&self.inputs);
                let items: Vec<_> =
                    views.iter().map(|(file, code)| quoter.json(*file, &choice, code, language)).collect();
                serde_json::to_string_pretty(&items)? + "\n"
            }
        };
        match &arguments.output {
            Some(path) if !views.is_empty() => self.write(path, text.as_bytes())?,
            Some(_) => {}
            None => print(&text)?,
        }
        Ok(self.status)
    }

    fn setup(&self, command: Command, options: Options) -> Result<Setup, Failure> {
        let Arguments { function, specific, workgroup_size, against, source, encodings, raw, mangled, format, .. } =
            self.arguments;
        let &Arguments { loops, remarks, cycles, passes, .. } = self.arguments;
        let misused = match command {
            Command::TypedIr if loops || remarks || cycles || passes => {
                Some("typed IR has no loops to mark, remarks, cycles or passes")
            }
            Command::Ir if cycles => Some("only machine code has cycles; use `asm --cycles`"),
            _ => None,
        };
        misused.map_or(Ok(()), |problem| Err(Failure::new(Reason::Options, problem)))?;
        // The IR of a file is a complete module, which other tools can take.
        let is_module = command == Command::Ir && function.is_none();
        let view = match command {
            Command::TypedIr => View::TypedIr,
            _ if passes => View::Passes,
            Command::Ir if options.opt_level.is_none() && !remarks => View::LlvmIr,
            Command::Ir => View::OptimizedLlvmIr,
            Command::Asm => View::Assembly,
        };
        let options = Options {
            view: Some(view),
            specific: specific.clone(),
            workgroup_size: workgroup_size.clone(),
            encodings: Some(*encodings),
            loops: Some(loops),
            remarks: Some(remarks),
            cycles: Some(cycles),
            raw: Some(*raw || is_module),
            mangled: Some(*mangled || is_module),
            ..options
        };
        let mut setup = options.resolve(&self.inputs.home.config)?;
        setup.shows_machine_passes = command == Command::Asm;
        setup.style.positions = *source || remarks || *format == Format::Json;
        setup.style.encodings &= *encodings || *format == Format::Json || against.is_some();
        Ok(setup)
    }

    /// The function that is asked for, or else those of `files` that have no errors on the target of `setup`.
    fn choose(&mut self, setup: &Setup, files: Vec<File>) -> Result<Choice> {
        self.inputs.project.read_cpp_for(&setup.machine.target);
        let Some(name) = &self.arguments.function else {
            let files = self.without_errors(files);
            if !setup.machine.target.is_vulkan() || files.is_empty() {
                return Ok(Choice::Files(files));
            }
            let (file, entity) = only_entry_point(&self.inputs, &files)?;
            return self.subject(file, entity, setup).map(Choice::Function);
        };
        let (file, entity) = find_function(&self.inputs, name)?;
        let is_generic = !carbon_lower::generic_parameters(self.inputs.db(), file, entity).is_empty();
        if is_generic && !self.arguments.program.settings().whole_program {
            // Any file may call it.
            self.inputs.project.scan(&self.inputs.home.workspace.clone());
        }
        self.subject(file, entity, setup).map(Choice::Function)
    }

    fn subject(&self, file: File, entity: EntityId, setup: &Setup) -> Result<Subject> {
        let subject = Subject::new(self.inputs.db(), file, entity, setup);
        let subject = subject.map_err(|failure| {
            anyhow!("{failure}{}", if setup.specific.is_none() { " with `--specific`" } else { "" })
        })?;
        ensure!(
            setup.specific.is_none() || subject.specific.is_some(),
            "{} is not generic, so it has no specifics",
            subject.quoted()
        );
        if setup.specific.is_none() && subject.specifics.len() > 1 {
            let others: Vec<_> = subject.specifics[1..].iter().map(|it| format!("'{it}'")).collect();
            eprintln!("note: this is {}; `--specific` may also be {}", subject.quoted(), printable(&others.join(", ")));
        }
        Ok(subject)
    }

    fn without_errors(&mut self, mut files: Vec<File>) -> Vec<File> {
        let errors = report_errors(&self.inputs, self.inputs.check(&files, &Levels::default()));
        files.retain(|file| !errors.contains(file));
        if !errors.is_empty() {
            self.status = ERRORS_FOUND;
        }
        files
    }

    /// With the file of each module. `None` if no file is left to show.
    fn plan(&mut self, choice: &Choice, setup: &Setup) -> Result<Option<(Vec<File>, Plan)>, Failure> {
        let inputs = &self.inputs;
        let db = self.inputs.db();
        let config = &self.inputs.home.config;
        let target = &setup.machine.target;
        let files = match choice {
            Choice::Function(subject) => return Ok(Some((vec![subject.file], subject.plan(db, setup, config)?))),
            Choice::Files(files) => files,
        };
        let purpose = match setup.view {
            _ if target.is_spirv() => Purpose::Linked,
            View::LlvmIr | View::OptimizedLlvmIr if setup.opt_level == carbon_lir::OptLevel::O0 => Purpose::Official,
            _ => Purpose::File,
        };
        let mut shown = Vec::new();
        let mut modules = Vec::new();
        let lowered =
            parallel::map_files(&Native, db, files, |db, file| carbon_lower::lower_file(db, file, target, purpose));
        for (&file, lowered) in files.iter().zip(lowered) {
            let subject = format!("`{}`", inputs.name(file));
            match lowered {
                Ok(mut lowered) => {
                    lowered.module.name = inputs.name(file);
                    shown.push(file);
                    modules.push((subject, lowered));
                }
                Err(error) => {
                    eprintln!("error: {}", Failure::of_lowering(&subject, &error));
                    self.status = FAILURE;
                }
            }
        }
        shown.first().map(|&first| Ok((shown.clone(), Plan::of(db, first, modules, setup, config)?))).transpose()
    }

    fn code(&mut self, choice: &Choice, setup: &Setup) -> Result<Vec<(File, Code<Origin>)>, Failure> {
        let Some((files, Plan { work, sources, notes })) = self.plan(choice, setup)? else { return Ok(Vec::new()) };
        let subject = if let Choice::Function(subject) = choice { subject.quoted() } else { "the files".to_owned() };
        let listings = match work {
            Work::Done(listing) => vec![listing],
            Work::ForWorker(request) => {
                self.worker.compile(request).map_err(|error| Failure::of_worker(&subject, error))?
            }
        };
        let mut notes: Vec<_> = notes.iter().chain(listings.iter().flat_map(|listing| &listing.notes)).collect();
        notes.dedup();
        notes.iter().for_each(|note| eprintln!("note: {}", printable(note)));
        if setup.style.cycles && !notes.is_empty() && listings.iter().all(|listing| listing.estimates.is_empty()) {
            self.status = FAILURE;
        }
        let mut quoter = Quoter::new(&self.inputs);
        let db = self.inputs.db();
        let code = |((file, listing), sources): ((File, _), &SourceMap)| {
            let locate_cpp = |line: &CppLine| match Source::fragment_named(&line.file) {
                Some(index) => {
                    let whole = *cpp::fragment_ranges(db, file).get(index as usize)?;
                    let range = cpp::line_of_fragment(file.source(db).text(), whole, line.line);
                    Some(Origin::Carbon(FileRange { file, range }))
                }
                None => (!line.file.ends_with('>')).then(|| Origin::Header(line.clone())),
            };
            let code = Code::new(listing, &sources.convert(|&place| Origin::Carbon(place)), setup, locate_cpp);
            let code =
                if self.arguments.format == Format::Text { code.with_remarks(|it| quoter.line(it)) } else { code };
            (file, if self.arguments.source { code.with_source(|origin| quoter.quote(file, origin)) } else { code })
        };
        Ok(files.into_iter().zip(&listings).zip(&sources).map(code).collect())
    }

    fn write(&self, path: &PathBuf, bytes: &[u8]) -> Result<()> {
        ensure!(path.extension().is_none_or(|ending| ending != "carbon"), "`--output` would overwrite a Carbon file");
        fs::write(path, bytes).with_context(|| format!("cannot write `{}`", path.display()))
    }
}

/// What a line of a listing comes from.
#[derive(Clone)]
enum Origin {
    Carbon(FileRange),
    Header(CppLine),
}

impl<'a> Quoter<'a> {
    fn new(inputs: &'a Inputs) -> Self {
        Quoter { inputs, listings: HashMap::new() }
    }

    fn listing(&mut self, file: File) -> &Listing<'a> {
        let inputs = self.inputs;
        self.listings.entry(file).or_insert_with(|| Listing::new(inputs.name(file), file.source(inputs.db()).text()))
    }

    fn line(&mut self, origin: &Origin) -> (String, usize) {
        match origin {
            Origin::Carbon(FileRange { file, range }) => {
                let place = self.listing(*file).place(Some(*range));
                (printable(&place.file), place.line)
            }
            Origin::Header(CppLine { file, line }) => (printable(file), *line as usize),
        }
    }

    fn place(&mut self, origin: &Origin) -> Value {
        match origin {
            Origin::Carbon(it) => json!(self.listing(it.file).place(Some(it.range))),
            Origin::Header(CppLine { file, line }) => json!({ "file": file, "line": line }),
        }
    }

    /// Only a line of another file than `own` names its file.
    fn quote(&mut self, own: File, origin: &Origin) -> String {
        let FileRange { file, range } = match origin {
            Origin::Carbon(place) => *place,
            Origin::Header(CppLine { file, line }) => return format!("{}:{line}", printable(file)),
        };
        let text = quoted_line(file.source(self.inputs.db()).text(), range.start().into());
        let place = self.listing(file).place(Some(range));
        if file == own {
            format!("{}: {text}", place.line)
        } else {
            format!("{}:{}: {text}", printable(&place.file), place.line)
        }
    }

    fn json(&mut self, file: File, choice: &Choice, code: &Code<Origin>, language: &str) -> Value {
        let inputs = self.inputs;
        let subject = if let Choice::Function(subject) = choice { Some(subject) } else { None };
        let is_hidden = |origin: &Origin| matches!(origin, Origin::Carbon(it) if is_bundled(inputs.db(), it.file));
        let hints = code
            .hints
            .iter()
            .map(|it| json!({ "source": self.place(&it.place), "kind": it.kind, "message": it.message }));
        let hints: Vec<_> = hints.collect();
        let line = |Row { text, places, .. }: &Row<Origin>| {
            let inlined = places.split_last().and_then(|(_, inner)| inner.iter().find(|it| !is_hidden(it)));
            let [source, inlined] = [places.last(), inlined].map(|origin| origin.map(|it| self.place(it)));
            json!({ "text": text, "source": source, "inlined": inlined })
        };
        json!({
            "file": inputs.name(file),
            "function": subject.map(|subject| &subject.name),
            "specifics": subject.map_or(&[][..], |subject| &subject.specifics),
            "configuration": code.title,
            "language": language,
            "size": code.size,
            "hints": hints,
            "jumps": code.jumps(),
            "lines": code.lines.iter().map(line).collect::<Vec<_>>(),
        })
    }
}
