//! Constants, as scalars and as read-only objects. The caller says how the type is represented.

use carbon_builtins::IBig;
use carbon_lir::{Constant, Field, Global, GlobalId, OddIntegers, Type};
use carbon_semantics::pool::{Val, View};

use crate::lowerer::Lowerer;
use crate::repr::{Repr, ValueForm};
use crate::{LowerError, Result};

/// Constants share their parts, so a short program can describe one that no memory holds.
const MAX_SCALARS: u64 = 1 << 24;

pub(crate) fn int_constant(bits: u32, value: &IBig) -> Constant {
    Constant::int_from_signed_bytes(bits, &value.to_le_bytes())
}

impl<'db> Lowerer<'db> {
    pub fn scalar_constant(&mut self, value: Val, ty: &Type) -> Result<Constant> {
        Ok(match (self.pool.view(value), ty) {
            (_, Type::Struct(_)) => Constant::Zero(ty.clone()),
            (View::Bool(value), Type::Int(_)) => Constant::bool(value),
            (View::Int(value), &Type::Int(bits)) => int_constant(bits, value),
            (View::Float(value), &Type::Float(kind)) => Constant::Float { kind, bits: value.bits },
            (View::AddressOf { global }, Type::Pointer) => {
                let variable = self.entity_of(global)?;
                if variable.is_cpp() {
                    return Err(LowerError::new("the address of a variable of C++ is no constant here"));
                }
                self.variable_storage(variable)?.into()
            }
            (View::Retyped { value: inner }, _) => return self.scalar_constant(inner, ty),
            _ => return Err(self.unrepresentable(value)),
        })
    }

    pub fn constant_object(&mut self, value: Val, repr: &Repr) -> Result<GlobalId> {
        if let Some(&known) = self.members.constants.get(&(value, repr.vtable)) {
            return Ok(known);
        }
        let mut fields = Vec::new();
        let mut budget = MAX_SCALARS;
        self.flatten(value, repr, 0, &mut fields, &mut budget)?;
        let id = self.module.add_global(Global::constant("constant", repr.layout.clone(), fields));
        self.members.constants.insert((value, repr.vtable), id);
        Ok(id)
    }

    /// Lists the scalars that are not zero, by rising offset.
    fn flatten(&mut self, value: Val, repr: &Repr, offset: u64, into: &mut Vec<Field>, budget: &mut u64) -> Result<()> {
        if repr.layout.size == 0 || !repr.has_vtable_inside && self.is_zero(value) {
            return Ok(());
        }
        *budget = budget.checked_sub(1).ok_or_else(|| LowerError::new("a constant has too many elements"))?;
        if let Some(class) = repr.vtable {
            into.push(Field { offset, value: self.vtable_pointer(class)? });
        }
        match (self.pool.view(value), &repr.members[..]) {
            (View::Retyped { value: inner }, _) => self.flatten(inner, repr, offset, into, budget)?,
            (View::String(text), [data, size]) => {
                let Type::Int(bits) = size.repr.layout.ty else { return Err(self.unrepresentable(value)) };
                into.push(Field { offset: offset + data.offset, value: self.string(text).into() });
                into.push(Field { offset: offset + size.offset, value: Constant::int(bits, text.len() as i128) });
            }
            (View::Aggregate { elements }, _) => match repr.element.as_deref().filter(|it| is_dense(it)) {
                Some(element) => {
                    let element = element.layout.ty.clone();
                    let items = elements.iter().map(|&item| self.scalar_constant(item, &element));
                    let items = items.collect::<Result<Vec<_>>>()?;
                    *budget = budget.saturating_sub(items.len() as u64);
                    into.push(Field { offset, value: Constant::Array { element, items } });
                }
                None => {
                    for (index, &element) in elements.iter().enumerate() {
                        let part = repr.part(index)?;
                        self.flatten(element, &part.repr, offset + part.offset, into, budget)?;
                    }
                }
            },
            (View::Int(value), _) if self.odd_integers == OddIntegers::Extended => {
                into.push(Field { offset, value: int_constant(8 * repr.layout.size as u32, value) })
            }
            _ => into.push(Field { offset, value: self.scalar_constant(value, &repr.layout.ty)? }),
        }
        Ok(())
    }

    fn is_zero(&mut self, value: Val) -> bool {
        match self.pool.view(value) {
            View::Bool(value) => !value,
            View::Int(value) => value.is_zero(),
            View::Float(value) => value.bits == 0,
            View::Aggregate { elements } => self.zero_constants.get(&value).copied().unwrap_or_else(|| {
                let is_zero = elements.iter().all(|&element| self.is_zero(element));
                self.zero_constants.insert(value, is_zero);
                is_zero
            }),
            _ => false,
        }
    }

    fn string(&mut self, text: &'db [u8]) -> GlobalId {
        *self.members.strings.entry(text).or_insert_with(|| self.module.add_global(Global::string(text)))
    }

    fn unrepresentable(&self, value: Val) -> LowerError {
        LowerError::new(format!("the constant `{}` has no value at run time", self.pool.show(value)))
    }
}

/// Whether LLVM lays out an array of such elements as Carbon does.
fn is_dense(element: &Repr) -> bool {
    element.value_form == ValueForm::Scalar
        && matches!(element.layout.ty, Type::Int(8 | 16 | 32 | 64) | Type::Float(_) | Type::Pointer)
}
