//! Which functions a module declares and defines.

use carbon_lir::{Function, FunctionId, Linkage};
use carbon_semantics::entity::EvaluationMode;
use carbon_semantics::pool::{EntityId, EntityKind, Val};
use carbon_semantics::{File, FunctionCode, Instantiator, files_to_link, functions, location_in, unit};
use carbon_syntax::TextRange;

use crate::body::lower_body;
use crate::lowerer::{Lowerer, Purpose};
use crate::merge::merge_specifics;
use crate::{LowerError, Lowered, Result, cpp};

/// A generic that calls itself with ever new arguments runs into one of these.
const MAX_INSTANTIATION_DEPTH: u32 = 512;
const MAX_SPECIFIC_SIZE: u64 = 100_000;
const MAX_FUNCTIONS: usize = 200_000;

/// What one function of the module is made from.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Instance {
    /// A `Function` term with all its arguments.
    pub function: Val,
    pub literals: Vec<Literal>,
}

/// A constant of a literal type among the arguments of a call.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Literal {
    /// The number of the parameter, then those of the elements that lead to the constant.
    pub path: Vec<usize>,
    pub value: Val,
}

impl From<Val> for Instance {
    fn from(function: Val) -> Self {
        Instance { function, literals: Vec::new() }
    }
}

pub(crate) struct Pending {
    pub id: FunctionId,
    pub entity: EntityId,
    pub instance: Instance,
    pub depth: u32,
    pub viewpoint: File,
}

impl Lowerer<'_> {
    /// Adds the functions that the file defines and that need no arguments.
    pub fn add_functions(&mut self) -> Result<()> {
        for &entity in functions(self.db, self.file) {
            let added = self.declaration(entity).and_then(|declaration| {
                if declaration.header.generic_params == Val::EMPTY_LIST
                    && declaration.evaluation != EvaluationMode::MustEval
                {
                    self.add_root(entity, self.pool.function(entity, &[]))?;
                }
                self.add_destructors(entity)
            });
            added.map_err(|error| error.within(&self.quoted(entity)))?;
        }
        Ok(())
    }

    pub fn add_viewed_function(&mut self, function: Val) -> Result<()> {
        let entity = self.entity_of(function)?;
        let added = self.declaration(entity).and_then(|declaration| {
            if declaration.evaluation == EvaluationMode::MustEval {
                return Err(LowerError::new("it is `musteval`, so it runs only at compile time"));
            }
            self.code(function).ok_or_else(|| LowerError::new("it has no body"))?;
            self.add_root(entity, function)
        });
        added.map_err(|error| error.within(&self.quoted(entity)))
    }

    fn add_root(&mut self, entity: EntityId, function: Val) -> Result<()> {
        let instance = Instance::from(function);
        self.viewed = (self.purpose == Purpose::View).then(|| instance.clone());
        let id = self.declare(entity, &instance)?;
        // The symbol of a local function doesn't say where it is from, so two files could clash.
        let is_local = self.purpose == Purpose::Program && self.is_enclosed(entity);
        let linkage = if is_local { Linkage::Internal } else { Linkage::External };
        self.schedule(id, entity, instance, linkage);
        Ok(())
    }

    /// The function that a call or a vtable names. It is given a body later, if this module should have one.
    pub fn function(&mut self, instance: Instance) -> Result<FunctionId> {
        if let Some(&known) = self.members.instances.get(&instance) {
            return Ok(known);
        }
        let entity = self.entity_of(instance.function)?;
        let is_specific = self.is_specific(&instance);
        if self.depth > MAX_INSTANTIATION_DEPTH && is_specific
            || self.fingerprints.term(instance.function).size > MAX_SPECIFIC_SIZE
            || self.module.functions.len() > MAX_FUNCTIONS
        {
            return Err(LowerError::new(format!("{} is instantiated without end", self.quoted(entity))));
        }
        let count = self.module.functions.len();
        let id = self.declare(entity, &instance)?;
        let linkage = match self.purpose {
            _ if id.index() < count || entity.is_cpp() || self.viewed.as_ref() == Some(&instance) => None,
            Purpose::Alone => None,
            Purpose::Linked => Some(Linkage::Internal),
            Purpose::View => Some(Linkage::External),
            _ if is_specific => Some(Linkage::LinkOnceOdr),
            _ if self.is_enclosed(entity) => Some(Linkage::Internal),
            Purpose::Program if entity.is_in_core() => Some(Linkage::LinkOnceOdr),
            Purpose::Program | Purpose::File | Purpose::Official => None,
        };
        if let Some(linkage) = linkage {
            self.schedule(id, entity, instance, linkage);
        }
        Ok(id)
    }

    /// Whether the user sees a function as part of the language, and not as code to step through.
    pub fn is_plumbing(&self, function: EntityId) -> bool {
        function.is_in_core() || self.pool.key(function).kind == EntityKind::Thunk
    }

    pub fn is_specific(&self, instance: &Instance) -> bool {
        !self.pool.args(instance.function).is_empty() || !instance.literals.is_empty()
    }

    pub fn declare(&mut self, entity: EntityId, instance: &Instance) -> Result<FunctionId> {
        let abi = self.abi(instance.function)?;
        let signature = abi.signature.clone();
        let mut symbol = self.function_symbol(entity, instance);
        // A view's modules are joined by symbol, so there it can't depend on which local function comes first.
        let is_callee_in_view = self.viewed.as_ref().is_some_and(|viewed| viewed != instance);
        let may_clash = self.members.symbols.contains_key(&symbol) || is_callee_in_view;
        if self.is_enclosed(entity) && may_clash {
            symbol += &format!(".{:016x}", self.fingerprints.entity(entity));
        }
        // An `extern` function can be known through several declarations.
        let id = match self.members.symbols.get(&symbol) {
            Some(&id) if self.module.functions[id.index()].signature == signature => id,
            Some(_) => return Err(LowerError::new(format!("two different functions have the symbol `{symbol}`"))),
            None => {
                let mut function = Function::new(&symbol, self.display_name(instance.function), signature);
                function.always_inline = self.pool.key(entity).kind == EntityKind::Thunk && !entity.is_cpp();
                function.is_plumbing = self.is_plumbing(entity);
                function.c_extensions =
                    cpp::function_of(self.pool, entity).map(|it| self.c_extensions(it, &abi.signature));
                self.module.add_function(function)
            }
        };
        self.members.symbols.insert(symbol, id);
        self.members.instances.insert(instance.clone(), id);
        Ok(id)
    }

    pub fn schedule(&mut self, id: FunctionId, entity: EntityId, instance: Instance, linkage: Linkage) {
        self.module.functions[id.index()].linkage = linkage;
        self.pending.push_back(Pending { id, entity, instance, depth: self.depth, viewpoint: self.viewpoint });
    }

    /// Defines the functions that are waiting, and those that they need in turn.
    pub fn finish(mut self) -> Result<Lowered> {
        if self.purpose == Purpose::View {
            return self.finish_view();
        }
        // Depth first, so that endless instantiation meets the limit on depth before it fans out.
        self.pending.make_contiguous().reverse();
        let mut specifics = Vec::new();
        loop {
            while let Some(pending) = self.pending.pop_back() {
                self.define_or_excuse(&pending)?;
                specifics.extend(self.is_specific(&pending.instance).then_some((pending.id, pending.entity)));
            }
            self.module.cpp.units = self.compile_cpp()?;
            if self.pending.is_empty() {
                break;
            }
        }
        self.module.cpp.is_linked = self.is_program_with_cpp() || !self.module.cpp.units.is_empty();
        merge_specifics(&mut self.module, &specifics);
        Ok(Lowered { module: self.module, sources: self.sources.finish(), notes: Vec::new() })
    }

    /// A linked module also takes the bodies in other libraries' implementation files, and any module those of `Core`.
    fn code(&mut self, function: Val) -> Option<FunctionCode> {
        let db = self.db;
        let code = self.instantiator.specific_code(function);
        let is_of_core = self.pool.entity_of(function).is_some_and(EntityId::is_in_core);
        if code.is_some() || self.purpose != Purpose::Linked && !is_of_core {
            return code;
        }
        let mut candidates = files_to_link(db, &[self.file]).into_iter().filter(|&file| unit(db, file).is_impl);
        let code = candidates.find_map(|file| Instantiator::new(db, file).specific_code(function))?;
        self.look_from(code.file);
        Some(code)
    }

    /// With C++, some functions can have no code, and that matters only to a program that calls them.
    fn define_or_excuse(&mut self, pending: &Pending) -> Result<()> {
        match self.define(pending) {
            Err(error)
                if self.is_program_with_cpp()
                    && !self.is_entry_point(pending.entity)
                    && !self.is_specific(&pending.instance) =>
            {
                let symbol = self.module.functions[pending.id.index()].symbol.clone();
                self.module.cpp.failures.push((symbol, error.message));
                Ok(())
            }
            outcome => outcome,
        }
    }

    pub fn define(&mut self, pending: &Pending) -> Result<()> {
        if self.is_program_with_cpp() {
            self.current_symbol = self.module.functions[pending.id.index()].symbol.clone();
        }
        self.look_from(pending.viewpoint);
        let Some(code) = self.code(pending.instance.function) else { return Ok(()) };
        self.depth = pending.depth + 1;
        self.instantiator.take_errors();
        let function = pending.instance.function;
        if !code.body().has_code() && self.declaration(pending.entity)?.header.generic_params.is_template() {
            let error = LowerError::new("it has errors with these arguments for its `template` parameters");
            return Err(error.within(&self.quoted(pending.entity)));
        }
        let body = self.abi(function).and_then(|abi| lower_body(self, &code, &abi, Some(&pending.instance)));
        let body = body.map_err(|error| error.within(&format!("`{}`", self.pool.show(function))))?;
        self.module.define(pending.id, body);
        self.locate(pending, &code);
        Ok(())
    }

    fn locate(&mut self, pending: &Pending, code: &FunctionCode) {
        if let Some(range) = self.header_range(code.file, pending.entity) {
            let position = self.position(code.file, range);
            self.module.functions[pending.id.index()].position = Some(position);
        }
    }

    /// What stands for a function as a whole, in the file that defines it.
    pub fn header_range(&self, file: File, function: EntityId) -> Option<TextRange> {
        let location = location_in(self.db, file, function)?;
        let is_first = |definition: &TextRange| definition.contains_range(location.name);
        Some(location.definition.filter(|it| !is_first(it)).map_or(location.name, |it| TextRange::empty(it.start())))
    }

    pub fn quoted(&self, entity: EntityId) -> String {
        format!("`{}`", self.pool.show_entity(entity))
    }
}
