//! The first lines of a hover: a declaration, or a type and a value.

use carbon_semantics::entity::{Definition, Entity, VariableKind};
use carbon_semantics::inspect::{LocalKind, Meaning, Target};
use carbon_semantics::pool::{EntityId, EntityKind, Val, View};

use super::Describer;
use super::scalars::hexadecimal;
use crate::cpp;
use crate::declaration::{Written, alternatives, written};
use crate::symbol::shown_type;
use crate::values::FULL_LENGTH;

const MAX_ALTERNATIVES: usize = 24;

/// The braces of a `choice`.
fn listed(alternatives: &[String]) -> String {
    let mut lines: Vec<_> = alternatives.iter().take(MAX_ALTERNATIVES).map(|it| format!("\n  {it},")).collect();
    if alternatives.len() > lines.len() {
        lines.push(format!("\n  // and {} more", alternatives.len() - lines.len()));
    }
    format!(" {{{}{}}}", lines.concat(), if lines.is_empty() { "" } else { "\n" })
}

impl Describer<'_> {
    pub(super) fn typed_value(&mut self, meaning: Meaning) -> String {
        let ty = self.pool.show(shown_type(self.pool, meaning));
        match self.telling_value(meaning) {
            Some(value) => format!("{ty} = {}", self.value(value)),
            None => ty,
        }
    }

    pub(super) fn local(&mut self, name: &str, kind: LocalKind, meaning: Meaning) -> String {
        let introducer = match kind {
            LocalKind::Let => "let ",
            LocalKind::Var => "var ",
            LocalKind::Ref => "ref ",
            LocalKind::Alias => "alias ",
            LocalKind::Generic => "",
        };
        format!("{introducer}{name}: {}", self.typed_value(meaning))
    }

    pub(super) fn entity(&mut self, entity: EntityId, meaning: Meaning) -> String {
        let pool = self.pool;
        let key = pool.key(entity);
        let name = pool.show_entity(entity);
        let cpp = cpp::written(self.db, self.file, entity);
        let is_cpp = cpp.is_some();
        let written = cpp.or_else(|| written(self.db, entity));
        let summary = match key.kind {
            _ if is_cpp && let Some(Written { header, .. }) = &written => {
                let has_type = matches!(key.kind, EntityKind::Variable | EntityKind::Field) && !meaning.ty.is_error();
                self.cpp = Some(header.clone());
                if has_type { format!("{name}: {}", self.typed_value(meaning)) } else { String::new() }
            }
            EntityKind::Namespace if key.parent.is_none() => format!("package {}", pool.entity_name(entity)),
            EntityKind::Namespace => format!("namespace {name}"),
            EntityKind::Variable | EntityKind::AssociatedConstant => {
                let is_object = matches!(self.values.types.entity(entity).as_deref(),
                    Some(Entity::Variable(variable)) if variable.kind == VariableKind::Storage);
                self.local(&name, if is_object { LocalKind::Var } else { LocalKind::Let }, meaning)
            }
            EntityKind::Field => self.local(&name, LocalKind::Var, meaning),
            EntityKind::Alias => match meaning.value {
                Some(value) => format!("alias {name} = {}", self.values.show(value, FULL_LENGTH)),
                None => format!("alias {name}"),
            },
            _ => written.as_ref().map_or(name, |written| written.header.clone()),
        };
        let unit = is_cpp.then(|| carbon_semantics::cpp::unit(self.db, self.file)).flatten();
        unit.iter().flat_map(|unit| &unit.caveats).for_each(|caveat| self.add("note", caveat));
        self.comment = written.map(|written| written.comment).unwrap_or_default();
        summary + &alternatives(self.db, entity).map(|it| listed(&it)).unwrap_or_default()
    }

    pub(super) fn builtin_documentation(&self, entity: EntityId) -> Option<String> {
        let Definition::Builtin(builtin) = *self.values.types.definition(entity)? else { return None };
        Some(format!("The builtin `{}`. {}", builtin.get().name, builtin.get().documentation()))
    }

    /// The value, unless it is unknown or would only repeat the name.
    pub(super) fn telling_value(&self, meaning: Meaning) -> Option<Val> {
        meaning.value.filter(|&value| match self.pool.view(value) {
            View::Error | View::Global(_) => false,
            View::Param { .. } => meaning.target == Target::Expression,
            other => !other.is_name(),
        })
    }

    pub(super) fn value(&mut self, value: Val) -> String {
        let pool = self.pool;
        let shown = self.values.show(value, FULL_LENGTH);
        match pool.as_int(value).and_then(|int| hexadecimal(int, self.scalar_type(pool.type_of(value)))) {
            Some(hex) => format!("{shown} ({hex})"),
            None => shown,
        }
    }
}
