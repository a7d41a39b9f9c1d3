//! How the objects of a type fill cells of memory.

use std::sync::Arc;

use carbon_builtins::ScalarType;

use super::Resolver;
use super::domain::Bounds;
use crate::base::db::{Db, File};
use crate::base::pool::{Head, Val};

/// A larger type is opaque.
pub(super) const MAX_CELLS: u32 = 1 << 22;
const MAX_NESTING: u32 = 64;

pub(crate) struct Shape {
    pub ty: Val,
    pub size: u32,
    /// Its size in the survey, where all the elements of an array share the cells of one.
    pub summary_size: u32,
    pub form: Form,
    /// How deeply its parts nest.
    height: u32,
}

pub(crate) enum Form {
    Scalar(ScalarType),
    /// A pointer or a type.
    Handle,
    /// It is generic, incomplete or too large, so nothing is known of its values.
    Opaque,
    Empty,
    Record {
        parts: Vec<Part>,
        /// The first cell holds the object's class.
        is_dynamic: bool,
        /// Its value is a copy of an object, as in compiled code. Any other aggregate's refers to the object.
        is_copied: bool,
    },
    Array {
        element: Arc<Shape>,
        length: u32,
    },
}

#[derive(Clone)]
pub(crate) struct Part {
    pub offset: u32,
    pub summary_offset: u32,
    pub shape: Arc<Shape>,
}

impl Shape {
    /// Its values are places in memory. The others fill one cell, and are passed as they are.
    pub fn is_aggregate(&self) -> bool {
        matches!(self.form, Form::Record { .. } | Form::Array { .. })
    }

    pub fn aggregate_size(&self) -> Option<u32> {
        self.is_aggregate().then_some(self.size)
    }

    pub fn is_dynamic(&self) -> bool {
        matches!(self.form, Form::Record { is_dynamic: true, .. })
    }

    pub fn scalar(&self) -> Option<ScalarType> {
        if let Form::Scalar(scalar) = self.form { Some(scalar) } else { None }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        if let Form::Scalar(ScalarType::Int(ty)) = self.form { Bounds::of_type(ty) } else { None }
    }

    pub fn part(&self, index: u32) -> Option<Part> {
        match &self.form {
            Form::Record { parts, .. } => parts.get(index as usize).cloned(),
            Form::Array { element, length } if index < *length => {
                Some(Part { offset: index * element.size, summary_offset: 0, shape: element.clone() })
            }
            _ => None,
        }
    }

    pub fn parts(&self) -> impl Iterator<Item = Part> {
        (0..).map_while(|index| self.part(index))
    }

    /// The part without parts that a cell of the survey stands for.
    pub fn leaf(&self, summary_offset: u32) -> &Shape {
        match &self.form {
            Form::Array { element, .. } => element.leaf(summary_offset),
            Form::Record { parts, .. } => {
                match parts[..parts.partition_point(|part| part.summary_offset <= summary_offset)].last() {
                    Some(part) => part.shape.leaf(summary_offset - part.summary_offset),
                    None => self,
                }
            }
            _ => self,
        }
    }

    /// The offsets of the machine's cells that a cell of the survey stands for.
    pub fn cells_of_leaf(&self, summary_offset: u32) -> Vec<u32> {
        let moved = |part: Part| {
            let inner = part.shape.cells_of_leaf(summary_offset - part.summary_offset);
            inner.into_iter().map(move |offset| part.offset + offset)
        };
        let holds_it = |part: &Part| {
            (part.summary_offset..part.summary_offset + part.shape.summary_size).contains(&summary_offset)
        };
        if self.is_aggregate() { self.parts().filter(holds_it).flat_map(moved).collect() } else { vec![0] }
    }
}

/// A query, so that the bodies of a file share the work for a type with many fields.
#[salsa::tracked(no_eq)]
fn shape_in(db: &dyn Db, file: File, ty: Val) -> Option<Arc<Shape>> {
    Resolver::new(db, file).nested_shape(ty, 0)
}

impl Resolver<'_> {
    pub(super) fn shape(&mut self, ty: Val) -> Arc<Shape> {
        let shape = self.known(|cache| &mut cache.shapes, ty).or_else(|| {
            if ty.is_universal() || !matches!(self.pool.head(ty), Head::Class(_) | Head::StructType) {
                return self.nested_shape(ty, 0);
            }
            let shape = shape_in(self.db, self.file, ty).clone()?;
            Some(self.remembered(|cache| &mut cache.shapes, ty, |_| shape))
        });
        shape.unwrap_or_else(|| Arc::new(Shape { ty, size: 1, summary_size: 1, form: Form::Opaque, height: 0 }))
    }

    /// `None` if it nests too deeply, whichever of its parts have been asked for before.
    fn nested_shape(&mut self, ty: Val, nesting: u32) -> Option<Arc<Shape>> {
        if let Some(shape) = self.known(|cache| &mut cache.shapes, ty) {
            return (nesting + shape.height <= MAX_NESTING).then_some(shape);
        }
        let mut height = (nesting < MAX_NESTING).then_some(1);
        let form = self.form(ty, |resolver, part| {
            let shape = height.and_then(|_| resolver.nested_shape(part, nesting + 1));
            height = height.zip(shape.as_ref()).map(|(height, shape)| height.max(shape.height + 1));
            shape
        });
        let (form, size) = form.unwrap_or((Form::Opaque, 1));
        let summary_size = match &form {
            Form::Record { parts, .. } => parts.last().map_or(1, |last| last.summary_offset + last.shape.summary_size),
            Form::Array { element, .. } => element.summary_size,
            _ => 1,
        };
        let shape = Arc::new(Shape { ty, size, summary_size, form, height: height? });
        Some(self.remembered(|cache| &mut cache.shapes, ty, |_| shape))
    }

    fn form(&mut self, ty: Val, mut shape_of: impl FnMut(&mut Self, Val) -> Option<Arc<Shape>>) -> Option<(Form, u32)> {
        let pool = self.pool;
        let plain = self.checker.foundation(ty).0;
        if let Some(scalar) = self.checker.scalar_type(plain) {
            return Some((Form::Scalar(scalar), 1));
        }
        let (types, is_dynamic) = match pool.term(plain) {
            (Head::Pointer | Head::Type | Head::Facet { .. }, _) => return Some((Form::Handle, 1)),
            (Head::Array, &[element, bound]) => {
                let element = shape_of(self, element)?;
                let length = u32::try_from(pool.as_int(bound)?).ok()?;
                let size = element.size.checked_mul(length).filter(|&size| size <= MAX_CELLS)?;
                return Some((Form::Array { element, length }, size.max(1)));
            }
            (&Head::Class(class), _) if class.is_cpp() => return None,
            (&Head::Class(class), _) => {
                (self.checker.field_types(plain)?, !self.checker.class_definition(class)?.vtable.is_empty())
            }
            _ => (pool.element_types(plain)?.to_vec(), false),
        };
        if types.is_empty() && !is_dynamic {
            return Some((Form::Empty, 1));
        }
        let has_indirect_part = types.iter().any(|&ty| self.checker.holding(ty).is_some_and(|it| !it.is_copy()));
        let shapes = types.into_iter().map(|ty| shape_of(self, ty)).collect::<Option<Vec<_>>>()?;
        let shares_class_cell = self.checker.base_of(plain).is_some() && shapes[0].is_dynamic();
        let is_copied = !matches!(pool.head(plain), Head::Class(_)) && (shapes.len() == 1 || has_indirect_part);
        let mut size = u32::from(is_dynamic && !shares_class_cell);
        let mut summary_size = 0;
        let mut parts = Vec::new();
        for shape in shapes {
            let end = Some(size + shape.size).filter(|&end| end <= MAX_CELLS)?;
            let part = parts.push_mut(Part { offset: size, summary_offset: summary_size, shape });
            size = end;
            summary_size += part.shape.summary_size;
        }
        Some((Form::Record { parts, is_dynamic, is_copied }, size))
    }
}
