//! The C++ of a module: the thunks that it calls, and the entries that C++ calls in turn.

use carbon_cpp::{Answer, Type as CppType};
use carbon_lir::{CppRole, CppUnit, Extension, Function, FunctionId, Linkage, Signature, Type};
use carbon_semantics::cpp::{self, Glue, Item};
use carbon_semantics::pool::{EntityId, Pool, Val};
use carbon_semantics::{File, Instantiator};

use crate::lowerer::{Lowerer, Purpose};
use crate::{LowerError, Result};

/// What a module needs of one file's translation unit.
pub(crate) struct Needs {
    file: File,
    functions: Vec<EntityId>,
    /// Those whose vtables C++ makes.
    classes: Vec<Val>,
}

impl Lowerer<'_> {
    fn needs(&mut self, file: File) -> &mut Needs {
        let index = self.cpp_needs.iter().position(|needs| needs.file == file).unwrap_or_else(|| {
            self.cpp_needs.push(Needs { file, functions: Vec::new(), classes: Vec::new() });
            self.cpp_needs.len() - 1
        });
        &mut self.cpp_needs[index]
    }

    /// The thunk of a C++ function. It takes the address of the result, and then that of each argument.
    pub fn thunk(&mut self, entity: EntityId, function: &cpp::Function) -> Result<FunctionId> {
        let symbol = cpp::thunk_symbol(self.db, function);
        if let Some(&known) = self.members.symbols.get(&symbol) {
            return Ok(known);
        }
        if function.callee.thunk.shares_strings() {
            self.require_same_strings(function.file)?;
        }
        self.needs(function.file).functions.push(entity);
        let parameters = vec![Type::Pointer; 1 + function.callee.thunk.parameters.len()];
        let name = format!("{}.thunk", self.pool.show_entity(entity));
        let id =
            self.module.add_function(Function::new(&symbol, name, Signature { parameters, ..Signature::default() }));
        self.members.symbols.insert(symbol, id);
        Ok(id)
    }

    pub fn require_same_strings(&self, file: File) -> Result<()> {
        if cpp::unit(self.db, file).is_some_and(|unit| unit.has_gnu_library) {
            let problem = "libstdc++ lays out a `std::string_view` unlike a `str`, so only a copy of one can be passed";
            return Err(LowerError::new(problem));
        }
        Ok(())
    }

    /// Has the unit of the class's file define its vtable.
    pub fn need_cpp_vtable(&mut self, class: Val) -> Result<()> {
        let entity = self.entity_of(class)?;
        let file = self.pool.key(entity).file.unwrap_or(self.viewpoint);
        self.needs(file).classes.push(class);
        Ok(())
    }

    /// How the caller widens each argument of a C++ function that needs no thunk.
    pub fn c_extensions(&self, function: &cpp::Function, signature: &Signature) -> Vec<Extension> {
        let is_char_signed = cpp::unit(self.db, function.file).is_some_and(|unit| unit.is_char_signed);
        let extension = |(ty, written): (&Type, &carbon_cpp::Parameter)| match (ty, &written.ty) {
            (&Type::Int(bits), written) if self.target.widens_c_argument(bits) => match written {
                // RISC-V sign-extends 32 bits whatever their type.
                _ if bits == 32 => Extension::Sign,
                CppType::Int { is_signed: true, .. } => Extension::Sign,
                CppType::Char if is_char_signed => Extension::Sign,
                _ => Extension::Zero,
            },
            _ => Extension::None,
        };
        signature.parameters.iter().zip(&function.callee.thunk.parameters).map(extension).collect()
    }

    pub fn is_program_with_cpp(&self) -> bool {
        self.purpose == Purpose::Program && cpp::imports_any(self.db, self.file)
    }

    /// Compiles the C++ that the module needs. That may call Carbon functions which are then waiting to be defined.
    pub fn compile_cpp(&mut self) -> Result<Vec<CppUnit>> {
        // A program has its files' C++ even if nothing calls that, since it may define what others declare.
        if self.is_program_with_cpp() && cpp::has_own_code(self.db, self.file) {
            self.needs(self.file);
        }
        let mut units = Vec::new();
        for index in 0..self.cpp_needs.len() {
            let file = self.cpp_needs[index].file;
            self.look_from(file);
            let functions = self.cpp_needs[index].functions.clone();
            let (glue, bitcode) = match self.compile_thunks(index, &functions) {
                // Unless the unit's own code is at fault, that matters only to a program that makes those calls.
                Err(error) if self.purpose == Purpose::Program && self.compile_thunks(index, &[]).is_ok() => {
                    self.excuse_thunks(index, &functions, error);
                    self.compile_thunks(index, &self.cpp_needs[index].functions.clone())?
                }
                outcome => outcome?,
            };
            let role = match self.purpose {
                Purpose::View | Purpose::Alone => CppRole::ForInlining,
                _ if file == self.file => CppRole::Owned,
                _ => CppRole::Borrowed,
            };
            let is_called = |symbol: &str| memchr::memmem::find(&bitcode, symbol.as_bytes()).is_some();
            for (symbol, entry) in &glue.exports.entries {
                if role != CppRole::ForInlining && is_called(symbol) && !self.members.symbols.contains_key(symbol) {
                    self.add_entry(*entry)?;
                }
            }
            units.push(CppUnit { bitcode, role });
        }
        Ok(units)
    }

    /// Compiles the unit with this index, and the thunks of some functions.
    fn compile_thunks(&mut self, index: usize, functions: &[EntityId]) -> Result<(Glue, Vec<u8>)> {
        let Needs { file, classes, .. } = &self.cpp_needs[index];
        let glue = Instantiator::new(self.db, *file).cpp_glue(functions, classes);
        self.compile_glue(&glue).map(|bitcode| (glue, bitcode))
    }

    /// Halves the functions, whose thunks have this error, until it has those that are to blame. They are left undefined.
    fn excuse_thunks(&mut self, index: usize, functions: &[EntityId], error: LowerError) {
        if let &[entity] = functions {
            self.cpp_needs[index].functions.retain(|&it| it != entity);
            let symbol = function_of(self.pool, entity).map(|function| cpp::thunk_symbol(self.db, function));
            return self.module.cpp.failures.extend(symbol.map(|symbol| (symbol, error.message)));
        }
        for half in functions.chunks(functions.len().div_ceil(2).max(1)) {
            if let Err(error) = self.compile_thunks(index, half) {
                self.excuse_thunks(index, half, error);
            }
        }
    }

    fn add_entry(&mut self, entry: EntityId) -> Result<()> {
        let instance = self.pool.function(entry, &[]).into();
        let id = self.declare(entry, &instance)?;
        self.schedule(id, entry, instance, Linkage::WeakOdr);
        Ok(())
    }

    fn compile_glue(&mut self, glue: &Glue) -> Result<Vec<u8>> {
        let define = |(name, variable): &(String, EntityId)| {
            let namesake = self.namesake(*variable).unwrap_or(*variable);
            format!("#define {name} \"{}\"\n", self.variable_symbol(namesake))
        };
        let symbols: String = glue.exports.variables.iter().map(define).collect();
        let assertions: String =
            glue.exports.classes.iter().filter_map(|&class| self.layout_assertion(glue, class)).collect();
        match &*glue.compile(self.db, &symbols, &assertions) {
            Answer::Bitcode(bitcode) => Ok(bitcode.clone()),
            Answer::Rejected(rejection) => {
                Err(LowerError::new(format!("Clang can't compile its C++: {}", rejection.message)))
            }
            Answer::Failed(reason) => Err(LowerError::new(format!("its C++ can't be compiled: {reason}"))),
            _ => Err(LowerError::new("its C++ can't be read")),
        }
    }

    /// C++ that fails to compile if Clang lays out a Carbon class in another way than we do.
    fn layout_assertion(&mut self, glue: &Glue, class: Val) -> Option<String> {
        let repr = self.repr(class).ok().filter(|repr| repr.stride() > 0)?;
        let has_base_inside = self.instantiator.base_of(class).is_some() && repr.members.first()?.offset > 0;
        let size = if has_base_inside { 0 } else { repr.stride() };
        let spelling = glue.spelling_of(self.db, class)?;
        let name = self.pool.show(class);
        Some(format!("static_assert(sizeof({spelling}) == {size}, \"C++ can't lay out `{name}` as Carbon does\");\n"))
    }
}

/// The function that Clang has chosen, if the entity is one.
pub(crate) fn function_of(pool: &Pool, entity: EntityId) -> Option<&cpp::Function> {
    if let Item::Function(function) = pool.cpp_item(entity)? { Some(function) } else { None }
}
