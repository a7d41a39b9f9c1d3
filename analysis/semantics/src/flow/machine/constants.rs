//! Between the machine's values, the pool's constants and the registry's operands.

use carbon_builtins::{Float, FloatFormat, IBig, ScalarType, Value as Operand};

use super::Machine;
use super::value::{ExactId, Value};
use crate::base::pool::{Head, Pool, Val};
use crate::flow::shape::{Form, Shape};

/// A constant that fills one cell.
pub(crate) fn from_constant(pool: &Pool, constant: Val) -> Value {
    match pool.head(constant) {
        _ if !constant.is_concrete() => Value::Unknown,
        Head::Int(int) => small_int(int).unwrap_or(Value::Constant(constant)),
        Head::Float(float) => small_float(**float).unwrap_or(Value::Constant(constant)),
        &Head::Bool(truth) => Value::Bool(truth),
        Head::Aggregate if pool.operands(constant).is_empty() => Value::Constant(constant),
        Head::Error | Head::Global(_) | Head::AddressOf | Head::Aggregate => Value::Unknown,
        head if head.is_opaque() => Value::Unknown,
        _ => Value::Constant(constant),
    }
}

/// The cells of a constant of any shape.
pub(crate) fn cells_of(pool: &Pool, constant: Val, shape: &Shape) -> Vec<Value> {
    let mut cells = vec![Value::Unknown; shape.size as usize];
    fill_cells(pool, constant, shape, &mut cells);
    cells
}

fn fill_cells(pool: &Pool, constant: Val, shape: &Shape, cells: &mut [Value]) {
    match pool.term(constant) {
        _ if !shape.is_aggregate() => cells[0] = from_constant(pool, constant),
        (Head::String(bytes), _) if shape.size == 2 => {
            cells[..2].copy_from_slice(&[Value::Constant(constant), Value::Int(bytes.len() as i64)]);
        }
        (Head::Aggregate, elements) => {
            for (part, &element) in shape.parts().zip(elements) {
                fill_cells(pool, element, &part.shape, &mut cells[part.offset as usize..]);
            }
            if shape.is_dynamic() {
                cells[0] = Value::Constant(shape.ty);
            }
        }
        _ => {}
    }
}

/// How many 64-bit words an integer has.
pub(crate) fn words(operand: &Operand) -> usize {
    if let Operand::Int(int, _) = operand { size_of_val(int.as_sign_words().1) / 8 } else { 0 }
}

fn small_int(int: &IBig) -> Option<Value> {
    Value::from_int(int.try_into().ok()?)
}

fn small_float(float: Float) -> Option<Value> {
    (float.format != FloatFormat::F128).then_some(Value::Float {
        format: float.format,
        exact: ExactId::ITSELF,
        bits: float.bits as u64,
    })
}

/// The numbers that don't fit in a [`Value`].
#[derive(Default)]
pub(super) struct WideValues {
    all: Vec<Operand>,
    cells: usize,
}

impl WideValues {
    /// The room that they take.
    pub fn cells(&self) -> usize {
        self.cells
    }

    fn add(&mut self, operand: Operand) -> Value {
        self.cells += 4 + words(&operand);
        self.all.push(operand);
        Value::Wide(self.all.len() as u32 - 1)
    }
}

impl Machine<'_, '_> {
    pub(crate) fn import(&mut self, constant: Val, shape: &Shape) -> Value {
        if !shape.is_aggregate() {
            return from_constant(self.pool, constant);
        }
        Value::Place(self.memory.add_static(cells_of(self.pool, constant, shape)))
    }

    /// The value as a constant, if all of it is known and none of it is a pointer.
    pub(crate) fn export(&self, value: Value, shape: &Shape) -> Option<Val> {
        let pool = self.pool;
        match (&shape.form, value) {
            (Form::Empty, _) => Some(pool.make(Head::Aggregate, &[], shape.ty)),
            (&Form::Scalar(scalar), _) => Some(pool.make(self.operand(value, Some(scalar))?.into(), &[], shape.ty)),
            (Form::Handle, Value::Constant(ty)) if pool.is_type_of_types(shape.ty) => Some(ty),
            (Form::Record { .. } | Form::Array { .. }, Value::Place(start)) => {
                if let (Some(Operand::String(bytes)), 2) = (self.operand(value, None), shape.size)
                    && shape.parts().count() == 2
                {
                    return Some(pool.make(Head::String(Box::new(bytes)), &[], shape.ty));
                }
                let elements = shape.parts().map(|part| {
                    let place = Value::Place(start + part.offset);
                    self.export(if part.shape.is_aggregate() { place } else { self.load(place) }, &part.shape)
                });
                Some(pool.make(Head::Aggregate, &elements.collect::<Option<Vec<_>>>()?, shape.ty))
            }
            _ => None,
        }
    }

    /// A known value as the registry takes it. Without a scalar type, it may be a string.
    pub(crate) fn operand(&self, value: Value, scalar: Option<ScalarType>) -> Option<Operand> {
        Some(match (value, scalar) {
            (Value::Int(_) | Value::Large(_), Some(ScalarType::Int(ty))) => Operand::int(value.int()?, ty),
            (Value::Bool(truth), _) => Operand::Bool(truth),
            (Value::Float { format, bits, .. }, _) => Operand::Float(Float { format, bits: bits.into() }),
            (Value::Wide(number), _) => self.wide.all[number as usize].clone(),
            (Value::Constant(constant), Some(scalar)) => self.pool.head(constant).to_operand(Some(scalar))?,
            (Value::Place(start), None) => match (self.memory.read(start), self.memory.read(start + 1)) {
                (Value::Constant(text), Value::Int(length)) => match self.pool.head(text) {
                    Head::String(bytes) if bytes.len() as i64 == length => Operand::String((**bytes).clone()),
                    _ => return None,
                },
                _ => return None,
            },
            _ => return None,
        })
    }

    pub(crate) fn result(&mut self, operand: Operand) -> Value {
        let small = match &operand {
            Operand::Int(int, _) => small_int(int),
            &Operand::Float(float) => small_float(float),
            &Operand::Bool(truth) => Some(Value::Bool(truth)),
            _ => None,
        };
        small.unwrap_or_else(|| self.wide.add(operand))
    }
}
