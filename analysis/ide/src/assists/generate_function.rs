//! Writes the function or the method that a call names, with the types of its arguments.

use carbon_semantics::pool::{Val, View};
use carbon_semantics::{location_in, unit};
use carbon_syntax::ast::{CallExpr, Expr, PrefixOp};
use carbon_syntax::{SyntaxKind, TextRange, TextSize};

use super::support::code::{Code, callee_name, fresh_name, name_for};
use super::support::generics::{Generics, Home};
use super::support::layout::formatted;
use super::support::position::Position;
use super::support::site::Site;
use crate::actions::{Action, ActionKind, placeholder};
use crate::edit::{Edit, whole_lines};

pub(super) fn generate_function(site: &Site<'_>) -> Option<Action> {
    let call: CallExpr<'_> = site.nearest()?;
    let name = callee_name(call).filter(|name| name.range().end() == site.selection.end())?.token().text();
    let code = site.code()?;
    let mut parameters = parameters(code, call)?;
    let (result, body) = match result_type(code, call)? {
        Some(Val::INT_LITERAL) => (" -> i32".to_owned(), "return 0;\n".to_owned()),
        Some(Val::FLOAT_LITERAL) => (" -> f64".to_owned(), "return 0.0;\n".to_owned()),
        Some(ty) => (format!(" -> {}", spell(code, ty)), format!("return {};\n", placeholder(site.db, site.file, ty))),
        None => Default::default(),
    };
    let function_in = |home, name: &str| {
        let parameters = parameters.join(", ");
        let implicit = Generics::needed(site, home, &parameters, "").implicit_list();
        let edit = home.insert(site, &format!("fn {name}{implicit}({parameters}){result} {{\n{body}}}"));
        site.unchecked_action(ActionKind::Fix, format!("Generate the function `{name}`"), vec![edit])
    };
    let Expr::Member(member) = call.callee()? else { return function_in(Home::near(site), name) };

    let pool = site.db.pool();
    let object = code.meaning(member.object()?.range())?;
    if let Some(View::Namespace(namespace)) = object.value.map(|value| pool.view(value)) {
        let is_own = pool.ancestors(namespace).any(|outer| outer == unit(site.db, site.file).root);
        return is_own.then(|| function_in(Home::File, &site.text[member.range()]))?;
    }
    let ty = match pool.view(object.ty) {
        View::Type => object.value?,
        View::Pointer { pointee } if member.is_arrow() => pointee,
        _ => object.ty,
    };
    if object.ty != Val::TYPE {
        parameters.insert(0, "self".to_owned());
    }
    let View::Class { entity: class, .. } = pool.view(ty) else { return None };
    if class.is_in_core() || class.is_cpp() {
        return None;
    }
    let home = pool.key(class).file?;
    let definition = location_in(site.db, home, class)?.definition?;
    let text = home.source(site.db).text();
    let method = format!("fn {name}({}){result} {{\n{body}}}", parameters.join(", "));
    let before_brace = text[..usize::from(definition.end())].strip_suffix('}')?.trim_end();
    let gap = TextRange::new(TextSize::of(before_brace), definition.end() - TextSize::of('}'));
    let blank = if before_brace.ends_with('{') { "" } else { "\n" };

    // The formatter needs all that is around the class, to know its indentation.
    let source = home.source(site.db);
    let position = source.file_to_outline(definition.start());
    let top =
        source.outline_range_to_file(source.outline().file().decls().find(|it| it.range().contains(position))?.range());
    let lines = whole_lines(text, top);
    let edit = formatted(text, lines, vec![Edit::replace(gap, format!("{blank}\n{method}\n"))])?;
    let title = format!("Generate `{name}` in `{}`", pool.entity_name(class));
    Some(Action::new(ActionKind::Fix, title, vec![edit]).in_file(home))
}

fn parameters(code: &Code<'_>, call: CallExpr<'_>) -> Option<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    let mut parameters = Vec::new();
    for argument in call.args() {
        let (tag, value) = match argument {
            Expr::Prefix(tag) if tag.op() == PrefixOp::Ref => ("ref ", tag.operand()?),
            _ => ("", argument),
        };
        let ty = spell(code, code.type_of(value)?);
        let name = fresh_name(&name_for(value), |name| names.iter().any(|it| it == name));
        parameters.push(format!("{tag}{name}: {ty}"));
        names.push(name);
    }
    Some(parameters)
}

/// `Some(None)` if the call is a statement, or nothing tells what it should give.
fn result_type<'a>(code: &Code<'a>, call: CallExpr<'a>) -> Option<Option<Val>> {
    let position = Position::of(code, Expr::Call(call))?;
    let is_condition = matches!(position.statement.kind(), SyntaxKind::IfStmt | SyntaxKind::WhileStmt);
    Some(position.type_for_literal().or(is_condition.then_some(Val::BOOL)))
}

/// With the usual types in place of those of literals.
fn spell(code: &Code<'_>, ty: Val) -> String {
    let usual = [(Val::INT_LITERAL, "i32"), (Val::FLOAT_LITERAL, "f64"), (Val::CHAR_LITERAL, "char")];
    usual.into_iter().fold(code.spell(ty), |text, (literal, usual)| text.replace(&code.spell(literal), usual))
}
