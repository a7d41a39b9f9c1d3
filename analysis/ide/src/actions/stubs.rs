//! Fixes that write what is missing from an impl or a struct literal.

use std::borrow::Cow;

use carbon_semantics::entity::{Definition, Entity, FieldDefault};
use carbon_semantics::inspect::{
    Candidate, Reference, Role, Symbol, Target, candidates_at, entity_of, expectations_around, fields_of, impl_header,
    reference_at, references_in,
};
use carbon_semantics::pool::{EntityId, EntityKind, Name, Val, View};
use carbon_semantics::{Db, File, Instantiator, diagnostics, kinds};
use carbon_syntax::ast::{AstNode, Decl, ImplDecl, StructLiteralExpr};
use carbon_syntax::{SyntaxKind, TextRange, TextSize, Token};

use super::{Action, Problem};
use crate::declaration::{header_tokens, one_line};
use crate::edit::{Edit, indentation_at, line_ending, line_start};
use crate::search::is_in;
use crate::spelling::{spell_name, spell_type, without_own_package};
use crate::tokens::with_token_at;

/// A placeholder that is deeper or longer than this is left to the user.
const MAX_DEPTH: usize = 4;
const MAX_ELEMENTS: usize = 16;

/// Adds all the functions that the impl lacks, whichever of them the problem is about.
pub(super) fn add_functions(Problem { db, file, text, range, .. }: Problem<'_>) -> Option<Action> {
    let (keyword, body) = with_token_at(file.source(db), range.start(), |found, in_file| {
        let decl = found.ancestors.into_iter().find_map(ImplDecl::cast)?;
        let body = decl.body().filter(|body| body.r_brace().is_some_and(|brace| !brace.range().is_empty()))?;
        Some((in_file(Decl::Impl(decl).introducer()?.range()), in_file(body.range())))
    })?;
    let Symbol::Entity(entity) = reference_at(db, file, keyword.start())?.symbol else { return None };
    let header = impl_header(db, entity)?;
    let lacking =
        diagnostics(db, file).iter().filter(|it| it.kind == kinds::ImplMissingFunction && it.range == Some(range));
    let declared = lacking.filter_map(|it| it.labels.first()).map(|label| (label.file, label.range.start()));
    let implementation = Implementation { db, file, interface: header.interface, constants: &[] };
    let signatures: Vec<_> = declared.filter_map(|(owner, name)| implementation.signature(owner, name)).collect();

    let ending = line_ending(text);
    let outer = indentation_at(text, range.start());
    let inner = format!("{outer}{}", if outer.starts_with('\t') { "\t" } else { "  " });
    let stubs: String = signatures.iter().map(|it| format!("{ending}{inner}{it} {{{ending}{inner}}}")).collect();
    let closing = body.end() - TextSize::of('}');
    let gap = TextRange::new(TextSize::of(text[..closing.into()].trim_end()), closing);
    let title = if signatures.len() == 1 { "Add the missing function" } else { "Add the missing functions" };
    (!signatures.is_empty()).then(|| Action::fix(title, vec![Edit::replace(gap, format!("{stubs}{ending}{outer}"))]))
}

/// An impl, or an overriding class, that functions of another declaration are written for.
pub(crate) struct Implementation<'a> {
    pub db: &'a dyn Db,
    pub file: File,
    /// The interface or the base class, with its arguments.
    pub interface: Val,
    /// How to write each associated constant whose value is known.
    pub constants: &'a [(EntityId, String)],
}

impl Implementation<'_> {
    /// The header of the function whose name is at `name` of `owner`, as it must read here, without its modifiers.
    pub(crate) fn signature(&self, owner: File, name: TextSize) -> Option<String> {
        let text = owner.source(self.db).text();
        with_token_at(owner.source(self.db), name, |found, in_file| {
            let node = found.ancestors.into_iter().find_map(Decl::cast)?.node();
            let references = references_in(self.db, owner, in_file(node.range()));
            let spell = |token: Token<'_>| {
                let reference = references.iter().find(|it| it.range == in_file(token.range()));
                let unqualified = reference.filter(|it| !text[..it.range.start().into()].ends_with('.'));
                Cow::Owned(unqualified.and_then(|it| self.respelled(it)).unwrap_or_else(|| token.text().to_owned()))
            };
            let tokens = header_tokens(node).skip_while(|it| it.kind() != SyntaxKind::FnKw);
            Some(one_line(tokens.filter(|it| it.kind() != SyntaxKind::UnusedKw), spell))
        })
    }

    fn respelled(&self, reference: &Reference) -> Option<String> {
        let Implementation { db, file, .. } = *self;
        let pool = db.pool();
        match reference.symbol {
            _ if reference.role != Role::Read => None,
            Symbol::Parameter { owner, name } if pool.key(owner).kind != EntityKind::Function => {
                let Entity::Type(declared) = entity_of(db, pool.entity_of(self.interface)?)? else { return None };
                let is_named = |&param: &Val| matches!(pool.view(param), View::Param { name: it } if it == name);
                let index = pool.items(declared.generic_params).iter().position(is_named)?;
                Some(spell_type(db, file, *pool.args(self.interface).get(index)?))
            }
            Symbol::Entity(entity) if is_in(db, entity, EntityKind::Interface) => {
                self.constants.iter().find(|(constant, _)| *constant == entity).map(|(_, value)| value.clone())
            }
            Symbol::Entity(entity) if pool.key(entity).parent.is_some() => {
                Some(without_own_package(db, file, &pool.show_entity(entity)))
            }
            _ => None,
        }
    }
}

pub(super) fn add_fields(Problem { db, file, text, range, .. }: Problem<'_>) -> Option<Action> {
    let pool = db.pool();
    let ty = expectations_around(db, file, range.start()).into_iter().find(|it| it.expression == range)?.ty;
    let (given, first, last) = with_token_at(file.source(db), range.start(), |found, in_file| {
        let fields = StructLiteralExpr::cast(found.ancestors[0])?.fields();
        let given: Vec<_> = fields.clone().filter_map(|field| Some(field.name()?.text().to_owned())).collect();
        Some((given, fields.clone().next().map(|it| in_file(it.range())), fields.last().map(|it| in_file(it.range()))))
    })?;
    let in_scope = candidates_at(db, file, range).map_or_else(Vec::new, |found| found.names);
    let initializer = |field: &Candidate| {
        let is_same = |it: &Candidate| {
            matches!(it.meaning.target, Target::Local { .. })
                && (it.name, it.meaning.ty) == (field.name, field.meaning.ty)
        };
        let name = spell_name(pool, field.name);
        let value = if in_scope.iter().any(is_same) { name.clone() } else { placeholder(db, file, field.meaning.ty) };
        format!(".{name} = {value}")
    };
    let missing =
        required_fields(db, file, ty).into_iter().filter(|it| given.iter().all(|name| name != pool.text(it.name)));
    let added: Vec<_> = missing.map(|field| initializer(&field)).collect();

    let is_on_own_lines = first.is_some_and(|first| line_start(text, first.start()) > range.start());
    let separator = match last {
        Some(last) if is_on_own_lines => format!(",{}{}", line_ending(text), indentation_at(text, last.start())),
        _ => ", ".to_owned(),
    };
    let edit = match last {
        Some(last) => Edit::insert(last.end(), format!("{separator}{}", added.join(&separator))),
        None => Edit::insert(range.start() + TextSize::of('{'), added.join(&separator)),
    };
    let title = if added.len() == 1 { "Add the missing field" } else { "Add the missing fields" };
    (!added.is_empty()).then(|| Action::fix(title, vec![edit]))
}

/// The fields that have no default.
fn required_fields(db: &dyn Db, file: File, ty: Val) -> Vec<Candidate> {
    let mut fields = fields_of(db, file, ty);
    let definition = class_of(db, ty).and_then(|class| Instantiator::new(db, file).definition(class));
    if let Some(Definition::Class(class)) = definition.as_deref() {
        fields.retain(|field| class.fields.iter().any(|it| it.name == field.name && it.default == FieldDefault::None));
    }
    fields
}

fn class_of(db: &dyn Db, ty: Val) -> Option<EntityId> {
    if let View::Class { entity: class, .. } = db.pool().view(ty) { Some(class) } else { None }
}

/// A plain value of the type. Where there is none it is `()`, which leaves an error at the place to fill in.
pub(crate) fn placeholder(db: &dyn Db, file: File, ty: Val) -> String {
    nested_placeholder(db, file, ty, 0)
}

fn nested_placeholder(db: &dyn Db, file: File, ty: Val, depth: usize) -> String {
    let pool = db.pool();
    let inner = |ty| nested_placeholder(db, file, ty, depth + 1);
    let tuple = |types: &[Val]| {
        let elements: Vec<_> = types.iter().map(|&ty| inner(ty)).collect();
        format!("({}{})", elements.join(", "), if elements.len() == 1 { "," } else { "" })
    };
    let core_name = class_of(db, ty).filter(|class| class.is_in_core()).map(|class| pool.key(class).name);
    let is_plain_class = || !fields_of(db, file, ty).is_empty();
    match (core_name, pool.view(ty)) {
        _ if depth > MAX_DEPTH => "()".to_owned(),
        (Some(Name::Int | Name::UInt), _) => "0".to_owned(),
        (Some(Name::Float), _) => "0.0".to_owned(),
        (Some(Name::Char), _) => "' '".to_owned(),
        (Some(Name::String), _) => "\"\"".to_owned(),
        (_, View::BoolType) => "false".to_owned(),
        (_, View::Const(ty) | View::Partial(ty)) => inner(ty),
        (_, View::TupleType { elements }) => tuple(elements),
        (_, View::Array { element, length }) => {
            let length = pool.as_int(length).and_then(|it| usize::try_from(it).ok()).filter(|&it| it <= MAX_ELEMENTS);
            tuple(&vec![element; length.unwrap_or(0)])
        }
        (None, view) if matches!(view, View::StructType) || is_plain_class() => {
            let field = |it: Candidate| format!(".{} = {}", spell_name(pool, it.name), inner(it.meaning.ty));
            format!("{{{}}}", Vec::from_iter(required_fields(db, file, ty).into_iter().map(field)).join(", "))
        }
        _ => "()".to_owned(),
    }
}
