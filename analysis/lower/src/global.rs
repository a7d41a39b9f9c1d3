//! Global variables, their initializer, and vtables.

use carbon_lir::{Constant, Contents, Function, Global, GlobalId, Linkage, Signature};
use carbon_semantics::entity::{Definition, Dispatch, Entity, Variable, VariableKind, VirtualSlot};
use carbon_semantics::pool::{EntityId, Val};
use carbon_semantics::unit;

use crate::abi::Abi;
use crate::body::lower_body;
use crate::lowerer::{Lowerer, Purpose};
use crate::{LowerError, Result};

impl Lowerer<'_> {
    /// Defines the file's global variables, and the function that initializes them.
    pub fn add_globals(&mut self) -> Result<()> {
        for &entity in self.instantiator.globals() {
            self.define_variable(entity).map_err(|error| error.within(&self.quoted(entity)))?;
        }
        let code = self.instantiator.initializer();
        if code.body().statements.is_empty() {
            return Ok(());
        }
        self.depth = 1;
        let what = format!("the global variables of `{}`", self.module.name);
        let body = lower_body(self, &code, &Abi::default(), None).map_err(|error| error.within(&what))?;
        let symbol = format!("_C__global_init.{}", self.pool.entity_name(unit(self.db, self.file).root));
        let function = Function::new(symbol, "__global_init", Signature::default());
        let id = self.module.add_function(Function { linkage: Linkage::Internal, body: Some(body), ..function });
        self.module.constructors.push(id);
        Ok(())
    }

    fn define_variable(&mut self, entity: EntityId) -> Result<()> {
        if self.has_storage(entity)? {
            let id = self.variable_storage(entity)?;
            let is_named = self.namesake(entity).is_some();
            let global = &mut self.module.globals[id.index()];
            global.contents = Contents::Zeroed;
            global.linkage = if is_named { Linkage::External } else { Linkage::Internal };
            self.describe_global(entity, id)?;
        }
        Ok(())
    }

    pub fn has_storage(&mut self, entity: EntityId) -> Result<bool> {
        let variable = self.variable(entity)?;
        Ok(self.instantiator.known_value(entity).is_none()
            && variable.ty.is_concrete()
            && !self.is_in_generic(entity)
            && self.fixed_address(entity)?.is_none())
    }

    /// Each specific would need a variable of its own, but a use of one doesn't say which specific it means.
    fn is_in_generic(&self, variable: EntityId) -> bool {
        self.pool.key(variable).enclosing_params > 0
    }

    pub fn variable(&mut self, entity: EntityId) -> Result<Variable> {
        match self.instantiator.entity(entity).as_deref() {
            Some(Entity::Variable(variable)) => Ok(variable.clone()),
            _ => Err(self.failure()),
        }
    }

    /// The global behind a binding. It holds a pointer for a reference, and an object otherwise.
    pub fn variable_storage(&mut self, entity: EntityId) -> Result<GlobalId> {
        if let Some(&known) = self.members.variables.get(&entity) {
            return Ok(known);
        }
        let variable = self.variable(entity)?;
        let layout = match variable.kind {
            _ if self.is_in_generic(entity) || !variable.ty.is_concrete() => {
                let name = self.quoted(entity);
                return Err(LowerError::new(format!(
                    "{name} is a `static var` of a generic class, which is not supported"
                )));
            }
            VariableKind::Reference => self.pointer_layout(),
            VariableKind::Storage | VariableKind::Value => self.repr(variable.ty)?.layout.clone(),
        };
        let namesake = self.namesake(entity).unwrap_or(entity);
        let display_name = Some(self.pool.show_entity(namesake));
        let global = Global::variable(self.variable_symbol(namesake), layout);
        let id = self.module.add_global(Global { contents: Contents::External, display_name, ..global });
        self.members.variables.insert(entity, id);
        Ok(id)
    }

    /// Defines the vtables of the file's classes that take no arguments.
    pub fn add_vtables(&mut self) -> Result<()> {
        for &class in self.instantiator.classes() {
            let entity = self.instantiator.entity(class);
            let is_plain = matches!(entity.as_deref(), Some(Entity::Type(it)) if it.generic_params == Val::EMPTY_LIST);
            if is_plain && !self.virtual_slots(class).is_empty() {
                let added = self.vtable(self.pool.class(class, &[]));
                added.map_err(|error| error.within(&format!("the vtable of {}", self.quoted(class))))?;
            }
        }
        Ok(())
    }

    pub fn virtual_slots(&self, class: EntityId) -> Vec<VirtualSlot> {
        match self.instantiator.definition(class).as_deref() {
            Some(Definition::Class(definition)) => definition.vtable.clone(),
            _ => Vec::new(),
        }
    }

    /// What the objects of a dynamic class begin with.
    pub fn vtable_pointer(&mut self, ty: Val) -> Result<Constant> {
        let Some(symbol) = self.instantiator.cpp_vtable(ty) else { return Ok(self.vtable(ty)?.into()) };
        let known = self.module.globals.iter().position(|global| global.symbol == symbol);
        let global = match known.and_then(|index| self.members.vtables.values().find(|id| id.index() == index)) {
            Some(&global) => global,
            None => {
                self.need_cpp_vtable(ty)?;
                let global = Global { contents: Contents::External, ..Global::variable(symbol, self.pointer_layout()) };
                *self.members.vtables.entry(ty).or_insert(self.module.add_global(global))
            }
        };
        // The offset to the top and the type's information come before the functions.
        Ok(Constant::Global { global, offset: 2 * u64::from(self.pointer_size) })
    }

    fn vtable(&mut self, ty: Val) -> Result<GlobalId> {
        if let Some(&known) = self.members.vtables.get(&ty) {
            return Ok(known);
        }
        let class = self.entity_of(ty)?;
        let args = self.pool.args(ty);
        let linkage = match self.purpose {
            Purpose::Alone => None,
            Purpose::View => Some(Linkage::AvailableExternally),
            Purpose::Linked => Some(Linkage::Internal),
            _ if !args.is_empty() => Some(Linkage::LinkOnceOdr),
            _ if self.is_enclosed(class) => Some(Linkage::Internal),
            Purpose::Program if class.is_in_core() => Some(Linkage::LinkOnceOdr),
            Purpose::Program | Purpose::File | Purpose::Official => {
                self.instantiator.classes().contains(&class).then_some(Linkage::External)
            }
        };
        let slots = self.virtual_slots(class);
        let mut global = Global::vtable(self.vtable_symbol(class, ty), vec![None; slots.len()]);
        (global.contents, global.display_name) = (Contents::External, Some(format!("{}.vtable", self.pool.show(ty))));
        if let Some(linkage) = linkage {
            let mut entries = Vec::new();
            for slot in slots {
                let target = self.substitute(slot.target, args)?;
                let entity = self.entity_of(target)?;
                let declaration = self.declaration(entity)?;
                let is_abstract = declaration.dispatch == Dispatch::Abstract && declaration.forwards_to.is_none();
                entries.push(if is_abstract { None } else { Some(self.function(target.into())?) });
            }
            (global.linkage, global.contents) = (linkage, Contents::Vtable(entries));
        }
        let id = self.module.add_global(global);
        self.members.vtables.insert(ty, id);
        Ok(id)
    }
}
