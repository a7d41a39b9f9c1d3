//! The child process: it keeps one translation unit, and answers questions about it through libclang.
//!
//! A question is written as a few lines of C++ after the unit's own. Clang parses them against the precompiled headers,
//! and the answer is read from their syntax tree or from their errors.

#![allow(non_upper_case_globals, reason = "libclang's constants are matched by their own names")]

mod calls;
mod classes;
mod descriptions;
mod ffi;
mod head;
mod instantiation;
mod libraries;
mod live;
mod names;
mod objects;
mod precompiled;
mod probe;
mod problems;
mod resident;
mod types;
mod words;

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use carbon_cpp::{Answer, Query, Question, Type, Unavailable};
use carbon_lir::{read_frame, write_frame};

use self::ffi::Library;
pub use self::ffi::Unsaved;
use self::probe::Asker;
use self::resident::Resident;
use super::children::PATIENCE;
use super::messages::{Reply, Task};

/// A child that gets no question for so long gives back its memory.
const MAX_IDLE: Duration = Duration::from_secs(300);
/// How long it may go on with a question once its parent is gone.
const GRACE: Duration = Duration::from_millis(500);

const FAILURE: &str = "libclang failed on it, or on its arguments";

/// The version of the libclang that would be used.
pub fn version() -> Result<String, Unavailable> {
    load().map(Library::version)
}

fn load() -> Result<Library, Unavailable> {
    let missing = "libclang 20 or newer was not found; install `libclang-22-dev`, or set LIBCLANG_PATH";
    Library::load().ok_or_else(|| missing.to_owned())
}

/// The child's whole life.
pub fn answer_parent() -> anyhow::Result<()> {
    static IS_TIDYING_UP: AtomicBool = AtomicBool::new(false);
    let (sender, tasks) = mpsc::channel();
    thread::spawn(move || {
        while let Ok(Some(task)) = read_frame::<Task>(&mut io::stdin().lock()) {
            _ = sender.send(task);
        }
        drop(sender);
        // A parent that is killed can't stop a parse that hangs.
        thread::sleep(GRACE);
        if IS_TIDYING_UP.load(Ordering::Relaxed) {
            thread::sleep(PATIENCE);
        }
        std::process::exit(0)
    });
    let library = load();
    let mut resident = None;
    while let Ok(Task { job, query }) = tasks.recv_timeout(MAX_IDLE) {
        if let Some(job) = job {
            drop(resident.take());
            resident = Some(library.clone().and_then(|library| Resident::open(library, job)));
        }
        let reply = match (&mut resident, query) {
            (Some(Ok(resident)), Some(query)) => answer(resident, &query).map(|it| Reply::Answer(Box::new(it))),
            (Some(Ok(resident)), None) => resident.overview().map(|it| Reply::Overview(Box::new(it))),
            (Some(Err(reason)), _) => Err(reason.clone()),
            (None, _) => Err("no C++ has been read".to_owned()),
        };
        write_frame(&mut io::stdout().lock(), &reply)?;
    }
    // The precompiled head may still be on its way to the cache.
    IS_TIDYING_UP.store(true, Ordering::Relaxed);
    Ok(())
}

fn answer(resident: &mut Resident, query: &Query) -> Result<Answer, Unavailable> {
    // What is declared for one question must not be there for the next.
    let declares_nothing = query.exports.is_empty() && query.context.0.iter().all(String::is_empty);
    if declares_nothing && resident.live.as_ref().is_some_and(|live| live.unit().is_some()) {
        let answer = ask(Asker::new(resident, query, true), query)?;
        // A live unit doesn't show `_Nonnull`.
        if !answer.types().iter().flat_map(|ty| ty.parts()).any(|part| matches!(part, Type::Pointer { .. })) {
            return Ok(answer);
        }
    }
    ask(Asker::new(resident, query, false), query)
}

fn ask(mut asker: Asker, query: &Query) -> Result<Answer, Unavailable> {
    let answer = match &query.question {
        Question::Lookup(scope, name) => asker.look_up(scope, name),
        Question::Specialize(scope, name, arguments) => asker.specialize(scope, name, arguments),
        Question::Class(class) => asker.class_facts(class),
        Question::Call(target, arguments) => asker.call(target, arguments),
        Question::Evaluate(thunk, constants) => asker.evaluate_call(thunk, constants),
        Question::Instantiate(calls) => asker.instantiate_calls(calls),
        Question::Virtuals(class, name) => asker.virtuals(class, name),
        Question::Members(scope) => asker.members(scope),
        Question::At(place) => asker.declaration_at(place),
        Question::Header(fragment) => asker.header_of(*fragment),
        Question::Problems => asker.problems(),
        Question::Code(_) => Ok(Answer::Unknown),
    };
    asker.finish(answer)
}
