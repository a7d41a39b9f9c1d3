//! Calls of C++, and its variables.

use carbon_cpp::{Target, Type as CppType};
use carbon_lir::{self as lir, Constant, Type, Value};
use carbon_semantics::cpp::{self, Item};
use carbon_semantics::pool::{EntityId, FormKind, Val, View};
use carbon_semantics::unit;

use super::BodyLowerer;
use super::operand::Operand;
use crate::abi::Passing;
use crate::cpp::function_of;
use crate::{LowerError, Result};

impl BodyLowerer<'_, '_> {
    /// `operands` are as the function's [`Abi`](crate::abi::Abi) has them.
    pub(super) fn call_thunk(
        &mut self,
        function: Val,
        operands: &[Operand],
        destination: Option<&Value>,
    ) -> Result<Operand> {
        let pool = self.module.pool;
        let entity = self.module.entity_of(function)?;
        let chosen = function_of(pool, entity).ok_or_else(|| self.module.failure())?;
        let abi = self.module.abi(function)?;
        let mut arguments = vec![Constant::Null.into()];
        for (passing, operand) in abi.parameters.iter().zip(operands) {
            arguments.push(match (passing, operand) {
                (Passing::Value(repr), _) => self.spill(operand, repr)?,
                (Passing::Reference, Operand::Reference(address)) => address.clone(),
                (Passing::Reference, _) => return Err(self.module.failure()),
            });
        }
        if let (&Target::Field(offset), [_, object]) = (&chosen.callee.thunk.target, &arguments[..]) {
            self.require_sound_field(chosen)?;
            return Ok(Operand::Reference(self.offset(object, offset)));
        }
        let result = chosen.forms.result.map(|form| (pool.form_kind(form), pool.type_of_form(form)));
        arguments[0] = match result {
            None => Constant::Null.into(),
            Some((Some(FormKind::Ref), _)) => self.temporary(&self.module.pointer_layout()),
            Some((_, ty)) => {
                let layout = self.module.repr(ty)?.layout.clone();
                destination.cloned().unwrap_or_else(|| self.temporary(&layout))
            }
        };
        let slot = arguments[0].clone();
        let thunk = self.module.thunk(entity, chosen)?;
        // The linker may miss either.
        let own = self.module.module.functions[thunk.index()].symbol.clone();
        chosen.callee.symbol.iter().chain([&own]).for_each(|symbol| self.note_call(entity, symbol));
        self.builder.call(lir::Callee::Direct(thunk), arguments, None);
        Ok(match result {
            None => Operand::empty(),
            Some((Some(FormKind::Ref), _)) => {
                Operand::Reference(self.builder.load(Type::Pointer, slot, self.module.pointer_size))
            }
            Some(_) => Operand::Reference(slot),
        })
    }

    fn require_sound_field(&mut self, accessor: &cpp::Function) -> Result<()> {
        let has_strings = accessor.callee.thunk.result.parts().any(|part| *part == CppType::StringView);
        if has_strings { self.module.require_same_strings(accessor.file) } else { Ok(()) }
    }

    pub(super) fn cpp_variable(&mut self, variable: EntityId) -> Result<Operand> {
        match self.module.pool.cpp_item(variable) {
            Some(&Item::Variable { accessor, .. }) => self.call_thunk(accessor, &[], None),
            _ => Err(LowerError::new("it uses a name of C++ that has no value at run time")),
        }
    }

    /// Whether a constant holds the address of a variable of C++, which only its thunk knows.
    pub(super) fn points_into_cpp(&self, value: Val) -> bool {
        let pool = self.module.pool;
        let is_cpp = |part| matches!(pool.view(part), View::Global(variable) if variable.is_cpp());
        matches!(pool.view(value), View::AddressOf { .. } | View::Aggregate { .. } | View::Retyped { .. })
            && pool.parts(value).into_iter().any(is_cpp)
    }

    /// Notes a call in a program that has C++, so that the linker's complaint about it can be explained.
    pub(super) fn note_call(&mut self, callee: EntityId, symbol: &str) {
        if !self.module.is_program_with_cpp() {
            return;
        }
        let (db, file) = (self.module.db, self.code.file);
        let place = (!unit(db, file).root.is_in_core()).then(|| {
            let (line, _) = self.module.line_and_column(file, self.code.range(db, self.span).start());
            format!("{}:{line}", file.path(db).rsplit('/').next().unwrap_or_default())
        });
        let caller = self.module.current_symbol.clone();
        let name = self.module.pool.show_entity(callee);
        self.module.module.cpp.calls.push(lir::CallSite { caller, symbol: symbol.to_owned(), name, place });
    }
}
