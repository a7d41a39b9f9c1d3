//! Constants as the operands and results of builtins.

use std::sync::Arc;

use carbon_builtins::{IBig, ScalarType, Value as Operand};

use super::Head;

impl From<Operand> for Head {
    fn from(operand: Operand) -> Head {
        match operand {
            Operand::Int(int, _) => Head::Int(Box::new(int)),
            Operand::Float(float) => Head::Float(Box::new(float)),
            Operand::Real(real) => Head::Real(Box::new(real)),
            Operand::Char(character) => Head::Char(character),
            Operand::Bool(truth) => Head::Bool(truth),
            Operand::String(bytes) => Head::String(Box::new(bytes)),
        }
    }
}

impl Head {
    /// The operand for a builtin, of a constant that has this scalar type.
    pub(crate) fn to_operand(&self, scalar: Option<ScalarType>) -> Option<Operand> {
        Some(match (self, scalar) {
            (Head::Int(int), Some(ScalarType::Int(ty))) => Operand::Int(IBig::clone(int), ty),
            (Head::Float(float), _) => Operand::Float(**float),
            (Head::Real(real), _) => Operand::Real((**real).clone()),
            (&Head::Char(character), _) => Operand::Char(character),
            (&Head::Bool(truth), _) => Operand::Bool(truth),
            (Head::String(bytes), _) => Operand::String(Arc::clone(bytes)),
            _ => return None,
        })
    }
}
