//! The checks of `--checked`.
//!
//! The user's functions mark each place at which they may crash or call, and put back their caller's mark when they
//! return. `Core`'s functions mark nothing, so a fault in one of them is reported at the call that led there.

use carbon_builtins::lowering::{BinaryOp, UnaryOp};
use carbon_builtins::{BuiltinId, Lowering};
use carbon_lir::{BuiltinOperand, Constant, Operation, Type, Value};
use carbon_semantics::ir::ExprId;
use carbon_semantics::pool::{Val, View};
use carbon_syntax::TextRange;

use super::BodyLowerer;
use super::operand::Operand;
use crate::Result;
use crate::abi::Passing;
use crate::repr::Repr;

/// The field of a string or a slice that has its length.
const LENGTH_FIELD: usize = 1;

/// What one of the user's functions needs to mark its places.
pub(super) struct Marking {
    function: String,
    callers_mark: Value,
}

impl BodyLowerer<'_, '_> {
    /// `function` is `None` for a file's initializers.
    pub(super) fn start_marking(&mut self, function: Option<Val>, header: TextRange) {
        let function = function.map_or("the initializers of the globals".to_owned(), |function| {
            format!("`{}`", self.module.display_name(function))
        });
        self.marking = Some(Marking { function, callers_mark: self.builder.value(Type::Pointer, Operation::Marked) });
        self.mark(header);
    }

    pub(super) fn restore_mark(&mut self) {
        if let Some(marking) = &self.marking {
            self.builder.effect(Operation::Mark(marking.callers_mark.clone()));
        }
    }

    /// Notes that what follows is the expression that is being lowered.
    pub(super) fn mark_here(&mut self) {
        self.mark(self.range);
    }

    fn mark(&mut self, range: TextRange) {
        if self.marking.is_some() {
            let place = self.place(range);
            self.builder.effect(Operation::Mark(place));
        }
    }

    fn place(&mut self, range: TextRange) -> Value {
        let Some(Marking { function, .. }) = &self.marking else { return Constant::Null.into() };
        let (line, column) = self.module.line_and_column(self.code.file, range.start());
        let file = self.module.instrumentation.name_of(self.code.file.path(self.module.db));
        let text = format!("{}:{line}:{column}\0{function}", file.replace(char::is_control, " "));
        self.module.report_text(text)
    }

    /// `args` are the expressions of the operands.
    pub(super) fn check_builtin(&mut self, id: BuiltinId, operands: &[BuiltinOperand], args: &[ExprId]) -> Result<()> {
        use BinaryOp::*;
        if !self.module.instrumentation.checks {
            return Ok(());
        }
        let can_fail = match (id.get().lowering, operands) {
            (Lowering::StringByte, [string, index]) => {
                let (ty, repr) = (self.type_of(args[0])?, self.repr_of(args[0])?);
                return self.check_against_length(index.clone(), &Operand::Packed(string.value.clone()), &repr, ty);
            }
            (Lowering::Binary(Add | Sub | Mul) | Lowering::Assign(Add | Sub | Mul), [first, _])
            | (Lowering::Unary(UnaryOp::Negate), [first]) => first.is_signed && id.get().is_signed_arithmetic(),
            (Lowering::Binary(op) | Lowering::Assign(op), _) => {
                matches!(op, SignedDiv | SignedRem | UnsignedDiv | UnsignedRem | ShiftLeft | ShiftRight)
            }
            _ => false,
        };
        if can_fail {
            let place = self.place(self.range);
            self.builder.effect(Operation::Check { id, operands: operands.to_vec(), place });
        }
        Ok(())
    }

    pub(super) fn check_array_index(&mut self, array: ExprId, index: BuiltinOperand) -> Result<()> {
        if !self.module.instrumentation.checks {
            return Ok(());
        }
        let ty = self.type_of(array)?;
        let repr = self.repr_of(array)?;
        if let Type::Array { length, .. } = repr.layout.ty {
            self.check_index(index, Constant::int(64, length.into()).into(), ty);
        }
        Ok(())
    }

    /// `Core` indexes a slice by adding to its pointer, in a function whose parameters are the slice and the index.
    pub(super) fn check_slice_index(&mut self, function: Val) -> Result<()> {
        let pool = self.module.pool;
        let entity = self.module.entity_of(function)?;
        let header = pool.key(entity).parent.and_then(|parent| self.module.instantiator.impl_header(parent));
        let is_slice = |ty| matches!(pool.view(ty), View::Class { entity, .. } if pool.entity_name(entity) == "Slice");
        if let (Some((slice, _)), [Passing::Value(repr), Passing::Value(index_repr)]) =
            (header, &self.abi.parameters[..])
            && entity.is_in_core()
            && pool.entity_name(entity) == "Ref"
            && is_slice(slice)
            && let [whole, Operand::Packed(index)] = &self.parameters.clone()[..]
            && matches!(index_repr.layout.ty, Type::Int(_))
        {
            let ty = self.module.substitute(slice, self.args)?;
            self.check_against_length(BuiltinOperand::value(index, index_repr.is_signed), whole, repr, ty)?;
        }
        Ok(())
    }

    fn check_against_length(&mut self, index: BuiltinOperand, whole: &Operand, repr: &Repr, ty: Val) -> Result<()> {
        if let Some(field) = repr.members.get(LENGTH_FIELD).filter(|it| matches!(it.repr.layout.ty, Type::Int(_))) {
            let length = self.element(whole, repr, LENGTH_FIELD)?;
            let length = self.pack(&length, &field.repr)?;
            self.check_index(index, length, ty);
        }
        Ok(())
    }

    fn check_index(&mut self, index: BuiltinOperand, length: Value, ty: Val) {
        let ty = self.module.report_text(self.module.pool.show(ty));
        let place = self.place(self.range);
        self.builder.effect(Operation::CheckIndex { index, length, ty, place });
    }
}
