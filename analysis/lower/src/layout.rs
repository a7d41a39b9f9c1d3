//! The layout of a type, for showing to a user.

use carbon_lir::Target;
use carbon_semantics::pool::Val;
use carbon_semantics::{Db, File};

use crate::Result;
use crate::lowerer::{Lowerer, Purpose};

/// All numbers count bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypeLayout {
    /// It ends at the last field, so that a later field can use the tail.
    pub size: u64,
    /// What the address of an object is a multiple of.
    pub align: u32,
    /// The distance between the elements of an array of this type.
    pub stride: u64,
    /// A pointer to a vtable that is not part of a base class.
    pub vtable_pointer: Option<Extent>,
    /// The elements of a tuple or struct, or the fields of a class with its base first. An array has none.
    pub members: Vec<Extent>,
    /// For an array, the stride of its elements.
    pub element_stride: Option<u64>,
}

/// A run of bytes within an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// From the start of the object.
    pub offset: u64,
    /// How many bytes it has.
    pub size: u64,
}

/// The layout that generated code gives a concrete type, as the end of `file` sees it.
pub fn layout_of(db: &dyn Db, file: File, ty: Val, target: &Target) -> Result<TypeLayout> {
    let mut lowerer = Lowerer::new(db, file, target, Purpose::View);
    let repr = lowerer.repr(ty)?;
    let members: Vec<_> =
        repr.members.iter().map(|it| Extent { offset: it.offset, size: it.repr.layout.size }).collect();
    let has_own_pointer = repr.is_dynamic && members.first().is_none_or(|first| first.offset > 0);
    Ok(TypeLayout {
        size: repr.layout.size,
        align: repr.layout.align,
        stride: repr.stride(),
        vtable_pointer: has_own_pointer.then(|| Extent { offset: 0, size: lowerer.pointer_layout().size }),
        members,
        element_stride: repr.element.as_ref().map(|element| element.stride()),
    })
}
