//! Old spellings that parse today. Each gets the compiler's error with a fix, and then the meaning that it once had.

use carbon_syntax::ast::{self, AstNode, Modifier, ModifierUse, NameKind};
use carbon_syntax::{Node, SyntaxKind, respell};
use smallvec::SmallVec;

use super::Checker;
use crate::base::cpp;
use crate::base::db::{Db, File};
use crate::base::diagnostic::Fix;
use crate::base::entity::Definition;
use crate::base::ir::ExprId;
use crate::base::libraries::{has_missing_imports, imports, unit};
use crate::base::pool::{EntityId, FormKind, Head, Name, Val};
use crate::base::span::{Origin, Span};

fn write(range: Span, replacement: &str) -> Option<Fix<Span>> {
    Some(Fix { title: format!("Write `{replacement}`"), range, replacement: replacement.to_owned() })
}

/// Whether a name is one of the user's own that is out of scope here: the file declares it somewhere, or a library
/// does that the file imports or that is of its package.
///
/// ```carbon
/// fn Greet(name: String);  // Not `str`.
/// class String {}
/// ```
#[salsa::tracked(returns(copy))]
fn is_own_name(db: &dyn Db, file: File, name: Name) -> bool {
    let imports = imports(db, file);
    let is_of_package = |&other: &File| {
        let other_unit = unit(db, other);
        other_unit.root == imports.unit.root && !other_unit.is_impl && other.header(db).packaging.is_some()
    };
    let imported = imports.imports.iter().filter_map(|import| import.file);
    let imported = imported.filter(|&other| !unit(db, other).root.is_in_core());
    let of_package = file.program(db).files(db).iter().copied().filter(is_of_package);
    [file].into_iter().chain(imported).chain(of_package).any(|other| declares(db, other, name))
}

/// Whether the user may mean a name that we can't see, or that lacks only a qualifier, such as `Cpp.String`.
#[salsa::tracked(returns(copy))]
fn may_be_own_name(db: &dyn Db, file: File, name: Name) -> bool {
    let mut others = file.program(db).files(db).iter().filter(|&&other| !unit(db, other).root.is_in_core());
    has_missing_imports(db, file)
        || cpp::imports_any(db, file)
        || others.any(|&other| other.header(db).packaging.is_some() && declares(db, other, name))
}

#[salsa::tracked(returns(copy))]
fn declares(db: &dyn Db, file: File, name: Name) -> bool {
    let (source, word) = (file.source(db), db.pool().text(name));
    let is_in = |tree: Node<'_>| {
        let is_use = |node: &Node<'_>| ast::Expr::cast(*node).is_some() || node.kind() == SyntaxKind::StructField;
        let names = tree.descendants().filter(|node| !is_use(node)).flat_map(Node::child_tokens);
        names.filter_map(ast::Name::new).any(|declared| declared.text() == word)
    };
    let mut bodies = source.bodies().iter().filter(|body| body.text.contains(word));
    source.text().contains(word) && (is_in(source.outline().node()) || bodies.any(|it| is_in(it.text.parse().node())))
}

impl<'a> Checker<'a> {
    /// What a name that nothing declares once stood for.
    pub(super) fn old_name(&mut self, name: Name, span: Span) -> Option<ExprId> {
        let old = self.pool.text(name);
        let (spelling, value) = match old {
            "String" | "Type" if is_own_name(self.db, self.file, name) => return None,
            "String" => ("str", self.silently(|checker| checker.core_type(Name::String, None, span))?),
            "Type" => ("type", Val::TYPE),
            "Print" => {
                report!(self, NameNotFound, span, "nothing named `Print` is in scope")
                    .note("write `Core.Print(n)` for an `i32` or `Core.PrintStr(s)` for a string, after `import Core library \"io\";`");
                return Some(self.error(span));
            }
            _ => return None,
        };
        let fix = if may_be_own_name(self.db, self.file, name) { None } else { write(span, spelling) };
        report!(self, NameNotFound, span, "`{old}` is now written `{spelling}`").fix = fix;
        Some(self.constant(value, span))
    }

    /// Reports a call without arguments of one of the primitive types that `Core` once made by functions.
    /// `bool` is not among them, because `bool()` is more likely meant as a value.
    pub(super) fn is_old_type_call(&mut self, callee: ExprId, span: Span) -> bool {
        let (expr, primitives) =
            (self.at(callee), [Val::INT_LITERAL, Val::FLOAT_LITERAL, Val::CHAR_LITERAL, Val::FORM]);
        let Some(ty) = expr.constant.filter(|ty| primitives.contains(ty)) else { return false };
        let range = Span { start: expr.span.end, ..span };
        report!(self, CallToNonCallable, span, "`{}` is a type, and no longer takes `()`", self.show(ty)).fix =
            Some(Fix { title: "Remove `()`".to_owned(), range, replacement: String::new() });
        true
    }

    /// The `self` in a function's `[...]`, which is reported here unless the parser has seen to that.
    pub(super) fn receiver_in_brackets(&mut self, part: ast::NamePart<'a>) -> Option<ast::Pattern<'a>> {
        let receiver = part.implicit_params()?.patterns().find(|pattern| pattern.is_receiver())?;
        let binding = receiver.sole_binding()?;
        if !binding.is_addr() && binding.name()?.kind() == NameKind::SelfValue {
            report!(
                self,
                SelfInImplicitParamList,
                binding.range(),
                "`self` now comes first in `(...)`, as in `fn F(self)`"
            )
            .fix = respell::implicit_self(part).map(Fix::from);
        }
        Some(receiver)
    }

    /// A function's modifiers, with `override` for an `impl` in a derived class.
    pub(super) fn with_old_override(
        &mut self,
        written: impl Iterator<Item = ModifierUse<'a>>,
    ) -> smallvec::IntoIter<[ModifierUse<'a>; 2]> {
        let mut modifiers: SmallVec<[ModifierUse<'a>; 2]> = written.collect();
        for written in modifiers.iter_mut().filter(|written| written.modifier == Modifier::Impl) {
            let class = self.scopes.innermost().named.and_then(|named| self.definition_so_far(named.entity));
            if matches!(class.as_deref(), Some(Definition::Class(class)) if class.base.is_some()) {
                report!(
                    self,
                    ModifierNotAllowedOnDeclaration,
                    written.range,
                    "`impl fn` is now written `override fn`"
                )
                .fix = write(written.range.into(), "override");
                written.modifier = Modifier::Override;
            }
        }
        modifiers.into_iter()
    }

    /// Reports a `Next` that takes a pointer to the cursor where `Core.Iterate` declares `forms` with a reference.
    pub(super) fn is_old_next(&mut self, declaration: EntityId, forms: &[Val], function: EntityId, span: Span) -> bool {
        let pool = self.pool;
        let (Name::Next, true, &[_, cursor]) = (pool.key(declaration).name, declaration.is_in_core(), forms) else {
            return false;
        };
        let pointer = pool.form(FormKind::Value, &[pool.of(Head::Pointer, &[pool.type_of_form(cursor)])]);
        let takes_pointer =
            self.function(function).is_some_and(|it| pool.operands(it.params()).get(1) == Some(&pointer));
        if !takes_pointer || pool.form_kind(cursor) != Some(FormKind::Ref) {
            return false;
        }
        // The fix reaches into the body, so until it is applied, each edit of the file reruns the declaration pass.
        let text = &self.file.source(self.db).text()[Origin::Outline(0).range(self.db, self.file, span)];
        let title = "Take the cursor by reference".to_owned();
        let fix = respell::last_parameter_by_reference(text).map(|replacement| Fix { title, range: span, replacement });
        let at = self.pass.output.sites.get(&function).map_or(span, |site| site.name);
        let cursor = self.show(pool.type_of_form(cursor));
        report!(
            self,
            ConversionFailure,
            at,
            "`Next` now takes its cursor by reference; write `ref cursor: {cursor}`"
        )
        .label(declaration, "the interface declares it here")
        .fix = fix;
        true
    }
}
