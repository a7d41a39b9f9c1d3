//! Tells a debugger of a body's places and variables.

use carbon_lir::{BodyDebug, DebugPlace, DebugVariable, Operation, Position, Value};
use carbon_semantics::ir::{ExprId, ExprKind, LocalId};
use carbon_semantics::pool::{Name, Val};
use carbon_syntax::TextRange;
use rustc_hash::FxHashMap;

use super::BodyLowerer;
use super::operand::Operand;
use crate::Result;
use crate::abi::Passing;

pub(super) struct Debugging {
    pub info: BodyDebug,
    /// The last local that is in scope.
    pub after: Option<u32>,
    numbers: FxHashMap<DebugPlace, u32>,
}

impl BodyLowerer<'_, '_> {
    /// `function` is `None` for a file's initializers.
    pub(super) fn start_debugging(&mut self, function: Option<Val>, header: TextRange) -> Result<()> {
        let file = self.code.file;
        let result = match (function, &self.abi.result) {
            (Some(function), Some(passing)) => self.result_type(function, passing)?,
            _ => None,
        };
        let info = BodyDebug {
            file: file.path(self.module.db).to_owned(),
            line: self.module.line_and_column(file, header.start()).0,
            result: result.map(|ty| self.module.debug_type(ty)).transpose()?,
            ..BodyDebug::default()
        };
        self.debugging = Some(Debugging { info, after: None, numbers: FxHashMap::default() });
        Ok(())
    }

    /// A debugger expects a result where C has it, which only holds of a number or a pointer.
    fn result_type(&mut self, function: Val, passing: &Passing) -> Result<Option<Val>> {
        let entity = self.module.entity_of(function)?;
        let Some(form) = self.module.declaration(entity)?.result else { return Ok(None) };
        let ty = self.module.pool.type_of_form(self.module.substitute(form, self.args)?);
        Ok(match passing {
            Passing::Reference => Some(self.module.pool.pointer_to(ty)),
            Passing::Value(repr) => (repr.is_copy && repr.members.is_empty()).then_some(ty),
        })
    }

    fn debug_place(&mut self, range: TextRange) -> Option<DebugPlace> {
        let after = self.debugging.as_ref()?.after;
        let (line, column) = self.module.line_and_column(self.code.file, range.start());
        Some(DebugPlace { line, column, after })
    }

    /// `None` unless the body is for a debugger.
    pub(super) fn debug_position(&mut self, range: TextRange) -> Option<Position> {
        let place = self.debug_place(range)?;
        let Debugging { info, numbers, .. } = self.debugging.as_mut()?;
        let line = *numbers.entry(place).or_insert_with(|| {
            info.places.push(place);
            info.places.len() as u32
        });
        Some(Position { line, column: 0 })
    }

    /// The locals that `block` declares are out of scope after it.
    pub(super) fn in_scope(&mut self, block: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let before = self.debugging.as_ref().and_then(|it| it.after);
        block(self)?;
        if let Some(debugging) = &mut self.debugging {
            debugging.after = before;
        }
        Ok(())
    }

    /// A local that has no slot of its own gets one, which holds its value or its address.
    pub(super) fn declare(&mut self, local: LocalId, id: ExprId, operand: &Operand) -> Result<()> {
        let name = self.body.locals[local.index()].name;
        if self.debugging.is_none() || name == Name::Unnamed {
            return Ok(());
        }
        let repr = self.repr_of(id)?;
        let range = self.range_of(id);
        let Some(place) = self.debug_place(range).filter(|_| !repr.has_literal) else { return Ok(()) };
        let parameter = if let ExprKind::Parameter(index) = self.body[id].kind { Some(index + 1) } else { None };
        // Without a position this is part of the prologue, so a breakpoint on the function comes after it.
        let position = parameter.map(|_| self.builder.set_position(None));
        let address = self.spill(operand, &repr)?;
        let is_indirect = !matches!(address, Value::Slot(_));
        let home = if is_indirect { self.temporary(&self.module.pointer_layout()) } else { address.clone() };
        if is_indirect {
            self.builder.store(&home, address, self.module.pointer_size);
        }
        if let Some(position) = position {
            self.builder.set_position(position);
        }
        let ty = self.type_of(id)?;
        let ty = self.module.debug_type(ty)?;
        let (Some(debugging), Value::Slot(slot)) = (&mut self.debugging, home) else { return Ok(()) };
        let variable = debugging.info.variables.len() as u32;
        let name = self.module.pool.text(name).to_owned();
        debugging.info.variables.push(DebugVariable { name, ty, place, parameter, is_indirect });
        if parameter.is_none() {
            debugging.after = Some(variable);
        }
        self.builder.effect(Operation::Declare { variable, slot });
        Ok(())
    }
}
