//! The results of expressions, and the moves between their forms.

use std::rc::Rc;

use carbon_lir::{Constant, Layout, Value};
use carbon_semantics::pool::{Val, View};

use super::BodyLowerer;
use crate::Result;
use crate::repr::{Repr, ValueForm};

#[derive(Clone)]
pub(super) enum Operand {
    Constant(Val),
    /// The address of an object.
    Reference(Value),
    /// A value, in the form that its type's `ValueForm` says.
    Packed(Value),
    /// A tuple or struct, as the values of its elements. It takes no memory until it must be packed.
    Parts(Rc<[Operand]>),
}

impl Operand {
    pub fn empty() -> Operand {
        Operand::Parts(Rc::new([]))
    }
}

impl BodyLowerer<'_, '_> {
    pub(super) fn temporary(&mut self, layout: &Layout) -> Value {
        self.builder.slot("temporary", layout.clone())
    }

    pub(super) fn offset(&mut self, base: &Value, by: u64) -> Value {
        match *base {
            _ if by == 0 => base.clone(),
            Value::Constant(Constant::Global { global, offset }) => {
                Constant::Global { global, offset: offset + by }.into()
            }
            _ => self.builder.field_address(base, by),
        }
    }

    /// The value of the object at `address`.
    pub(super) fn load(&mut self, address: &Value, repr: &Repr) -> Operand {
        match repr.value_form {
            ValueForm::Empty => Operand::empty(),
            ValueForm::Object => Operand::Packed(address.clone()),
            ValueForm::Scalar if repr.layout.size == 0 => Operand::Packed(Constant::Zero(repr.value_type()).into()),
            ValueForm::Scalar => Operand::Packed(self.builder.load(repr.value_type(), address, repr.layout.align)),
            ValueForm::Single | ValueForm::Spread { .. } => {
                let parts = repr.members.iter().map(|member| {
                    let address = self.offset(address, member.offset);
                    self.load(&address, &member.repr)
                });
                Operand::Parts(parts.collect())
            }
        }
    }

    /// Makes the object at `address` a bitwise copy of the operand.
    pub(super) fn store(&mut self, operand: &Operand, repr: &Repr, address: &Value) -> Result<()> {
        match (operand, &repr.value_form) {
            _ if repr.layout.size == 0 => {}
            (_, ValueForm::Scalar) => {
                let value = self.pack(operand, repr)?;
                self.builder.store_number(address, value, repr.layout.align, repr.is_signed);
            }
            (Operand::Reference(source), _) | (Operand::Packed(source), ValueForm::Object) => {
                self.copy(address, source, repr)?;
            }
            (&Operand::Constant(value), _) if !repr.is_copy => {
                let source = self.module.constant_object(value, repr)?;
                self.copy(address, &source.into(), repr)?;
            }
            _ => {
                for (index, member) in repr.members.iter().enumerate() {
                    let element = self.element(operand, repr, index)?;
                    let address = self.offset(address, member.offset);
                    self.store(&element, &member.repr, &address)?;
                }
            }
        }
        Ok(())
    }

    /// The address of an object that holds the operand. Only a value that points to one already gets no new one.
    pub(super) fn spill(&mut self, operand: &Operand, repr: &Repr) -> Result<Value> {
        if let (Operand::Reference(address), _) | (Operand::Packed(address), ValueForm::Object) =
            (operand, &repr.value_form)
        {
            return Ok(address.clone());
        }
        let address = self.temporary(&repr.layout);
        self.store(operand, repr, &address)?;
        Ok(address)
    }

    /// The operand's value, in the form in which it is passed.
    pub(super) fn pack(&mut self, operand: &Operand, repr: &Repr) -> Result<Value> {
        Ok(match (operand, &repr.value_form) {
            (_, ValueForm::Empty) => Constant::Zero(repr.value_type()).into(),
            (Operand::Packed(value), _) => value.clone(),
            (Operand::Reference(address), _) => {
                let value = self.load(address, repr);
                self.pack(&value, repr)?
            }
            (&Operand::Constant(value), ValueForm::Scalar) => {
                self.module.scalar_constant(value, &repr.layout.ty)?.into()
            }
            (&Operand::Constant(value), ValueForm::Object) => self.module.constant_object(value, repr)?.into(),
            (Operand::Parts(_), ValueForm::Scalar) => Constant::Zero(repr.value_type()).into(),
            (Operand::Parts(_), ValueForm::Object) => self.spill(operand, repr)?,
            (_, ValueForm::Single) => {
                let element = self.element(operand, repr, 0)?;
                match self.pack(&element, &repr.members[0].repr)? {
                    Value::Constant(element) => Constant::Struct(vec![element]).into(),
                    element => self.builder.insert(Constant::Poison(repr.value_type()), 0, element),
                }
            }
            (_, ValueForm::Spread { layout, offsets }) => {
                let values = self.temporary(layout);
                for (index, (member, &offset)) in repr.members.iter().zip(offsets).enumerate() {
                    let element = self.element(operand, repr, index)?;
                    let address = self.offset(&values, offset);
                    if member.repr.is_copy {
                        self.store(&element, &member.repr, &address)?;
                    } else {
                        let pointer = self.pack(&element, &member.repr)?;
                        self.builder.store(address, pointer, self.module.pointer_size);
                    }
                }
                values
            }
        })
    }

    /// A member of a tuple, struct or class: a reference if the whole is one, and otherwise a value.
    pub(super) fn element(&mut self, whole: &Operand, repr: &Repr, index: usize) -> Result<Operand> {
        let member = repr.member(index)?;
        Ok(match (whole, &repr.value_form) {
            (Operand::Reference(address), _) => Operand::Reference(self.offset(address, member.offset)),
            (Operand::Parts(parts), _) => parts.get(index).cloned().ok_or_else(|| self.module.failure())?,
            (&Operand::Constant(value), _) => match self.module.pool.view(value) {
                View::Aggregate { elements } if index < elements.len() => Operand::Constant(elements[index]),
                _ => {
                    let object = Value::from(self.module.constant_object(value, repr)?);
                    let address = self.offset(&object, member.offset);
                    self.load(&address, &member.repr)
                }
            },
            (Operand::Packed(value), ValueForm::Single) => {
                Operand::Packed(self.builder.extract(member.repr.value_type(), value, 0))
            }
            (Operand::Packed(values), ValueForm::Spread { offsets, .. }) => {
                let address = self.offset(values, offsets[index]);
                if member.repr.is_copy {
                    self.load(&address, &member.repr)
                } else {
                    Operand::Packed(self.builder.load(member.repr.value_type(), address, self.module.pointer_size))
                }
            }
            (Operand::Packed(object), _) => {
                let address = self.offset(object, member.offset);
                self.load(&address, &member.repr)
            }
        })
    }

    /// The operand as one of `ty`, whose objects are laid out alike but whose values may be held differently.
    pub(super) fn retype(&mut self, operand: Operand, from: Val, ty: Val) -> Result<Operand> {
        match operand {
            Operand::Reference(_) => return Ok(operand),
            Operand::Constant(value) => {
                return Ok(Operand::Constant(self.module.instantiator.retyped_constant(value, ty)));
            }
            Operand::Packed(_) | Operand::Parts(_) => {}
        }
        let from = self.module.repr(from)?;
        let to = self.module.repr(ty)?;
        if from.value_form == to.value_form {
            return Ok(operand);
        }
        let address = self.spill(&operand, &from)?;
        Ok(self.load(&address, &to))
    }

    /// Stops a constant from being folded into calls, unless it has no other form. A name for one is not a constant.
    pub(super) fn settle(&mut self, operand: Operand, repr: &Repr) -> Result<Operand> {
        Ok(match operand {
            Operand::Constant(_)
                if !repr.has_literal && matches!(repr.value_form, ValueForm::Scalar | ValueForm::Object) =>
            {
                Operand::Packed(self.pack(&operand, repr)?)
            }
            _ => operand,
        })
    }
}
