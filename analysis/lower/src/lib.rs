//! Lowers the checker's typed IR to [`carbon_lir`], with the symbols, layout and calling convention of the official
//! compiler.
//!
//! Generics are monomorphised, and a module defines each specific that it uses. A value of a literal type has no
//! run-time form, so a specific that is passed one is also specialised on that value.

#![warn(missing_docs)]

mod abi;
mod alias;
mod body;
mod built_in_ports;
mod constant;
mod cpp;
mod custom;
mod debug;
mod destructor;
mod function;
mod global;
mod instrumentation;
pub mod kinds;
mod layout;
mod lowerer;
mod merge;
mod repr;
mod shader;
mod sources;
mod specific;
mod spirv;
mod symbol;
mod typed_ir;
mod view;
mod walk;

use carbon_lir::{Module, Target};
use carbon_semantics::pool::Val;
use carbon_semantics::{Db, Diagnostic, File, FileRange, unit};
use rustc_hash::FxHashSet;

pub use crate::custom::{bind_instruction, immediate_warnings};
pub use crate::instrumentation::Instrumentation;
pub use crate::layout::{Extent, TypeLayout, layout_of};
use crate::lowerer::Lowerer;
pub use crate::lowerer::Purpose;
pub use crate::shader::shader_entry_points;
pub use crate::sources::SourceMap;
pub use crate::specific::{generic_parameters, specific_with};
pub use crate::spirv::fit_to_spirv;
use crate::symbol::ENTRY_POINT;
pub use crate::typed_ir::typed_ir;

/// A [`Purpose::View`] defines the callees that are at most this many calls away.
pub const VIEW_DEPTH: u32 = 8;
/// A [`Purpose::View`] defines no more callees once it has made this many instructions.
pub const VIEW_INSTRUCTIONS: usize = 2_000;

/// The code of a file or of a function.
pub struct Lowered {
    /// What to send to the LLVM worker.
    pub module: Module,
    /// The source that each of the module's positions stands for.
    pub sources: SourceMap,
    /// Which callees a view can't inline, and why.
    pub notes: Vec<String>,
}

/// Why there is no code.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct LowerError {
    /// The reason, in words for the user.
    pub message: String,
    /// The use of something that the target lacks.
    place: Option<FileRange>,
}

impl LowerError {
    fn new(message: impl Into<String>) -> Self {
        Self::at(None, message)
    }

    fn at(place: Option<FileRange>, message: impl Into<String>) -> Self {
        Self { message: message.into(), place }
    }

    fn within(self, what: &str) -> Self {
        Self::at(self.place, format!("in {what}: {self}"))
    }

    /// The error as a diagnostic of the file that is at fault, if it has a place in the source.
    pub fn diagnostic(&self) -> Option<(File, Diagnostic)> {
        self.place.map(|it| (it.file, kinds::diagnostic(kinds::UnsupportedByTarget, it.range, self.message.clone())))
    }
}

type Result<T, E = LowerError> = std::result::Result<T, E>;

/// The module of one file, named by its path: all that the file defines, and every specific that this uses.
pub fn lower_file(db: &dyn Db, file: File, target: &Target, purpose: Purpose) -> Result<Lowered> {
    lower_whole(Lowerer::new(db, file, target, purpose))
}

/// The [`Purpose::Program`] of a file, with checks or with what a debugger needs.
pub fn lower_instrumented(db: &dyn Db, file: File, target: &Target, how: &Instrumentation) -> Result<Lowered> {
    let mut lowerer = Lowerer::new(db, file, target, Purpose::Program);
    lowerer.instrument(how);
    lower_whole(lowerer)
}

fn lower_whole(mut lowerer: Lowerer) -> Result<Lowered> {
    let Lowerer { db, file, purpose, .. } = lowerer;
    // Each module of a program has its own copy of the functions of `Core` that it reaches.
    if purpose == Purpose::Program && unit(db, file).root.is_in_core() {
        let target = &lowerer.target.clone();
        // What we can't compile of a newer `Core` must not stop a program that doesn't use it.
        let globals = lowerer.add_globals().and_then(|()| lowerer.finish());
        return globals.or_else(|_| Lowerer::new(db, file, target, purpose).finish());
    }
    lowerer.add_functions()?;
    if purpose != Purpose::Linked {
        lowerer.add_vtables()?;
        lowerer.add_globals()?;
    }
    lowerer.finish()
}

/// The module of one function that `file` defines, which is the first of the module's functions. `function` is a
/// `Function` term with all its arguments.
pub fn lower_function(db: &dyn Db, file: File, function: Val, target: &Target, purpose: Purpose) -> Result<Lowered> {
    let mut lowerer = Lowerer::new(db, file, target, purpose);
    lowerer.look_from(specific::viewpoint(db, file, function));
    lowerer.add_viewed_function(function)?;
    if target.is_vulkan() {
        lowerer.make_entry_point(function)?;
    }
    lowerer.finish()
}

/// The name of a `Function` term, as listings have it.
pub fn display_name(db: &dyn Db, file: File, function: Val) -> String {
    Lowerer::new(db, file, &Target::default(), Purpose::View).display_name(function)
}

/// The modules of an executable, from the [`Purpose::Program`] of each of [`carbon_semantics::files_to_link`].
pub fn join_program(parts: impl IntoIterator<Item = Result<Lowered>>) -> Result<Vec<Module>> {
    let mut modules = parts.into_iter().map(|part| Ok(part?.module)).collect::<Result<Vec<_>>>()?;
    modules.retain(|module| !module.functions.is_empty() || !module.cpp.units.is_empty() || !module.globals.is_empty());
    require_definitions(&modules)?;
    Ok(modules)
}

fn require_definitions(modules: &[Module]) -> Result<()> {
    let functions = || modules.iter().flat_map(|module| &module.functions);
    let defined: FxHashSet<&str> = functions().filter(|it| it.body.is_some()).map(|it| it.symbol.as_str()).collect();
    if !defined.contains(ENTRY_POINT) {
        return Err(LowerError::new("the program has no entry point; define `fn Run()` in the package `Main`"));
    }
    if modules.iter().any(|module| module.cpp.is_linked) {
        return Ok(());
    }
    match functions().find(|function| function.c_extensions.is_none() && !defined.contains(function.symbol.as_str())) {
        Some(function) => Err(LowerError::new(format!("`{}` is declared but never defined", function.display_name))),
        None => Ok(()),
    }
}
