//! Expressions other than calls.

use carbon_lir::{BuiltinOperand, Edge, Type, Value};
use carbon_semantics::entity::VariableKind;
use carbon_semantics::ir::{Category, ExprId, ExprKind, ExprList, LocalId};
use carbon_semantics::pool::{EntityId, Val, View};

use super::operand::Operand;
use super::{BodyLowerer, known_truth};
use crate::repr::{Repr, ValueForm};
use crate::{LowerError, Result};

impl BodyLowerer<'_, '_> {
    /// An initializing expression gives a value if its type is held by copy, and otherwise a temporary.
    pub(super) fn evaluate(&mut self, id: ExprId) -> Result<Operand> {
        self.at(id, |this| match this.constant(id)? {
            Some(value) => Ok(Operand::Constant(value)),
            None => this.compute(id),
        })
    }

    pub(super) fn value(&mut self, id: ExprId) -> Result<Operand> {
        let expr = self.body[id];
        // Generic code gives every result a temporary, which a type that is held by copy doesn't need.
        let init = match expr.kind {
            ExprKind::Storage(init) => Some(init),
            ExprKind::StorageAt { place, init } if self.locals[place.index()].is_none() => Some(init),
            _ => None,
        };
        if let (Some(init), Category::EphemeralRef) = (init, expr.category)
            && self.repr_of(id)?.is_copy
        {
            return self.value(init);
        }
        match self.evaluate(id)? {
            Operand::Reference(address) => {
                let repr = self.repr_of(id)?;
                Ok(self.at(id, |this| this.load(&address, &repr)))
            }
            value => Ok(value),
        }
    }

    pub(super) fn packed(&mut self, id: ExprId) -> Result<Value> {
        let value = self.value(id)?;
        let repr = self.repr_of(id)?;
        self.pack(&value, &repr)
    }

    pub(super) fn address(&mut self, id: ExprId) -> Result<Value> {
        match self.evaluate(id)? {
            Operand::Reference(address) => Ok(address),
            value => {
                let repr = self.repr_of(id)?;
                self.spill(&value, &repr)
            }
        }
    }

    /// A result that may be used many times.
    pub(super) fn settled(&mut self, id: ExprId) -> Result<Operand> {
        let operand = self.evaluate(id)?;
        if !matches!(operand, Operand::Constant(_)) {
            return Ok(operand);
        }
        let repr = self.repr_of(id)?;
        if self.body[id].category.is_ref() && !repr.has_literal {
            return self.spill(&operand, &repr).map(Operand::Reference);
        }
        self.settle(operand, &repr)
    }

    /// Makes the object at `destination` the result of an expression of any category.
    pub(super) fn initialize(&mut self, id: ExprId, destination: &Value) -> Result<()> {
        let expr = self.body[id];
        let repr = self.repr_of(id)?;
        self.at(id, |this| {
            if let Some(value) = this.constant(id)? {
                return this.store(&Operand::Constant(value), &repr, destination);
            }
            match (expr.kind, expr.category) {
                (ExprKind::Call { function, args }, _) => match this.call(id, function, args, Some(destination))? {
                    Operand::Reference(address) if address == *destination => Ok(()),
                    result => this.store(&result, &repr, destination),
                },
                (ExprKind::Aggregate(elements), Category::Init) => this.fill(elements, &repr, destination),
                (ExprKind::Retype(inner), Category::Init) => {
                    this.initialize(inner, destination)?;
                    let was_partial = this.repr_of(inner)?.vtable.is_none();
                    if was_partial { this.set_vtable(&repr, destination) } else { Ok(()) }
                }
                (ExprKind::Sequence { first, then }, _) => {
                    this.evaluate(first)?;
                    this.initialize(then, destination)
                }
                _ => {
                    let result = this.compute(id)?;
                    this.store(&result, &repr, destination)
                }
            }
        })
    }

    fn fill(&mut self, elements: ExprList, repr: &Repr, object: &Value) -> Result<()> {
        for (index, element) in self.placed(elements) {
            let address = self.offset(object, repr.part(index)?.offset);
            self.initialize(element, &address)?;
        }
        self.set_vtable(repr, object)
    }

    fn set_vtable(&mut self, repr: &Repr, object: &Value) -> Result<()> {
        if let Some(class) = repr.vtable {
            let vtable = self.module.vtable_pointer(class)?;
            self.builder.store(object, vtable, self.module.pointer_size);
        }
        Ok(())
    }

    /// The expression's value in this specific, if that replaces evaluating it.
    fn constant(&mut self, id: ExprId) -> Result<Option<Val>> {
        let expr = self.body[id];
        let Some(value) = expr.constant else { return Ok(None) };
        let value = self.module.substitute(value, self.args)?;
        Ok(match self.module.pool.view(value) {
            View::Global(_) => None,
            View::Pending if expr.kind != ExprKind::Constant => None,
            _ if expr.kind != ExprKind::Constant && self.points_into_cpp(value) => None,
            _ => {
                self.effects_of_constant(id)?;
                Some(value)
            }
        })
    }

    /// A constant can follow a call, as where the `{}` that a function returns becomes an empty class.
    fn effects_of_constant(&mut self, id: ExprId) -> Result<()> {
        let body = self.body;
        match body[id].kind {
            _ if body[id].constant.is_none() => Ok(()),
            ExprKind::Sequence { first, then } => self.evaluate(first).and_then(|_| self.effects_of_constant(then)),
            ExprKind::Once(inner) if !self.evaluated.contains_key(&id) => self.once(id, inner).map(drop),
            ExprKind::Literal(list) | ExprKind::Aggregate(list) | ExprKind::Call { args: list, .. } => {
                self.placed(list).into_iter().try_for_each(|(_, element)| self.effects_of_constant(element))
            }
            ExprKind::Element { base: inner, .. }
            | ExprKind::Load(inner)
            | ExprKind::Storage(inner)
            | ExprKind::ValueOfInit(inner)
            | ExprKind::InitFromValue(inner)
            | ExprKind::Retype(inner)
            | ExprKind::Not(inner) => self.effects_of_constant(inner),
            _ => Ok(()),
        }
    }

    fn compute(&mut self, id: ExprId) -> Result<Operand> {
        let expr = self.body[id];
        if let (ExprKind::Aggregate(_) | ExprKind::Retype(_), Category::Init) = (expr.kind, expr.category)
            && let repr = self.repr_of(id)?
            && !repr.is_copy
        {
            let address = self.temporary(&repr.layout);
            self.initialize(id, &address)?;
            return Ok(Operand::Reference(address));
        }
        let unbound = || LowerError::new("it uses a name that has no value at run time");
        match expr.kind {
            ExprKind::Error => Err(LowerError::new("it has errors")),
            ExprKind::Constant => {
                let value = self.module.substitute(expr.constant.unwrap_or(Val::ERROR), self.args)?;
                let global = self.module.entity_of(value)?;
                self.global(global, id)
            }
            ExprKind::Local(local) => self.locals[local.index()].clone().ok_or_else(unbound),
            ExprKind::Parameter(index) => self.parameters.get(index as usize).cloned().ok_or_else(unbound),
            ExprKind::Global(global) => self.global(global, id),
            ExprKind::BoundMethod { object, .. } => self.evaluate(object).map(|_| Operand::empty()),
            ExprKind::RefTag(inner) | ExprKind::Placed { element: inner, .. } => self.evaluate(inner),
            ExprKind::Literal(elements) | ExprKind::Aggregate(elements) => self.parts(elements),
            ExprKind::Element { base, index } => {
                let whole = self.whole(base)?;
                let repr = self.repr_of(base)?;
                self.element(&whole, &repr, index as usize)
            }
            ExprKind::Index { base, index } => self.index(base, index),
            ExprKind::Deref(pointer) => self.packed(pointer).inspect(|_| self.mark_here()).map(Operand::Reference),
            ExprKind::AddressOf(object) => self.address(object).map(Operand::Packed),
            ExprKind::Load(inner) | ExprKind::ValueOfInit(inner) | ExprKind::InitFromValue(inner) => self.value(inner),
            ExprKind::Storage(init) => self.storage("temporary", id, init),
            ExprKind::StorageAt { place, init } => self.storage_at("temporary", id, place, init),
            ExprKind::Effects(operands) => {
                self.body[operands].iter().try_for_each(|&operand| self.evaluate(operand).map(drop))?;
                Ok(Operand::empty())
            }
            ExprKind::ResultStorage(init) => self.result_storage(init),
            ExprKind::Retype(inner) => {
                let operand = self.evaluate(inner)?;
                let from = self.type_of(inner)?;
                let to = self.type_of(id)?;
                self.retype(operand, from, to)
            }
            ExprKind::Once(inner) => self.once(id, inner),
            ExprKind::Sequence { first, then } => self.evaluate(first).and_then(|_| self.evaluate(then)),
            ExprKind::Call { function, args } => self.call(id, function, args, None),
            ExprKind::Not(operand) => self.not(operand),
            ExprKind::If { condition, then, otherwise } => self.choose(id, condition, [then, otherwise]),
        }
    }

    /// The operand of a member access. A constant temporary gets storage, because a part of it may be changed.
    fn whole(&mut self, base: ExprId) -> Result<Operand> {
        if self.body[base].category.is_ref() { self.settled(base) } else { self.evaluate(base) }
    }

    fn once(&mut self, id: ExprId, inner: ExprId) -> Result<Operand> {
        if let Some(known) = self.evaluated.get(&id) {
            return Ok(known.clone());
        }
        let operand = self.whole(inner)?;
        self.evaluated.insert(id, operand.clone());
        Ok(operand)
    }

    fn global(&mut self, entity: EntityId, id: ExprId) -> Result<Operand> {
        if entity.is_cpp() {
            return self.cpp_variable(entity);
        }
        let variable = self.module.variable(entity)?;
        if let Some(value) = self.module.instantiator.known_value(entity) {
            let repr = self.repr_of(id)?;
            return self.settle(Operand::Constant(value), &repr);
        }
        if variable.kind == VariableKind::Reference
            && let Some(address) = self.module.fixed_address(entity)?
        {
            return Ok(Operand::Reference(address.into()));
        }
        let storage = Value::from(self.module.variable_storage(entity)?);
        Ok(match variable.kind {
            VariableKind::Storage => Operand::Reference(storage),
            VariableKind::Reference => {
                Operand::Reference(self.builder.load(Type::Pointer, storage, self.module.pointer_size))
            }
            VariableKind::Value => {
                let repr = self.repr_of(id)?;
                self.load(&storage, &repr)
            }
        })
    }

    /// The elements of an aggregate in the order of evaluation, each with its position in the type.
    fn placed(&self, elements: ExprList) -> Vec<(usize, ExprId)> {
        let place = |(order, &element): (usize, &ExprId)| match self.body[element].kind {
            ExprKind::Placed { index, element } => (index as usize, element),
            _ => (order, element),
        };
        self.body[elements].iter().enumerate().map(place).collect()
    }

    fn parts(&mut self, elements: ExprList) -> Result<Operand> {
        let mut parts = Vec::new();
        for (index, element) in self.placed(elements) {
            parts.push((index, self.value(element)?));
        }
        parts.sort_by_key(|&(index, _)| index);
        Ok(Operand::Parts(parts.into_iter().map(|(_, part)| part).collect()))
    }

    fn index(&mut self, base: ExprId, index: ExprId) -> Result<Operand> {
        let array = self.whole(base)?;
        let repr = self.repr_of(base)?;
        let start = self.pack(&array, &repr)?;
        let element = repr.array_element()?;
        let position = self.packed(index)?;
        let is_signed = self.repr_of(index)?.is_signed;
        self.check_array_index(base, BuiltinOperand::value(&position, is_signed))?;
        let address = self.builder.element_address(start, position, is_signed, element.stride());
        Ok(if matches!(array, Operand::Reference(_)) {
            Operand::Reference(address)
        } else {
            self.load(&address, element)
        })
    }

    pub(super) fn storage(&mut self, name: &str, id: ExprId, init: ExprId) -> Result<Operand> {
        let layout = self.repr_of(id)?.layout.clone();
        let address = self.builder.slot(name, layout);
        let ty = self.type_of(id)?;
        self.exits.objects.extend(self.module.destructor(ty)?.map(|destructor| (address.clone(), destructor)));
        self.initialize(init, &address)?;
        if self.is_function {
            self.doom(id, &address)?;
        }
        Ok(Operand::Reference(address))
    }

    pub(super) fn storage_at(&mut self, name: &str, id: ExprId, place: LocalId, init: ExprId) -> Result<Operand> {
        let Some(Operand::Reference(address)) = self.locals[place.index()].clone() else {
            return self.storage(name, id, init);
        };
        self.initialize(init, &address)?;
        Ok(Operand::Reference(address))
    }

    fn result_storage(&mut self, init: ExprId) -> Result<Operand> {
        let layout = self.repr_of(init)?.layout.clone();
        let address = self.builder.return_slot().unwrap_or_else(|| self.builder.slot("returned", layout));
        self.initialize(init, &address)?;
        self.exits.returned_var = Some(address.clone());
        Ok(Operand::Reference(address))
    }

    fn not(&mut self, operand: ExprId) -> Result<Operand> {
        let operand = self.packed(operand)?;
        Ok(match known_truth(&operand) {
            Some(holds) => Operand::Constant(Val::from_bool(!holds)),
            None => Operand::Packed(self.builder.not(operand)),
        })
    }

    fn choose(&mut self, id: ExprId, condition: ExprId, branches: [ExprId; 2]) -> Result<Operand> {
        let condition = self.packed(condition)?;
        if let Some(holds) = known_truth(&condition) {
            return self.value(branches[usize::from(!holds)]);
        }
        let repr = self.repr_of(id)?;
        let [if_true, if_false, done] = ["if.then", "if.else", "if.done"].map(|name| self.builder.block(name));
        // In Vulkan, a pointer can't be to one of two objects.
        let copy = (self.module.target.is_vulkan() && !repr.is_copy).then(|| self.temporary(&repr.layout));
        let is_passed = repr.value_form != ValueForm::Empty && copy.is_none();
        let result = is_passed.then(|| self.builder.block_parameter(done, repr.value_type()));
        self.builder.branch(condition, if_true, if_false);
        for (block, branch) in [if_true, if_false].into_iter().zip(branches) {
            self.builder.switch_to(block);
            let value = self.packed(branch)?;
            if let Some(copy) = &copy {
                self.store(&Operand::Packed(value.clone()), &repr, copy)?;
            }
            self.builder.jump(if result.is_some() { Edge::with(done, value) } else { done.into() });
        }
        self.builder.switch_to(done);
        Ok(match copy {
            Some(copy) => self.load(&copy, &repr),
            None => result.map_or_else(Operand::empty, Operand::Packed),
        })
    }
}
