//! What the LLVM worker reads and writes: one [`Reply`] frame on its stdout for each [`Task`] frame on its stdin.

use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::riscv::{CustomInstruction, Encoding};
use crate::{Architecture, Estimate, Loop, Module, Position, Remark, Target};

/// What the worker is asked to do.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Task {
    /// Gives listings or bytes, as the request's [`Output`] says.
    Compile(Request),
    /// Gives a [`Catalog`].
    Describe(Target),
    /// Gives the RISC-V extensions that the machine has, those that others imply included.
    ListExtensions(Machine),
    /// Gives the bytes of one instruction.
    Assemble(Machine, String),
    /// Gives for each encoding the mnemonic of a ratified RISC-V instruction that overlaps it.
    FindOverlaps(Vec<(Architecture, Encoding)>),
    /// Gives the arguments with which the target's emulator can run an executable that was linked for the machine.
    FitEmulator(Machine, PathBuf),
}

/// Modules to compile, and how.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Request {
    /// In an executable, the modules' constructors run in this order.
    pub modules: Vec<Module>,
    /// What to make of them.
    pub output: Output,
    /// What the code is to run on.
    pub machine: Machine,
    /// How hard to optimize.
    pub opt_level: OptLevel,
    /// Those of the custom extensions that are turned on.
    pub instructions: Vec<BoundInstruction>,
}

/// A custom instruction, with the function that says what it computes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BoundInstruction {
    /// Its mnemonic, operands and encoding.
    pub instruction: CustomInstruction,
    /// Its first function is that one, and the rest are what it calls.
    pub definition: Module,
    /// Whether each parameter is signed.
    pub signs: Vec<bool>,
}

/// What a [`Request`] is to give.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Output {
    /// A listing of each module's LLVM IR.
    Ir(Style),
    /// A listing of each module's assembly.
    Assembly(Style),
    /// A listing of how each pass changes the first function of the only module.
    Passes {
        /// Keeps the symbols, instead of the names in the source.
        mangled: bool,
        /// Goes on with the passes of the back end.
        includes_machine: bool,
    },
    /// The bytes of the only module: for SPIR-V, the binary module.
    Object,
    /// Links all the modules. The target must be the host or RISC-V.
    Executable {
        /// The file to write.
        path: PathBuf,
        /// For a program with C++: the Clang that links it, and then its arguments, such as objects and libraries.
        cpp_linker: Vec<String>,
    },
}

/// What a listing holds. The default is the least, for people to read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Style {
    /// Keeps all that LLVM prints. Otherwise only code, data and the labels that matter stay.
    pub raw: bool,
    /// Keeps the symbols, instead of the names in the source.
    pub mangled: bool,
    /// Fills [`Line::positions`].
    pub positions: bool,
    /// Fills [`Line::encoding`].
    pub encodings: bool,
    /// Fills [`Line::targets`] and [`Listing::loops`].
    pub jumps: bool,
    /// Fills [`Listing::remarks`].
    pub remarks: bool,
    /// Fills [`Listing::estimates`], and those of the loops. It needs `jumps`.
    pub cycles: bool,
}

/// The processor and system that code is made for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Machine {
    /// The architecture and the system.
    pub target: Target,
    /// One of LLVM's names, or `native` on the host. The default is a generic CPU, which on RISC-V has the GC extensions.
    pub cpu: Option<String>,
    /// Changes to the CPU's features, such as `+zbb,-c`.
    pub features: String,
    /// The names of the user's extensions, which LLVM must not see.
    pub custom_features: Vec<String>,
}

impl Machine {
    /// The items of `features`.
    pub fn feature_changes(&self) -> impl DoubleEndedIterator<Item = &str> {
        changes(&self.features)
    }

    /// Those that the target's ISA string stands for, and then the items of `features`.
    pub fn all_changes(&self) -> impl DoubleEndedIterator<Item = &str> {
        changes(self.target.isa_features().unwrap_or_default()).chain(self.feature_changes())
    }

    /// Whether the last change of the feature is a `+`.
    pub fn turns_on(&self, feature: &str) -> bool {
        self.last_change(feature) == Some('+')
    }

    /// Whether the last change of the feature is a `-`.
    pub fn turns_off(&self, feature: &str) -> bool {
        self.last_change(feature) == Some('-')
    }

    fn last_change(&self, feature: &str) -> Option<char> {
        self.all_changes().rfind(|change| change.get(1..) == Some(feature))?.chars().next()
    }

    /// The features that are valid although LLVM doesn't know them.
    pub fn foreign_features(&self) -> impl Iterator<Item = &str> {
        let own = self.target.architecture().own_features().iter().map(|&(name, _)| name);
        self.custom_features.iter().map(String::as_str).chain(own)
    }
}

fn changes(list: &str) -> impl DoubleEndedIterator<Item = &str> {
    list.split(',').map(str::trim).filter(|change| !change.is_empty())
}

impl From<Target> for Machine {
    fn from(target: Target) -> Self {
        Self { target, ..Self::default() }
    }
}

/// Parsed from what follows `-O`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum OptLevel {
    /// No optimization.
    O0,
    /// The quick optimizations.
    O1,
    /// Most optimizations.
    #[default]
    O2,
    /// Also those that make the code much larger.
    O3,
    /// Small code, rather than fast code.
    Os,
    /// The smallest code, however slow.
    Oz,
}

/// Text that names no [`OptLevel`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown optimization level `{0}`; use `0`, `1`, `2`, `3`, `s` or `z`")]
pub struct UnknownOptLevel(pub String);

impl FromStr for OptLevel {
    type Err = UnknownOptLevel;

    fn from_str(text: &str) -> Result<Self, UnknownOptLevel> {
        match text.strip_prefix('O').unwrap_or(text) {
            "0" => Ok(Self::O0),
            "1" => Ok(Self::O1),
            "2" => Ok(Self::O2),
            "3" => Ok(Self::O3),
            "s" => Ok(Self::Os),
            "z" => Ok(Self::Oz),
            _ => Err(UnknownOptLevel(text.to_owned())),
        }
    }
}

/// What the worker sends back for a [`Task`].
pub type Reply = Result<Answer, WorkerError>;

/// The result of a [`Task`] that succeeded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    /// One for each module, in the request's order; none for an executable.
    Listings(Vec<Listing>),
    /// For [`Task::Describe`].
    Catalog(Catalog),
    /// For [`Task::Assemble`] and [`Output::Object`].
    Bytes(Vec<u8>),
    /// For [`Task::FindOverlaps`]: one for each encoding, and `None` where it is free.
    Mnemonics(Vec<Option<String>>),
    /// For [`Task::ListExtensions`].
    Extensions(Vec<String>),
    /// For [`Task::FitEmulator`].
    Arguments(Vec<String>),
}

/// A module's IR or assembly, as text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    /// From top to bottom.
    pub lines: Vec<Line>,
    /// In the order of their headers.
    pub loops: Vec<Loop>,
    /// In the order in which the optimizer has decided.
    pub remarks: Vec<Remark>,
    /// For the line of each function's label, how long it takes to run each of its instructions once.
    pub estimates: Vec<(usize, Estimate)>,
    /// With encodings, the size of the largest frame among its functions.
    pub stack_bytes: u64,
    /// Why something that was asked for is missing.
    pub notes: Vec<String>,
}

/// A line of a [`Listing`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// Without a line break.
    pub text: String,
    /// Where it comes from, and then each call that this was inlined through.
    pub positions: Vec<Position>,
    /// The lines of C++ that come before those, if it is inlined from there.
    pub cpp: Vec<CppLine>,
    /// A machine instruction's bytes. Addresses that the linker fills in are zero.
    pub encoding: Vec<u8>,
    /// For a branch, the lines of the labels that it may lead to.
    pub targets: Vec<usize>,
}

/// A line of a header, or of inline C++.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CppLine {
    /// The name that Clang has for the file.
    pub file: String,
    /// From 1.
    pub line: u32,
}

impl From<Vec<Line>> for Listing {
    fn from(lines: Vec<Line>) -> Self {
        Self { lines, ..Self::default() }
    }
}

impl Listing {
    /// Where the source has a loop: the first place that one of its branches comes from, which is that of its condition.
    pub fn position_of(&self, of: &Loop) -> Option<Position> {
        let lines = || of.lines.iter().map(|&line| &self.lines[line]);
        let first = |is_wanted: fn(&&Line) -> bool| {
            lines().filter(is_wanted).filter_map(|line| line.positions.last().copied()).min_by_key(|it| it.line)
        };
        first(|line| !line.targets.is_empty()).or_else(|| first(|_| true))
    }

    /// All the lines, each with a line break after it.
    pub fn text(&self) -> String {
        self.lines.iter().flat_map(|line| [&line.text, "\n"]).collect()
    }
}

/// What LLVM offers for a target.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Catalog {
    /// What [`Machine::cpu`] may name.
    pub cpus: Vec<Choice>,
    /// What [`Machine::features`] may turn on or off.
    pub features: Vec<Choice>,
}

/// A CPU or a feature that a user can pick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// As an option spells it.
    pub name: String,
    /// A few words on what it is.
    pub description: String,
}

impl Choice {
    /// Copies both texts.
    pub fn new(name: &str, description: &str) -> Self {
        Self { name: name.to_owned(), description: description.to_owned() }
    }
}

/// Why a [`Task`] failed. It displays as a message for the user.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
pub enum WorkerError {
    /// The target, CPU or features are at fault.
    #[error("{0}")]
    Machine(String),
    /// What LLVM's assembler says of a line.
    #[error("{0}")]
    Assembly(String),
    /// A bug in whatever built the module.
    #[error("internal error: invalid code was generated for `{module}`: {problem}")]
    InvalidModule {
        /// The module's name.
        module: String,
        /// What is wrong with it.
        problem: String,
    },
    /// The source does what the target can't.
    #[error("{0}")]
    Unsupported(String),
    /// Any other error of LLVM's.
    #[error("LLVM failed: {0}")]
    Llvm(String),
    /// A tool that linking needs is not installed.
    #[error("`{program}` was not found; install the package `{package}`")]
    MissingProgram {
        /// The command that was tried.
        program: String,
        /// The Debian package that has it.
        package: String,
    },
    /// What the linker says.
    #[error("linking failed: {0}")]
    Link(String),
    /// Another source or library might define them. Several have a line each, so the text brings its own space.
    #[error("linking failed:{0}")]
    MissingSymbols(String),
}
