//! Writes the definition of a function that is only declared, in the library's impl file if it has one.

use carbon_semantics::entity::Dispatch;
use carbon_semantics::impl_files;
use carbon_semantics::inspect::{Symbol, function_of, reference_at};
use carbon_syntax::ast::{AstNode, Decl, FunctionDecl, Modifier};
use carbon_syntax::{TextRange, TextSize};

use super::support::layout::{formatted, insert_after};
use super::support::site::Site;
use crate::actions::{Action, ActionKind, placeholder};
use crate::edit::{Edit, line_ending};
use crate::navigation::defined_at;

pub(super) fn generate_definition(site: &Site<'_>) -> Option<Action> {
    let Site { db, file, text, .. } = *site;
    let declaration = site.nearest::<FunctionDecl<'_>>().filter(|it| it.body().is_none())?;
    let name = declaration.name()?;
    let last = name.last_part()?.name()?;
    let Symbol::Entity(entity) = reference_at(db, file, last.range().start())?.symbol else { return None };
    let function = function_of(db, entity)?;
    if function.dispatch == Dispatch::Abstract
        || declaration.has_modifier(Modifier::Extern)
        || defined_at(db, entity).is_some()
    {
        return None;
    }

    let scopes = site.ancestors.iter().rev().take_while(|&&node| node != declaration.node());
    let qualifiers = scopes.filter_map(|&node| Decl::cast(node)).map(|scope| qualifier(text, scope));
    let qualifiers: String = qualifiers.collect::<Option<_>>()?;
    let kept = declaration.modifiers().filter(|it| matches!(it.modifier, Modifier::Eval | Modifier::MustEval));
    let modifiers: String = kept.map(|it| format!("{} ", it.modifier.text())).collect();
    let end = declaration.return_clause().map_or(name.range(), |clause| clause.range()).end();
    let body = match function.result {
        Some(form) => format!("return {};\n", placeholder(db, file, db.pool().type_of_form(form))),
        None => String::new(),
    };
    let signature = &text[TextRange::new(name.range().start(), end)];
    let definition = format!("{modifiers}fn {qualifiers}{signature} {{\n{body}}}");

    // Importers need the body of a generic function, and of one that runs at compile time.
    let is_for_importers = !db.pool().items(function.header.generic_params).is_empty() || !modifiers.is_empty();
    match impl_files(db, file).iter().copied().min_by_key(|it| it.path(db)) {
        Some(home) if !is_for_importers => {
            let text = home.source(db).text();
            let end = TextRange::new(TextSize::of(text.trim_end()), TextSize::of(&**text));
            let alone = formatted("", TextRange::default(), vec![Edit::insert(0.into(), definition)])?.text;
            let new = format!("\n\n{alone}\n").replace('\n', line_ending(text));
            let path = home.path(db).rsplit('/').next().unwrap_or_default();
            let title = format!("Generate the definition in {path}");
            Some(Action::new(ActionKind::Rewrite, title, vec![Edit::replace(end, new)]).in_file(home))
        }
        _ => {
            let edit = insert_after(text, site.top(), &definition);
            site.unchecked_action(ActionKind::Rewrite, "Generate the definition", vec![edit])
        }
    }
}

/// How a definition outside `scope` names it: `Box(T:! type).`. The functions of an impl are defined in it.
fn qualifier(text: &str, scope: Decl<'_>) -> Option<String> {
    let Decl::Class(class) = scope else { return None };
    Some(format!("{}.", &text[class.name()?.range()]))
}
