//! Both ends of a call.

use carbon_lir::{self as lir, Type, Value};
use carbon_semantics::Callee;
use carbon_semantics::entity::{Dispatch, EvaluationMode};
use carbon_semantics::ir::{ExprId, ExprList};
use carbon_semantics::pool::{EntityId, Val};

use super::BodyLowerer;
use super::operand::Operand;
use crate::abi::{Abi, Passing};
use crate::function::{Instance, Literal};
use crate::repr::Repr;
use crate::{LowerError, Result};

/// What came of trying a call at compile time.
pub(super) enum Folded {
    Value(Val),
    /// With the error, if there was one. It matters only if the call can't be made at run time either.
    No(Option<String>),
}

impl BodyLowerer<'_, '_> {
    pub(super) fn receive_parameters(&mut self, literals: &[Literal]) -> Result<()> {
        let mut passed = 0;
        for passing in &self.abi.parameters {
            let value = self.builder.parameter(passed);
            passed += usize::from(passing.ty().is_some());
            self.parameters.push(received(passing, passing.ty().map(|_| value)));
        }
        for Literal { path, value } in literals {
            if let Passing::Value(repr) = &self.abi.parameters[path[0]] {
                let parameter = self.parameters[path[0]].clone();
                self.parameters[path[0]] = self.with_literal(&parameter, repr, &path[1..], *value)?;
            }
        }
        Ok(())
    }

    fn with_literal(&mut self, whole: &Operand, repr: &Repr, path: &[usize], value: Val) -> Result<Operand> {
        let Some((&index, rest)) = path.split_first() else { return Ok(Operand::Constant(value)) };
        let mut parts = (0..repr.members.len()).map(|it| self.element(whole, repr, it)).collect::<Result<Vec<_>>>()?;
        parts[index] = self.with_literal(&parts[index], &repr.members[index].repr, rest, value)?;
        Ok(Operand::Parts(parts.into()))
    }

    /// A result that is initialized in place goes to `destination`, or with none to a temporary.
    pub(super) fn call(
        &mut self,
        id: ExprId,
        function: Val,
        args: ExprList,
        destination: Option<&Value>,
    ) -> Result<Operand> {
        let function = self.module.substitute(function, self.args)?;
        let ty = self.type_of(id)?;
        self.span = self.body[id].span;
        self.call_specific(ty, function, &self.body[args], destination)
    }

    /// `ty` is the type of the result.
    pub(super) fn call_specific(
        &mut self,
        ty: Val,
        function: Val,
        args: &[ExprId],
        destination: Option<&Value>,
    ) -> Result<Operand> {
        match self.module.instantiator.callee(function) {
            Some(Callee::Function(function)) => self.call_function(ty, function, args, destination),
            Some(Callee::Builtin(builtin, function)) => self.call_builtin(ty, builtin, function, args, destination),
            Some(Callee::Supplied) => {
                args.iter().try_for_each(|&arg| self.evaluate(arg).map(drop))?;
                Ok(Operand::empty())
            }
            None => Err(LowerError::new(format!(
                "`{}` has no impl, or is a builtin that this version doesn't know",
                self.module.pool.show(function)
            ))),
        }
    }

    pub(super) fn fold(&mut self, ty: Val, function: Val, operands: &[Operand]) -> Result<Folded> {
        let constant = |operand: &Operand| if let Operand::Constant(value) = *operand { Some(value) } else { None };
        let Some(constants) = operands.iter().map(constant).collect::<Option<Vec<_>>>() else {
            return Ok(Folded::No(None));
        };
        let value = self.module.instantiator.fold_call(function, &constants, ty);
        Ok(match (value, self.module.instantiator.take_errors().into_iter().next()) {
            (Some(value), None) if !value.is_error() && value.is_concrete() => Folded::Value(value),
            (_, error) => Folded::No(error),
        })
    }

    pub(super) fn needs_constants(&self, function: Val, error: Option<String>) -> LowerError {
        LowerError::new(error.unwrap_or_else(|| {
            format!("`{}` runs only at compile time, but an argument is no constant", self.module.pool.show(function))
        }))
    }

    fn call_function(
        &mut self,
        ty: Val,
        function: Val,
        args: &[ExprId],
        destination: Option<&Value>,
    ) -> Result<Operand> {
        let entity = self.module.entity_of(function)?;
        let abi = self.module.abi(function)?;
        let declaration = self.module.declaration(entity)?;
        if abi.parameters.len() != args.len() {
            return Err(self.module.failure());
        }
        let span = self.span;
        let mut operands = Vec::new();
        for (passing, &arg) in abi.parameters.iter().zip(args) {
            operands.push(match passing {
                Passing::Value(_) => self.value(arg)?,
                Passing::Reference => Operand::Reference(self.address(arg)?),
            });
        }
        match self.fold(ty, function, &operands)? {
            Folded::Value(value) if !matches!(abi.result, Some(Passing::Reference)) => {
                return Ok(Operand::Constant(value));
            }
            Folded::No(error) if declaration.evaluation == EvaluationMode::MustEval => {
                return Err(self.needs_constants(function, error));
            }
            _ => {}
        }

        self.span = span;
        self.mark_here();
        if crate::cpp::function_of(self.module.pool, entity).is_some_and(|it| !it.callee.is_direct) {
            return self.call_thunk(function, &operands, destination);
        }
        let slot = abi.signature.return_slot.as_ref();
        let slot = slot.map(|layout| destination.cloned().unwrap_or_else(|| self.temporary(layout)));
        let mut arguments = Vec::from_iter(slot.clone());
        let mut literals = Vec::new();
        for (index, (passing, operand)) in abi.parameters.iter().zip(&operands).enumerate() {
            match (passing, operand) {
                (Passing::Value(repr), _) if repr.passed_type().is_some() => {
                    arguments.push(self.pack(operand, repr)?);
                    collect_literals(operand, repr, &[index], &mut literals);
                }
                (Passing::Reference, Operand::Reference(address)) => arguments.push(address.clone()),
                _ => {}
            }
        }
        let is_thunk = declaration.forwards_to.is_some();
        let callee = if matches!(declaration.dispatch, Dispatch::Virtual | Dispatch::Abstract) && !is_thunk {
            self.virtual_callee(entity, &abi, arguments.get(usize::from(slot.is_some())))?
        } else {
            // Any other function was checked without the values, so it can't need them.
            if !is_thunk && self.module.pool.args(function).is_empty() {
                literals.clear();
            }
            let id = self.module.function(Instance { function, literals })?;
            if self.module.is_program_with_cpp() {
                self.note_call(entity, &self.module.module.functions[id.index()].symbol.clone());
            }
            lir::Callee::Direct(id)
        };
        let result = self.builder.call(callee, arguments, abi.signature.result.clone());
        Ok(match (slot, &abi.result) {
            (Some(slot), _) => Operand::Reference(slot),
            (None, Some(passing)) => received(passing, result),
            (None, None) => Operand::empty(),
        })
    }

    fn virtual_callee(&mut self, function: EntityId, abi: &Abi, object: Option<&Value>) -> Result<lir::Callee> {
        let pool = self.module.pool;
        let slots = pool.key(function).parent.map(|class| self.module.virtual_slots(class)).unwrap_or_default();
        let entry = slots.iter().position(|slot| pool.entity_of(slot.declaration) == Some(function));
        let (Some(entry), Some(object)) = (entry, object) else { return Err(self.module.failure()) };
        let vtable = self.builder.load(Type::Pointer, object, self.module.pointer_size);
        Ok(lir::Callee::Virtual { vtable, entry: entry as u32, signature: Box::new(abi.signature.clone()) })
    }
}

fn received(passing: &Passing, value: Option<Value>) -> Operand {
    match (passing, value) {
        (Passing::Reference, Some(address)) => Operand::Reference(address),
        (Passing::Value(_), Some(value)) => Operand::Packed(value),
        (_, None) => Operand::empty(),
    }
}

fn collect_literals(operand: &Operand, repr: &Repr, path: &[usize], into: &mut Vec<Literal>) {
    match operand {
        _ if !repr.has_literal => {}
        &Operand::Constant(value) => into.push(Literal { path: path.to_vec(), value }),
        Operand::Parts(parts) => {
            for (index, (part, member)) in parts.iter().zip(&repr.members).enumerate() {
                collect_literals(part, &member.repr, &[path, &[index]].concat(), into);
            }
        }
        Operand::Reference(_) | Operand::Packed(_) => {}
    }
}
