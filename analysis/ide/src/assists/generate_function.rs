//! Writes the function or the method that a call names, with the types of its arguments.

use carbon_semantics::location_in;
use carbon_semantics::pool::{Val, View};
use carbon_syntax::ast::{CallExpr, Expr, PrefixOp};
use carbon_syntax::{SyntaxKind, TextRange, TextSize};

use super::support::code::{Code, callee_name, fresh_name, name_for};
use super::support::generics::{Generics, Home};
use super::support::layout::formatted;
use super::support::position::Position;
use super::support::site::Site;
use crate::actions::{Action, ActionKind, placeholder};
use crate::edit::{Edit, line_end, line_start};

pub(super) fn generate_function(site: &Site<'_>) -> Option<Action> {
    let call: CallExpr<'_> = site.nearest()?;
    let name = callee_name(call).filter(|name| name.range().end() == site.selection.end())?.token().text();
    let code = site.code()?;
    let mut parameters = parameters(code, call)?;
    let (result, body) = match result_type(code, call)? {
        Some(ty) => (format!(" -> {}", code.spell(ty)), format!("return {};\n", placeholder(site.db, site.file, ty))),
        None => Default::default(),
    };

    let Expr::Member(member) = call.callee()? else {
        let implicit = Generics::needed(site, Home::File, &parameters.join(", "), "").implicit_list();
        let function = format!("fn {name}{implicit}({}){result} {{\n{body}}}", parameters.join(", "));
        let edit = Home::File.insert(site, &function);
        return site.unchecked_action(ActionKind::Fix, format!("Generate the function `{name}`"), vec![edit]);
    };

    let pool = site.db.pool();
    let object = code.meaning(member.object()?.range())?;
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
    let lines = TextRange::new(line_start(text, top.start()), line_end(text, top.end()));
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
        let ty = match code.type_of(value)? {
            Val::INT_LITERAL => "i32".to_owned(),
            Val::FLOAT_LITERAL => "f64".to_owned(),
            Val::CHAR_LITERAL => "char".to_owned(),
            ty => code.spell(ty),
        };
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
    let ty = match position.type_for_literal() {
        None if is_condition => Some(Val::BOOL),
        ty => ty,
    };
    Some(ty.filter(|&ty| !matches!(code.db.pool().view(ty), View::LiteralType)))
}
