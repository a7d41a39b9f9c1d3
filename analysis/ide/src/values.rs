//! Values as a user would write them. Unlike the pool, this knows the fields of classes and what a type adapts.

use std::iter;

use carbon_builtins::Value;
use carbon_semantics::entity::Definition;
use carbon_semantics::pool::{Name, Val, View};
use carbon_semantics::{Db, File, Instantiator};

/// The room for a value in a hover.
pub(crate) const FULL_LENGTH: usize = 240;
/// Only an invalid program has a cycle of adapters, but that must not hang.
const MAX_ADAPTERS: usize = 100;

/// A value with the names of its fields, shortened if it is long.
pub fn show_value(db: &dyn Db, file: File, value: Val) -> String {
    Values::new(db, file).show(value, FULL_LENGTH)
}

pub(crate) struct Values<'db> {
    db: &'db dyn Db,
    pub types: Instantiator<'db>,
}

impl<'db> Values<'db> {
    pub fn new(db: &'db dyn Db, file: File) -> Self {
        Values { db, types: Instantiator::new(db, file) }
    }

    /// Once the text is `room` bytes long, the elements that remain are only counted.
    pub fn show(&mut self, value: Val, room: usize) -> String {
        let mut text = String::new();
        self.write(&mut text, value, room);
        text
    }

    fn write(&mut self, text: &mut String, value: Val, room: usize) {
        let pool = self.db.pool();
        let ty = pool.type_of(value);
        if let Some(character) = self.character(value) {
            return text.push_str(&Value::Char(character).to_string());
        }
        let View::Aggregate { elements } = pool.view(value) else { return text.push_str(&pool.show(value)) };
        let shape = self.underlying(ty);
        if let Some(alternative) = self.alternative(shape, elements) {
            return text.push_str(&alternative);
        }
        let names = self.field_names(shape);
        text.push(if names.is_some() { '{' } else { '(' });
        for (position, &element) in elements.iter().enumerate() {
            text.push_str(if position > 0 { ", " } else { "" });
            if text.len() >= room {
                text.push_str(&format!("… {} more", elements.len() - position));
                break;
            }
            if let Some(&name) = names.as_ref().and_then(|names| names.get(position)) {
                text.push_str(&format!(".{} = ", pool.text(name)));
            }
            self.write(text, element, room);
        }
        text.push_str(match (names, elements.len()) {
            (Some(_), _) => "}",
            (None, 1) => ",)",
            (None, _) => ")",
        });
    }

    /// A `char` is a byte, which is a character by itself only within ASCII.
    fn character(&mut self, value: Val) -> Option<char> {
        let pool = self.db.pool();
        let byte = u8::try_from(pool.as_int(value)?).ok().filter(u8::is_ascii)?;
        self.is_char(pool.type_of(value)).then_some(byte.into())
    }

    fn is_char(&mut self, ty: Val) -> bool {
        let pool = self.db.pool();
        self.layers(ty)
            .any(|ty| matches!(pool.view(ty), View::Class { entity, .. } if pool.core_name(entity) == Some(Name::Char)))
    }

    fn alternative(&self, ty: Val, elements: &[Val]) -> Option<String> {
        let pool = self.db.pool();
        let (View::Class { entity: class, .. }, &[tag]) = (pool.view(ty), elements) else { return None };
        let number = pool.as_int(tag).map_or(Some(0), |number| number.try_into().ok())?;
        let Definition::Class(class) = &*self.types.definition(class)? else { return None };
        class.alternatives.get::<usize>(number).map(|&name| format!("{}.{}", pool.show(ty), pool.text(name)))
    }

    /// The type, then what it qualifies or adapts, and so on.
    fn layers(&mut self, ty: Val) -> impl Iterator<Item = Val> {
        let pool = self.db.pool();
        let inner = move |&ty: &Val| match pool.view(ty) {
            View::Const(inner) | View::Partial(inner) | View::MaybeUnformed(inner) => Some(inner),
            _ => self.types.adapted_by(ty),
        };
        iter::successors(Some(ty), inner).take(MAX_ADAPTERS)
    }

    /// The type that gives `ty` its representation.
    pub fn underlying(&mut self, ty: Val) -> Val {
        self.layers(ty).last().unwrap_or(ty)
    }

    /// The fields of a struct, or of a class with its base first.
    pub fn field_names(&self, ty: Val) -> Option<Vec<Name>> {
        let pool = self.db.pool();
        match pool.view(ty) {
            View::StructType => Some(pool.struct_fields(ty).map(|(name, _)| name).collect()),
            View::Class { entity: class, .. } => match &*self.types.definition(class)? {
                Definition::Class(class) => Some(class.fields.iter().map(|field| field.name).collect()),
                _ => None,
            },
            _ => None,
        }
    }
}
