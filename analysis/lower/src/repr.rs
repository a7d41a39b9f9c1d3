//! How a concrete type's objects are laid out, and how its values are held.

use std::rc::Rc;

use carbon_builtins::MAX_INT_WIDTH;
use carbon_lir::{FloatKind, Layout, Type};
use carbon_semantics::entity::Definition;
use carbon_semantics::pool::{EntityId, Val, View};

use crate::lowerer::Lowerer;
use crate::{LowerError, Result};

const MAX_NESTING: u32 = 256;
/// Types share their parts, so a small one can unfold into a huge tree. Past this many nodes it is shown as bytes.
const MAX_SHOWN_NODES: usize = 256;

#[derive(Clone)]
pub(crate) struct Repr {
    /// The size ends at the last field, so that later fields can use the tail.
    pub layout: Layout,
    /// Whether a value is a copy of the object, as the checker has it. Only such a type is returned without a slot.
    pub is_copy: bool,
    pub value_form: ValueForm,
    /// The elements of a tuple or struct, or the fields of a class with its base first.
    pub members: Vec<Member>,
    /// The element of an array.
    pub element: Option<Rc<Repr>>,
    /// Its objects begin with a pointer to a vtable.
    pub is_dynamic: bool,
    /// The class whose vtable a new object points to. A `partial` class has none.
    pub vtable: Option<Val>,
    /// It or one of its parts is dynamic.
    pub has_vtable_inside: bool,
    pub is_signed: bool,
    /// It is a literal type, or a tuple or struct with one in it, so a value loses something at run time.
    pub has_literal: bool,
    nodes: usize,
}

#[derive(Clone)]
pub(crate) struct Member {
    pub offset: u64,
    pub repr: Rc<Repr>,
}

/// What stands for a value in machine code.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum ValueForm {
    Empty,
    Scalar,
    /// A struct of the value of the only element.
    Single,
    /// A pointer to an object.
    Object,
    /// A pointer to a struct of the values of the elements, some of which are pointers themselves.
    Spread {
        layout: Layout,
        offsets: Vec<u64>,
    },
}

impl Repr {
    fn new(layout: Layout, value_form: ValueForm) -> Self {
        Repr {
            layout,
            is_copy: false,
            value_form,
            members: Vec::new(),
            element: None,
            is_dynamic: false,
            vtable: None,
            has_vtable_inside: false,
            is_signed: false,
            has_literal: false,
            nodes: 1,
        }
    }

    fn scalar(ty: Type, size: u32, align: u32) -> Self {
        Repr::new(Layout { ty, size: size.into(), align }, ValueForm::Scalar)
    }

    pub fn value_type(&self) -> Type {
        match self.value_form {
            ValueForm::Empty => Type::EMPTY,
            ValueForm::Scalar => self.layout.ty.clone(),
            ValueForm::Single => Type::Struct(vec![self.members[0].repr.value_type()]),
            ValueForm::Object | ValueForm::Spread { .. } => Type::Pointer,
        }
    }

    /// The type of a value as a parameter or result, unless it is left out.
    pub fn passed_type(&self) -> Option<Type> {
        (self.value_form != ValueForm::Empty).then(|| self.value_type())
    }

    pub fn stride(&self) -> u64 {
        self.layout.size.next_multiple_of(self.layout.align.into())
    }

    pub fn member(&self, index: usize) -> Result<&Member> {
        self.members.get(index).ok_or_else(|| LowerError::new(format!("an object has no element {index}")))
    }

    pub fn array_element(&self) -> Result<&Rc<Repr>> {
        self.element.as_ref().ok_or_else(|| LowerError::new("something other than an array is indexed"))
    }

    /// An element of an array, or a member of anything else.
    pub fn part(&self, index: usize) -> Result<Member> {
        match &self.element {
            Some(element) => Ok(Member { offset: element.stride() * index as u64, repr: element.clone() }),
            None => self.member(index).cloned(),
        }
    }

    fn partial(&self) -> Rc<Repr> {
        Rc::new(Repr { vtable: None, ..self.clone() })
    }

    fn with_nodes(mut self, nodes: usize) -> Self {
        if nodes > MAX_SHOWN_NODES {
            self.layout.ty = Type::array(Type::Int(8), self.layout.size);
        } else {
            self.nodes = nodes;
        }
        self
    }
}

/// Puts each part at the next offset that is aligned for it. `None` if the size overflows.
fn arrange<'a>(parts: impl IntoIterator<Item = &'a Layout>) -> Option<(Layout, Vec<u64>)> {
    let mut size = 0_u64;
    let mut align = 1;
    let mut types = Vec::new();
    let mut offsets = Vec::new();
    for part in parts {
        let offset = size.checked_next_multiple_of(part.align.into())?;
        size = offset.checked_add(part.size)?;
        align = part.align.max(align);
        types.push(part.ty.clone());
        offsets.push(offset);
    }
    Some((Layout { ty: Type::Struct(types), size, align }, offsets))
}

impl Lowerer<'_> {
    pub fn pointer_layout(&self) -> Layout {
        Layout { ty: Type::Pointer, size: self.pointer_size.into(), align: self.pointer_size }
    }

    pub fn repr(&mut self, ty: Val) -> Result<Rc<Repr>> {
        self.nested_repr(ty, 0)
    }

    fn nested_repr(&mut self, ty: Val, nesting: u32) -> Result<Rc<Repr>> {
        if let Some(known) = self.reprs.get(&ty) {
            return Ok(known.clone());
        }
        if nesting > MAX_NESTING {
            return Err(self.bad_type(ty, "is nested too deeply"));
        }
        let repr = self.compute_repr(ty, nesting + 1)?;
        // LLVM counts sizes in bits, and offsets are signed.
        if repr.layout.size >> (8 * self.pointer_size - 1).min(60) != 0 {
            return Err(self.too_large(ty));
        }
        self.reprs.insert(ty, repr.clone());
        Ok(repr)
    }

    fn compute_repr(&mut self, ty: Val, nesting: u32) -> Result<Rc<Repr>> {
        let pool = self.pool;
        let as_bits = |width: Val| u32::try_from(pool.as_int(width)?).ok();
        let repr = match pool.view(ty) {
            View::Error => return Err(self.failure()),
            View::BoolType => Repr::scalar(Type::BOOL, 1, 1),
            View::IntType { signed, width } => {
                let bits = as_bits(width).filter(|bits| (1..=MAX_INT_WIDTH).contains(bits));
                let bits = bits.ok_or_else(|| self.bad_type(ty, "has no valid width"))?;
                let (size, align) = self.odd_integers.size_and_align(bits);
                Repr { is_signed: signed, ..Repr::scalar(Type::Int(bits), size, align) }
            }
            View::FloatType { width } => {
                let kind = as_bits(width).and_then(FloatKind::from_bits);
                let kind = kind.ok_or_else(|| self.bad_type(ty, "has no valid width"))?;
                Repr::scalar(Type::Float(kind), kind.bits() / 8, kind.bits() / 8)
            }
            View::Pointer { .. } => Repr::new(self.pointer_layout(), ValueForm::Scalar),
            View::Type | View::FacetType { .. } | View::SpirvType { .. } => Repr::scalar(Type::EMPTY, 0, 1),
            View::LiteralType => Repr { has_literal: true, ..Repr::scalar(Type::EMPTY, 0, 1) },
            View::TypeOf { .. } => return self.nested_repr(Val::UNIT_TYPE, nesting),
            View::Const(inner) => return self.nested_repr(inner, nesting),
            View::Partial(inner) => return Ok(self.nested_repr(inner, nesting)?.partial()),
            View::MaybeUnformed(inner) => {
                let inner = self.nested_repr(inner, nesting)?;
                if self.instantiator.is_held_as_copy(ty) {
                    return Ok(inner);
                }
                Repr { value_form: ValueForm::Object, has_literal: false, ..Repr::clone(&inner) }
            }
            View::Array { element, length } => self.array_repr(ty, element, length, nesting)?,
            View::TupleType { .. } | View::StructType => self.tuple_repr(ty, nesting)?,
            View::Class { entity: class, .. } => match self.instantiator.adapted_by(ty) {
                Some(adapted) => return self.nested_repr(adapted, nesting),
                None if class.is_cpp() => self.cpp_class_repr(ty, class, nesting)?,
                None => self.class_repr(ty, class, nesting)?,
            },
            _ => return Err(self.bad_type(ty, "is not a concrete type")),
        };
        Ok(Rc::new(Repr { is_copy: self.instantiator.is_held_as_copy(ty), ..repr }))
    }

    fn array_repr(&mut self, ty: Val, element: Val, bound: Val, nesting: u32) -> Result<Repr> {
        let element = self.nested_repr(element, nesting)?;
        let length = self.pool.as_int(bound).and_then(|length| u64::try_from(length).ok());
        let length = length.ok_or_else(|| self.bad_type(ty, "has no valid length"))?;
        let size = element.stride().checked_mul(length).ok_or_else(|| self.too_large(ty))?;
        let layout = Layout { ty: Type::array(element.layout.ty.clone(), length), size, align: element.layout.align };
        let nodes = element.nodes + 1;
        let has_vtable_inside = element.has_vtable_inside;
        Ok(Repr { element: Some(element), has_vtable_inside, ..Repr::new(layout, ValueForm::Object) }.with_nodes(nodes))
    }

    fn tuple_repr(&mut self, ty: Val, nesting: u32) -> Result<Repr> {
        let types = self.pool.element_types(ty).unwrap_or_default();
        let elements = types.iter().map(|&ty| self.nested_repr(ty, nesting)).collect::<Result<Vec<_>>>()?;
        let value_form = match elements.len() {
            0 => ValueForm::Empty,
            1 => ValueForm::Single,
            _ if elements.iter().all(|element| element.is_copy) => ValueForm::Object,
            _ => {
                let pointer = self.pointer_layout();
                let values = elements.iter().map(|it| if it.is_copy { &it.layout } else { &pointer });
                let (layout, offsets) = arrange(values).ok_or_else(|| self.too_large(ty))?;
                ValueForm::Spread { layout, offsets }
            }
        };
        let has_literal = elements.iter().any(|element| element.has_literal);
        Ok(Repr { value_form, has_literal, ..self.record(ty, None, elements)? })
    }

    fn class_repr(&mut self, ty: Val, class: EntityId, nesting: u32) -> Result<Repr> {
        let definition = self.instantiator.definition(class);
        let (Some(Definition::Class(definition)), Some(types)) =
            (definition.as_deref(), self.instantiator.field_types(ty))
        else {
            return Err(self.bad_type(ty, "is incomplete"));
        };
        let mut fields = types.iter().map(|&ty| self.nested_repr(ty, nesting)).collect::<Result<Vec<_>>>()?;
        let mut inherits_pointer = false;
        if let (Some(_), Some(base)) = (definition.base, fields.first_mut()) {
            inherits_pointer = base.is_dynamic;
            *base = base.partial();
        }
        let is_dynamic = !definition.vtable.is_empty();
        let vtable_pointer = (is_dynamic && !inherits_pointer).then(|| self.pointer_layout());
        let record = self.record(ty, vtable_pointer, fields)?;
        if definition.base.is_some() {
            match (self.instantiator.cpp_vtable(ty), is_dynamic) {
                (Some(_), true) => return Err(self.bad_type(ty, "has virtual functions beside those of its C++ base")),
                (Some(_), false) => return Ok(Repr { vtable: Some(ty), has_vtable_inside: true, ..record }),
                (None, _) => {}
            }
        }
        Ok(Repr { is_dynamic, vtable: is_dynamic.then_some(ty), ..record })
    }

    /// Its only member is its base. Its fields are reached by their offsets.
    fn cpp_class_repr(&mut self, ty: Val, class: EntityId, nesting: u32) -> Result<Repr> {
        let (facts, base) = self.instantiator.cpp_class(class).ok_or_else(|| self.bad_type(ty, "is incomplete"))?;
        let size = if facts.is_empty_aggregate && facts.size == 1 { 0 } else { facts.size };
        let mut repr =
            Repr::new(Layout { ty: Type::array(Type::Int(8), size), size, align: facts.align }, ValueForm::Object);
        if let Some((base, ty)) = facts.base.zip(base) {
            repr.members.push(Member { offset: base.offset, repr: self.nested_repr(ty, nesting)? });
        }
        Ok(repr)
    }

    fn record(&self, ty: Val, vtable_pointer: Option<Layout>, fields: Vec<Rc<Repr>>) -> Result<Repr> {
        let has_vtable_pointer = vtable_pointer.is_some();
        let parts = vtable_pointer.iter().chain(fields.iter().map(|field| &field.layout));
        let (layout, offsets) = arrange(parts).ok_or_else(|| self.too_large(ty))?;
        let nodes = 1 + fields.iter().map(|field| field.nodes).sum::<usize>();
        let has_vtable_inside = has_vtable_pointer || fields.iter().any(|field| field.has_vtable_inside);
        let offsets = offsets.into_iter().skip(has_vtable_pointer.into());
        let members = offsets.zip(fields).map(|(offset, repr)| Member { offset, repr }).collect();
        Ok(Repr { members, has_vtable_inside, ..Repr::new(layout, ValueForm::Object) }.with_nodes(nodes))
    }

    fn too_large(&self, ty: Val) -> LowerError {
        self.bad_type(ty, "is too large for the target's memory")
    }

    fn bad_type(&self, ty: Val, problem: &str) -> LowerError {
        LowerError::new(format!("`{}` {problem}", self.pool.show(ty)))
    }
}
