//! The state of one module while it is being lowered.

use crate::cpp::Needs;
use std::collections::VecDeque;
use std::rc::Rc;

use carbon_lir::{DebugTypeId, FunctionId, GlobalId, Module, OddIntegers, Position, Target};
use carbon_semantics::pool::{EntityId, Fingerprints, Pool, Val};
use carbon_semantics::{Db, File, FileRange, Instantiator};
use carbon_syntax::TextRange;
use rustc_hash::FxHashMap;

use crate::abi::Abi;
use crate::alias::Aliases;
use crate::function::{Instance, Pending};
use crate::instrumentation::{Instrumentation, Lines};
use crate::repr::Repr;
use crate::sources::Numbering;
use crate::{LowerError, Result};

/// What a module is for, which decides what it defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// What a file defines, and the specifics that it uses.
    File,
    /// The same, with the official compiler's empty destructors and its calls of them.
    Official,
    /// A file's part of an executable.
    Program,
    /// One function, whose callees are only declared.
    Alone,
    /// One function. Its callees are defined for inlining only, within [`VIEW_DEPTH`](crate::VIEW_DEPTH) and
    /// [`VIEW_INSTRUCTIONS`](crate::VIEW_INSTRUCTIONS). Those beyond that, and those with errors, are declared.
    View,
    /// Functions with all that they reach, in whichever library.
    Linked,
}

/// The module's functions and globals, by what they are made from.
#[derive(Default)]
pub(crate) struct Members<'db> {
    pub instances: FxHashMap<Instance, FunctionId>,
    pub symbols: FxHashMap<String, FunctionId>,
    pub destructors: FxHashMap<Val, FunctionId>,
    pub variables: FxHashMap<EntityId, GlobalId>,
    pub vtables: FxHashMap<Val, GlobalId>,
    /// By value, and by the class whose vtable the object points to.
    pub constants: FxHashMap<(Val, Option<Val>), GlobalId>,
    pub strings: FxHashMap<&'db [u8], GlobalId>,
    /// The strings that the reports of a checked program are made of.
    pub report_texts: FxHashMap<String, GlobalId>,
    pub debug_types: FxHashMap<Val, DebugTypeId>,
}

pub(crate) struct Lowerer<'db> {
    pub db: &'db dyn Db,
    pub pool: &'db Pool,
    pub file: File,
    /// The file from whose end `instantiator` looks.
    pub viewpoint: File,
    pub instantiator: Instantiator<'db>,
    pub odd_integers: OddIntegers,
    pub pointer_size: u32,
    pub target: Target,
    pub purpose: Purpose,
    /// The function of a view. The modules of its callees only declare it.
    pub viewed: Option<Instance>,
    pub module: Module,
    pub fingerprints: Fingerprints<'db>,
    pub reprs: FxHashMap<Val, Rc<Repr>>,
    pub abis: FxHashMap<Val, Rc<Abi>>,
    pub members: Members<'db>,
    /// The functions that are still to be given a body.
    pub pending: VecDeque<Pending>,
    /// How many calls lead from what was asked for to the functions that are now being named.
    pub depth: u32,
    pub aliases: FxHashMap<File, Rc<Aliases>>,
    pub zero_constants: FxHashMap<Val, bool>,
    pub sources: Numbering,
    pub cpp_needs: Vec<Needs>,
    /// That of the function whose body is being lowered.
    pub current_symbol: String,
    pub instrumentation: Instrumentation,
    pub lines: FxHashMap<File, Rc<Lines>>,
}

impl<'db> Lowerer<'db> {
    pub fn new(db: &'db dyn Db, file: File, target: &Target, purpose: Purpose) -> Self {
        Lowerer {
            db,
            pool: db.pool(),
            file,
            viewpoint: file,
            instantiator: Instantiator::new(db, file),
            odd_integers: target.odd_integers,
            pointer_size: target.pointer_size(),
            target: target.clone(),
            purpose,
            viewed: None,
            module: Module::new(file.path(db)),
            fingerprints: Fingerprints::new(db),
            reprs: FxHashMap::default(),
            abis: FxHashMap::default(),
            members: Members::default(),
            pending: VecDeque::new(),
            depth: 0,
            aliases: FxHashMap::default(),
            zero_constants: FxHashMap::default(),
            sources: Numbering::default(),
            cpp_needs: Vec::new(),
            current_symbol: String::new(),
            instrumentation: Instrumentation::default(),
            lines: FxHashMap::default(),
        }
    }

    pub fn substitute(&mut self, val: Val, args: &[Val]) -> Result<Val> {
        match self.instantiator.substitute(val, args) {
            Val::ERROR => Err(self.failure()),
            val => Ok(val),
        }
    }

    /// Says why something came out erroneous.
    pub fn failure(&mut self) -> LowerError {
        let cause = self.instantiator.take_errors().into_iter().next();
        LowerError::new(cause.unwrap_or_else(|| "it depends on a declaration that has errors".to_owned()))
    }

    pub fn position(&mut self, file: File, range: TextRange) -> Position {
        self.sources.position(self.db, FileRange { file, range })
    }

    pub fn look_from(&mut self, file: File) {
        if self.viewpoint != file {
            (self.viewpoint, self.instantiator) = (file, Instantiator::new(self.db, file));
        }
    }
}
