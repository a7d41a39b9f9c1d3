//! The size of a type, and where its fields are.

use carbon_lower::{Extent, TypeLayout, layout_of};
use carbon_semantics::inspect::Meaning;
use carbon_semantics::pool::{Val, View};

use super::{Describer, counted};
use crate::declaration::alternatives;

const MAX_MEMBERS: usize = 24;

impl Describer<'_> {
    /// Describes the type or the field that an expression names.
    pub(super) fn layout(&mut self, meaning: Meaning) {
        let Some(value) = meaning.value.filter(|value| value.is_concrete() && !value.is_error()) else { return };
        if let View::Field { index, class, .. } = self.pool.view(value) {
            return self.field_offset(class, index as usize);
        }
        let Some(ty) = self.as_type(value).filter(|&ty| self.has_objects(ty)) else { return };
        self.range(ty);
        let target = self.target;
        match layout_of(self.db, self.file, ty, target) {
            Ok(layout) => {
                let TypeLayout { size, align, stride, .. } = layout;
                let machine = target.architecture().name();
                self.add("layout", format!("size {size}, alignment {align}, stride {stride} (bytes, on {machine})"));
                // The field that tells the alternatives apart is the compiler's own.
                if !matches!(self.pool.view(ty), View::Class { entity, .. } if alternatives(self.db, entity).is_some())
                {
                    self.members(ty, &layout);
                }
            }
            Err(error) => self.add("no layout", error.message),
        }
    }

    fn has_objects(&mut self, ty: Val) -> bool {
        let ty = self.values.underlying(ty);
        !self.pool.is_type_of_types(ty)
            && ![Val::INT_LITERAL, Val::FLOAT_LITERAL, Val::CHAR_LITERAL, Val::FORM].contains(&ty)
    }

    fn field_offset(&mut self, class: Val, index: usize) {
        let target = self.target;
        let layout = layout_of(self.db, self.file, class, target);
        if let Some(Extent { offset, size }) = layout.ok().and_then(|layout| layout.members.get(index).copied()) {
            self.add("layout", format!("offset {offset}, size {size} (bytes, on {})", target.architecture().name()));
        }
    }

    /// `(i32, bool)` is a tuple of types until it is used as a type.
    fn as_type(&mut self, value: Val) -> Option<Val> {
        match self.pool.view(value) {
            View::Aggregate { elements } if !elements.is_empty() && !self.pool.is_large(value) => {
                let is_tuple = matches!(self.pool.view(self.pool.type_of(value)), View::TupleType { .. });
                is_tuple.then(|| self.values.types.generic_argument(value, Val::TYPE))?
            }
            _ => self.pool.is_type_of_types(self.pool.type_of(value)).then_some(value),
        }
    }

    fn members(&mut self, ty: Val, layout: &TypeLayout) {
        let pool = self.pool;
        let ty = self.values.underlying(ty);
        if let (Some(stride), View::Array { element, length }) = (layout.element_stride, pool.view(ty)) {
            let length = pool.show(length);
            let element = pool.show(element);
            self.add("elements", format!("{length} of {element}, {} apart", counted(stride, "byte")));
        }
        let types = pool.element_types(ty).map(|types| types.to_vec()).or_else(|| self.values.types.field_types(ty));
        let names = self.values.field_names(ty).unwrap_or_default();
        let members = layout.members.iter().zip(types.unwrap_or_default()).enumerate().map(|(index, (extent, ty))| {
            let name = names.get(index).map_or_else(|| index.to_string(), |&name| pool.text(name).to_owned());
            (*extent, format!(".{name}: {}", pool.show(ty)))
        });
        let pointer = layout.vtable_pointer.map(|extent| (extent, "vtable pointer".to_owned()));
        let mut end = 0;
        for (Extent { offset, size }, text) in pointer.into_iter().chain(members.take(MAX_MEMBERS)) {
            self.padding(end, offset, "padding");
            self.add(format!("offset {offset}"), format!("{text} ({})", counted(size, "byte")));
            end = offset + size;
        }
        if layout.members.len() > MAX_MEMBERS {
            self.add("", format!("… {} more", layout.members.len() - MAX_MEMBERS));
        }
        self.padding(layout.size, layout.stride, "tail padding");
    }

    fn padding(&mut self, start: u64, end: u64, name: &str) {
        if start < end {
            self.add(format!("offset {start}"), format!("{name} ({})", counted(end - start, "byte")));
        }
    }
}
