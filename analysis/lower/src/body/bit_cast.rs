//! `bit_cast` at run time. Each scalar of the result is put together from the scalars that it overlaps, so no integer
//! is wider than one of them.

use carbon_builtins::bit_cast;
use carbon_lir::{BuiltinOperand, Constant, Type, Value};
use carbon_semantics::pool::Val;

use super::BodyLowerer;
use super::operand::Operand;
use crate::repr::{Repr, ValueForm};
use crate::{LowerError, Result};

/// A scalar's bits, as an integer.
struct Bits {
    value: Value,
    width: u32,
}

impl BodyLowerer<'_, '_> {
    pub(super) fn bit_cast(&mut self, operand: &Operand, from: Val, to: Val) -> Result<Operand> {
        // The checker has seen to this, unless the types are a generic's.
        bit_cast::check(self.module.instantiator.types(), from, to).map_err(|fault| LowerError::new(fault.message))?;
        let from = self.module.repr(from)?;
        let to = self.module.repr(to)?;
        let mut source = Vec::new();
        if from.value_form == ValueForm::Scalar {
            let value = self.pack(operand, &from)?;
            source.push(self.bits_of(value)?);
        } else {
            let object = self.spill(operand, &from)?;
            for (offset, scalar) in scalars(&from) {
                let address = self.offset(&object, offset);
                let value = self.builder.load(scalar.value_type(), address, scalar.layout.align);
                source.push(self.bits_of(value)?);
            }
        }
        source.reverse();
        if to.value_form == ValueForm::Scalar {
            return self.take_scalar(&mut source, &to.value_type()).map(Operand::Packed);
        }
        let object = self.temporary(&to.layout);
        for (offset, scalar) in scalars(&to) {
            let value = self.take_scalar(&mut source, &scalar.value_type())?;
            let address = self.offset(&object, offset);
            self.store(&Operand::Packed(value), scalar, &address)?;
        }
        Ok(Operand::Reference(object))
    }

    fn bits_of(&mut self, value: Value) -> Result<Bits> {
        let width = width(&self.builder.type_of(&value));
        Ok(Bits { value: self.apply("bit_cast", [value], Type::Int(width))?, width })
    }

    /// Takes the lowest bits, which are in the last item of `source`.
    fn take_scalar(&mut self, source: &mut Vec<Bits>, ty: &Type) -> Result<Value> {
        let wanted = width(ty);
        let distance = |bits: u32| Value::from(Constant::int(32, bits.into()));
        let int = Type::Int(wanted);
        let mut filled = 0;
        let mut result = None;
        while filled < wanted {
            let Bits { value, width } = source.pop().ok_or_else(|| self.module.failure())?;
            let mut piece = self.apply("int.convert", [value.clone()], int.clone())?;
            if let Some(lower) = result {
                piece = self.apply("int.left_shift", [piece, distance(filled)], int.clone())?;
                piece = self.apply("int.or", [lower, piece], int.clone())?;
            }
            let used = width.min(wanted - filled);
            if used < width {
                let ty = self.builder.type_of(&value);
                let value = self.apply("int.right_shift", [value, distance(used)], ty)?;
                source.push(Bits { value, width: width - used });
            }
            (filled, result) = (filled + used, Some(piece));
        }
        let result = result.ok_or_else(|| self.module.failure())?;
        self.apply("bit_cast", [result], ty.clone())
    }

    /// Calls a builtin on unsigned operands.
    fn apply<const N: usize>(&mut self, name: &str, operands: [Value; N], result: Type) -> Result<Value> {
        let builtin =
            carbon_builtins::find(name).ok_or_else(|| LowerError::new(format!("there is no builtin `{name}`")))?;
        Ok(self.builder.builtin(
            builtin,
            operands.map(|value| BuiltinOperand::value(value, false)).into(),
            result,
            false,
        ))
    }
}

fn width(ty: &Type) -> u32 {
    match *ty {
        Type::Int(bits) => bits,
        Type::Float(kind) => kind.bits(),
        _ => 0,
    }
}

/// The scalars of an object in order, each with its offset.
fn scalars(repr: &Repr) -> Vec<(u64, &Repr)> {
    let mut pending = vec![(0, repr)];
    let mut found = Vec::new();
    while let Some((offset, repr)) = pending.pop() {
        match &repr.element {
            _ if repr.layout.size == 0 => {}
            _ if repr.value_form == ValueForm::Scalar => found.push((offset, repr)),
            Some(element) => {
                let length = repr.layout.size / element.stride();
                pending.extend((0..length).rev().map(|index| (offset + index * element.stride(), &**element)));
            }
            None => pending.extend(repr.members.iter().rev().map(|member| (offset + member.offset, &*member.repr))),
        }
    }
    found
}
