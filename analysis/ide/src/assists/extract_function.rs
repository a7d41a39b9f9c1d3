//! Moves statements or an expression into a function of their own. What they change is passed by `ref`, and what they
//! declare for later code is returned.

use carbon_semantics::inspect::{LocalKind, Reference, Role, Symbol, Target};
use carbon_semantics::pool::{EntityId, EntityKind};
use carbon_syntax::ast::{AstNode, Block, Expr, VarDecl};
use carbon_syntax::{Node, SyntaxKind, TextRange, TextSize};

use super::support::aliases::addressed_object;
use super::support::code::{Code, fresh_name, is_place, with_parts, without_parentheses};
use super::support::generics::{Generics, Home};
use super::support::layout::text_with;
use super::support::position::Position;
use super::support::site::Site;
use crate::actions::{Action, ActionKind};
use crate::declaration::initialization;
use crate::edit::Edit;
use crate::search::words_in;
use crate::spelling::without_own_package;

pub(super) fn extract_function(site: &Site<'_>) -> Option<Action> {
    if site.selection.is_empty() {
        return None;
    }
    let code = site.code()?;
    let part = match site.selected_expr() {
        Some(_) if site.ancestors.get(1)?.kind() == SyntaxKind::ExprStmt => {
            Part::of_statements(site, code, site.ancestors[1].range())?
        }
        Some(expr) => Part::of_expr(code, expr)?,
        None => Part::of_statements(site, code, site.selection)?,
    };
    let extraction = Extraction { site, code, part, home: Home::near(site) };
    let attempt = |passing| site.action(ActionKind::Extract, "Extract function", extraction.edits(passing));
    attempt(Passing::ByValueIfUnchanged).or_else(|| attempt(Passing::ByRefUnlessCopied))
}

/// How variables are passed. Some things can be done only with an object, even if they don't change it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Passing {
    ByValueIfUnchanged,
    ByRefUnlessCopied,
}

/// The code that moves, and how it ends.
struct Part<'a> {
    nodes: Vec<Node<'a>>,
    /// What the call replaces.
    range: TextRange,
    /// The new function's body is `range` of the text, with these edits.
    edits: Vec<Edit>,
    /// The new function's `-> T`, after a space.
    result: String,
    /// What stands on each side of the call.
    before_call: String,
    after_call: &'static str,
}

impl<'a> Part<'a> {
    fn new(nodes: Vec<Node<'a>>, range: TextRange) -> Self {
        Part { nodes, range, edits: Vec::new(), result: String::new(), before_call: String::new(), after_call: ";" }
    }

    fn of_expr(code: &Code<'a>, expr: Expr<'a>) -> Option<Self> {
        let position = Position::of(code, expr)?;
        let ty = position.type_for_binding()?;
        // A function would return a copy of it.
        let is_view = is_place(expr) && !code.is_copied(ty);
        if matches!(expr, Expr::Name(_) | Expr::Literal(_)) || is_view || !position.is_independent() {
            return None;
        }
        let inner = without_parentheses(expr).range();
        let edits = vec![
            Edit::replace(TextRange::new(expr.range().start(), inner.start()), "return "),
            Edit::replace(TextRange::new(inner.end(), expr.range().end()), ";"),
        ];
        let result = format!(" -> {}", code.spell(ty));
        Some(Part { edits, result, after_call: "", ..Part::new(vec![expr.node()], expr.range()) })
    }

    fn of_statements(site: &Site<'a>, code: &Code<'a>, selection: TextRange) -> Option<Self> {
        let block: Block<'_> = site.nearest().filter(|it: &Block<'_>| it.range() != selection)?;
        let is_touched = |node: &Node<'_>| node.range().intersect(selection).is_some_and(|it| !it.is_empty());
        let nodes: Vec<_> = block.node().children().filter(is_touched).collect();
        let last = *nodes.last()?;
        let statements = nodes[0].range().cover(last.range());
        let is_nested = |node: &&Node<'_>| matches!(node.kind(), SyntaxKind::LambdaExpr | SyntaxKind::FunctionDecl);
        if !selection.contains_range(statements) || *site.ancestors.iter().find(is_nested)? != code.function.node() {
            return None;
        }
        // A comment goes along if it is selected, but not in part.
        let comments = block.node().tokens_with_trivia().filter(|token| token.kind() == SyntaxKind::Comment);
        let selected = comments.map(|comment| comment.range()).filter(|&it| selection.contains_range(it));
        let range = selected.fold(statements, TextRange::cover);

        let ends_block = block.node().children().last() == Some(last);
        if !ends_block && code.declares_destructor(range) {
            return None;
        }
        let part = Part::new(nodes, range);
        if part.all_nodes().any(|node| node.kind() == SyntaxKind::ReturnStmt) {
            let ends_function = ends_block && code.function.body()?.range() == block.range();
            return (ends_function || last.kind() == SyntaxKind::ReturnStmt)
                .then(|| part.returning(code, ends_function));
        }
        part.with_outputs(code)
    }

    fn all_nodes(&self) -> impl Iterator<Item = Node<'a>> {
        self.nodes.iter().copied().flat_map(with_parts)
    }

    /// The function returns with the call.
    fn returning(self, code: &Code<'_>, ends_function: bool) -> Self {
        match code.function.return_clause() {
            Some(clause) => {
                Part { result: format!(" {}", &code.text[clause.range()]), before_call: "return ".into(), ..self }
            }
            None if ends_function => self,
            None => Part { after_call: ";\nreturn;", ..self },
        }
    }

    /// The bindings that later code uses are returned, and declared again at the call.
    fn with_outputs(mut self, code: &Code<'a>) -> Option<Self> {
        let declared = code.references_in(self.range).iter().filter(|it| it.role == Role::Declaration);
        let is_used_later = |it: &&Reference| code.uses(it.symbol).any(|later| later.range.start() >= self.range.end());
        let outputs: Vec<_> = declared.clone().filter(is_used_later).collect();
        // A pointer to one of them might outlive the new function.
        if declared.clone().any(|it| code.is_aliased(it.symbol)) {
            return None;
        }
        let mut bindings = Vec::new();
        for output in &outputs {
            let is_view = !code.is_copied(output.meaning.ty);
            let keyword = match output.meaning.target {
                Target::Local { kind: LocalKind::Var, .. } => "var ",
                Target::Local { kind: LocalKind::Let, .. } if !is_view || !is_bound_to_place(code, output) => "",
                _ => return None,
            };
            bindings.push(format!("{keyword}{}: {}", &code.text[output.range], code.spell(output.meaning.ty)));
        }
        let list =
            |items: Vec<String>| if items.len() == 1 { items.concat() } else { format!("({})", items.join(", ")) };
        let mut returned = list(outputs.iter().map(|it| code.text[it.range].to_owned()).collect());
        match outputs[..] {
            [] => return Some(self),
            // It may have no `Copy`, so it is built in place.
            [only] if !code.is_copied(only.meaning.ty) => {
                if let Some(variable) = code.ancestors(only.range).get(1).copied().and_then(VarDecl::cast) {
                    self.edits.push(Edit::insert(variable.range().start(), "returned "));
                    returned = "var".to_owned();
                }
            }
            _ => {}
        }
        let pattern = list(bindings);
        self.before_call = format!("{}{pattern} = ", if pattern.starts_with("var ") { "" } else { "let " });
        self.result = format!(" -> {}", list(outputs.iter().map(|it| code.spell(it.meaning.ty)).collect()));
        self.edits.push(Edit::insert(self.range.end(), format!("\nreturn {returned};")));
        Some(self)
    }
}

fn is_bound_to_place(code: &Code<'_>, binding: &Reference) -> bool {
    let initializer = code.ancestors(binding.range).into_iter().find_map(initialization);
    initializer.is_none_or(|(_, initializer)| is_place(initializer))
}

struct Extraction<'s, 'a> {
    site: &'s Site<'a>,
    code: &'s Code<'a>,
    part: Part<'a>,
    home: Home<'a>,
}

impl Extraction<'_, '_> {
    /// The first mention of each binding that the part takes from the function around it.
    fn inputs(&self) -> Vec<&Reference> {
        let mut inputs: Vec<&Reference> = Vec::new();
        for reference in self.code.references_in(self.part.range) {
            let is_binding = matches!(
                reference.meaning.target,
                Target::Local { kind: LocalKind::Let | LocalKind::Var | LocalKind::Ref, .. }
            );
            let is_own = matches!(reference.symbol, Symbol::Local { declaration, .. } if self.part.range.contains_range(declaration));
            if is_binding && !is_own && inputs.iter().all(|known| known.symbol != reference.symbol) {
                inputs.push(reference);
            }
        }
        inputs
    }

    fn needs_ref(&self, input: &Reference, passing: Passing) -> bool {
        let code = self.code;
        let Target::Local { kind: kind @ (LocalKind::Var | LocalKind::Ref), .. } = input.meaning.target else {
            return false;
        };
        let objects =
            self.part.all_nodes().filter_map(|node| code.changed_object(node).or_else(|| addressed_object(node)));
        let mut owners = objects.filter_map(|object| code.owner(object));
        let is_shared = kind == LocalKind::Ref || code.is_aliased(input.symbol);
        owners.any(|owner| owner.symbol == input.symbol)
            || is_shared && code.effects_of(self.part.all_nodes()).writes_shared()
            || passing == Passing::ByRefUnlessCopied && !code.is_copied(input.meaning.ty)
    }

    /// In `fn Shapes.Area()`, `Size` can mean `Shapes.Size`. The new function is not in that scope.
    fn qualifications(&self) -> Vec<Edit> {
        let Code { db, file, .. } = *self.code;
        let pool = db.pool();
        let is_out_of_reach = |scope: EntityId| match self.home {
            Home::File => pool.key(scope).parent.is_some(),
            Home::Class { .. } => pool.key(scope).kind == EntityKind::Impl,
        };
        let names = self.part.all_nodes().filter(|node| node.kind() == SyntaxKind::NameExpr);
        let qualify = |reference: &Reference| match reference.meaning.target {
            Target::Entity(entity)
                if &self.code.text[reference.range] != "Self"
                    && pool.key(entity).parent.is_some_and(is_out_of_reach) =>
            {
                Some(Edit::replace(reference.range, without_own_package(db, file, &pool.show_entity(entity))))
            }
            _ => None,
        };
        names.filter_map(|name| qualify(self.code.reference(name.range())?)).collect()
    }

    fn edits(&self, passing: Passing) -> Vec<Edit> {
        let Extraction { site, code, part, home } = self;
        let is_member = matches!(home, Home::Class { member } if *member == code.function.node());
        let mut body_edits = part.edits.clone();
        let mut receiver = None;
        let mut parameters = Vec::new();
        let mut arguments = Vec::new();
        for input in self.inputs() {
            let tag = if self.needs_ref(input, passing) { "ref " } else { "" };
            let argument = &code.text[input.range];
            let mut name = argument.to_owned();
            if argument == "self" && is_member {
                receiver = Some(format!("{tag}self"));
                continue;
            } else if argument == "self" {
                name = fresh_name("object", |name| code.mentions(name));
                body_edits.extend(code.uses(input.symbol).map(|it| Edit::replace(it.range, &name)));
            }
            parameters.push(format!("{tag}{name}: {}", code.spell(input.meaning.ty)));
            arguments.push(format!("{tag}{argument}"));
        }

        let mut result = part.result.clone();
        if !is_member {
            for reference in code.references.iter().filter(|it| &code.text[it.range] == "Self") {
                let Some(ty) = reference.meaning.value.map(|ty| code.spell(ty)) else { continue };
                let whole = TextRange::up_to(TextSize::of(&result));
                let places = words_in(&result, whole, "Self").map(|start| TextRange::at(start, TextSize::of("Self")));
                result = text_with(&result, whole, &Vec::from_iter(places.map(|range| Edit::replace(range, &ty))));
                body_edits.push(Edit::replace(reference.range, ty));
            }
        }
        body_edits.extend(self.qualifications());
        let body = text_with(code.text, part.range, &body_edits);
        let generics = Generics::needed(site, *home, &parameters.join(", "), &format!("{result} {body}"));
        let whole_file = TextRange::up_to(TextSize::of(site.text));
        let name = fresh_name("Extracted", |name| words_in(site.text, whole_file, name).next().is_some());

        let object = if receiver.is_some() { "self." } else { "" };
        let access = if matches!(home, Home::Class { .. }) { "private " } else { "" };
        let implicit = generics.implicit_list();
        let parameters = Vec::from_iter(receiver.into_iter().chain(generics.explicit).chain(parameters)).join(", ");
        let arguments = [generics.arguments, arguments].concat().join(", ");
        let function = format!("{access}fn {name}{implicit}({parameters}){result} {{\n{body}\n}}");
        let call = format!("{}{object}{name}({arguments}){}", part.before_call, part.after_call);
        vec![home.insert(site, &function), Edit::replace(part.range, call)]
    }
}
