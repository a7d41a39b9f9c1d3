//! Habits of C++ and Rust that parse as Carbon. Each gets the compiler's error, in words that give Carbon's way.

use carbon_syntax::ast::{self, AstNode, Expr, NameKind};
use carbon_syntax::{SyntaxKind, foreign_types, parse_body};

use super::Checker;
use super::old_spellings::{is_own_name, may_be_own_name, write};
use crate::base::ir::ExprId;
use crate::base::kinds;
use crate::base::pool::{Head, Name, Val};
use crate::base::span::Span;
use crate::check::recording::facts::LocalKind;
use crate::check::solver::checking::Checking;
use crate::check::solver::reports::Mark;

fn advice_for(name: &str) -> Option<&'static str> {
    Some(match name {
        "this" => "a method names its object `self`, and declares it as its first parameter",
        "void" => "a function without a result has no `->`",
        "null" | "nullptr" | "NULL" => "a pointer is never null; one that may be missing is a `Core.Optional(T*)`",
        "std" => "C++'s library is `Cpp.std`, after an import such as `import Cpp library \"<vector>\";`",
        "printf" | "puts" | "print" | "println" => {
            "write `Core.Print(n)` for an `i32` or `Core.PrintStr(s)` for a string, after `import Core library \"io\";`"
        }
        _ => return None,
    })
}

impl<'a> Checker<'_, 'a> {
    /// What a name that nothing declares stands for in another language.
    pub(super) fn foreign_name(&mut self, name: Name, span: Span) -> Option<ExprId> {
        let written = self.pool.text(name);
        let spelling = foreign_types::number_type(written).or((written == "string").then_some("str"));
        if (spelling.is_none() && advice_for(written).is_none()) || is_own_name(self.db, self.file, name) {
            return None;
        }
        let Some(spelling) = spelling else {
            report!(self, NameNotFound, span, "nothing named `{written}` is in scope")
                .notes
                .extend(advice_for(written).map(str::to_owned));
            return Some(self.builder.error(span));
        };
        let ty = self.silently(|checker| match spelling {
            "str" => checker.builder.solver.core_type(Name::String, None, span),
            _ => checker.sized_type(spelling, span),
        })?;
        let fix = if may_be_own_name(self.db, self.file, name) { None } else { write(span, spelling) };
        report!(self, NameNotFound, span, "`{written}` is written `{spelling}` in Carbon").fix = fix;
        Some(self.builder.constant(ty, span))
    }

    /// Reports the `x` of `let x = 1;`, and gives the type that it was meant to have. `matched` is that of its value.
    #[cold]
    pub(super) fn untyped_binding(&mut self, written: ast::BindingPattern<'a>, matched: Val) -> Val {
        let Some(name) = written.name() else { return Val::ERROR };
        let span = Span::from(name.range());
        // The compiler reads the name as an expression to match against.
        let is_declared = match self.builder.body.function {
            Some(_) => self.silently(|checker| checker.unqualified_name(name, span)).is_some(),
            // A lookup would poison the name that is about to be declared.
            None => self.own_member(self.unit.root, self.name(name)).is_some(),
        };
        let kind = if is_declared { carbon_builtins::kinds::SemanticsTodo } else { kinds::NameNotFound };
        let mut ty = self.silently(|checker| checker.run_time_type(matched, span)).unwrap_or(Val::ERROR);
        if written.is_meant_as_array() {
            ty = self.array_for_tuple(ty, span);
        }
        let spelling = self.spelling_of_type(ty);
        let example = format!("{}: {}", name.token().text(), spelling.as_deref().unwrap_or("Type"));
        let fix = if spelling.is_some() { write(span, &example) } else { None };
        self.report(kind, span, format!("a binding needs its type in Carbon; write `{example}`")).fix = fix;
        ty
    }

    /// Gives the error since `first`, which is about an `auto` that the dialect lacks, the type as its fix.
    #[cold]
    pub(super) fn spell_out_auto(&mut self, matched: Val, span: Span, first: Mark) -> Val {
        let ty = self.silently(|checker| checker.run_time_type(matched, span)).unwrap_or(Val::ERROR);
        let fix = self.spelling_of_type(ty).and_then(|spelling| write(span, &spelling));
        self.reports_mut().since_mut(first).iter_mut().for_each(|report| report.fix.clone_from(&fix));
        Val::ERROR
    }

    /// Reports Rust's `&self`.
    pub(super) fn check_borrowed_self(&mut self, written: ast::BindingPattern<'a>, span: Span) {
        if written.node().first_token().is_some_and(|token| token.kind() == SyntaxKind::Surplus) {
            report!(self, NameNotFound, span, "plain `self` is not copied in Carbon, so it needs no `&`").fix =
                write(span, "self");
        }
    }

    /// The type that C++ and Rust would give a variable for a value of type `ty`.
    fn run_time_type(&mut self, ty: Val, span: Span) -> Val {
        match self.pool.term(ty) {
            _ if ty == Val::INT_LITERAL => self.sized_type("i32", span),
            _ if ty == Val::FLOAT_LITERAL => self.sized_type("f64", span),
            _ if ty == Val::CHAR_LITERAL => self.builder.solver.core_type(Name::Char, None, span),
            (Head::TupleType, elements) => {
                let elements: Vec<_> = elements.iter().map(|&element| self.run_time_type(element, span)).collect();
                self.pool.of(Head::TupleType, &elements)
            }
            _ => ty,
        }
    }

    /// `array(i32, 2)` for `(i32, i32)`.
    fn array_for_tuple(&mut self, tuple: Val, span: Span) -> Val {
        match self.pool.term(tuple) {
            (Head::TupleType, elements @ [first, ..]) if elements.iter().all(|it| it == first) => {
                let length = self.pool.int(elements.len(), Val::INT_LITERAL);
                self.array_type(*first, length, span)
            }
            _ => Val::ERROR,
        }
    }

    /// Adds Carbon's way to the errors since `first`, which are about `not` or `&` before something that takes neither.
    #[cold]
    pub(super) fn explain_prefix(&mut self, op: ast::PrefixOp, operand_type: Val, first: Mark) {
        let class = if let Head::Class(class) = *self.pool.head(operand_type) { Some(class) } else { None };
        let is_integer = matches!(class.and_then(|it| self.pool.core_name(it)), Some(Name::Int | Name::UInt));
        let note = match op {
            ast::PrefixOp::Not if is_integer => "`^x` flips an integer's bits, and `x == 0` tests it",
            ast::PrefixOp::AddressOf if operand_type == Val::TYPE => {
                "a parameter is not copied, so it needs no `&`; a pointer's type is written `Type*`"
            }
            _ => return,
        };
        self.reports_mut().since_mut(first).iter_mut().for_each(|report| _ = report.note(note));
    }

    /// How a type is written here, if the way in which it is shown does name it.
    fn spelling_of_type(&mut self, ty: Val) -> Option<String> {
        if ty.is_error() {
            return None;
        }
        let own_package = format!("{}.", self.pool.text(self.unit.library.package));
        let shown = self.pool.show(ty).replace(&own_package, "");
        let tree = parse_body(&format!("{{{shown};}}"));
        let names_resolve = tree
            .node()
            .descendants()
            .filter_map(ast::NameExpr::cast)
            .all(|name| self.silently(|checker| checker.unqualified_name(name.name(), checker.here())).is_some());
        (tree.errors().is_empty() && names_resolve).then_some(shown)
    }

    /// Reports `Core.Print("text")`, and gives the function that was meant.
    #[inline]
    pub(super) fn meant_callee(&mut self, call: ast::CallExpr<'a>, args: &[ExprId]) -> Option<ExprId> {
        let (Some(Expr::Member(callee)), &[argument]) = (call.callee(), args) else { return None };
        let name = callee.name().filter(|name| name.text() == "Print")?;
        if !matches!(callee.object(), Some(Expr::Name(object)) if object.name().kind() == NameKind::Core) {
            return None;
        }
        let span = Span::from(name.range());
        let string = self.silently(|checker| checker.builder.solver.core_type(Name::String, None, span))?;
        if self.builder.at(argument).ty != string {
            return None;
        }
        let meant = self.silently(|checker| checker.builder.core_value(checker.pool.name("PrintStr"), None, span))?;
        let at = self.builder.at(argument).span;
        report!(self, ConversionFailure, at, "`Core.Print` takes an `i32`; write `Core.PrintStr` for a string")
            .note("it adds no line break")
            .fix = write(span, "PrintStr");
        Some(meant)
    }

    /// Rewords the errors since `first` that are about changing `target`, if that is part of a plain `self`.
    #[cold]
    pub(super) fn blame_plain_self(&mut self, target: Option<Expr<'a>>, first: Mark) {
        let mut root = target;
        while let Some(object) = root.and_then(object_of) {
            root = Some(object);
        }
        let Some(Expr::Name(root)) = root else { return };
        let receiver = self.scopes.nearest(Name::SelfValue).map(|index| &self.scopes.bindings[index]);
        let plain = receiver.filter(|it| it.kind == LocalKind::Let && !it.is_bare_var_self);
        let (Some(declared), NameKind::SelfValue) = (plain.map(|it| it.name_span), root.name().kind()) else { return };
        let start = Span::from(root.range()).start;
        for report in self.reports_mut().since_mut(first) {
            let is_of_change = [kinds::AssignmentToNonAssignable, kinds::ValueForRefParam].contains(&report.kind);
            if is_of_change && report.span.is_some_and(|span| span.start <= start) {
                "plain `self` is a value, which can't be changed; write `ref self`".clone_into(&mut report.message);
                report.label(declared, "declared here");
            }
        }
    }
}

/// The object of which an expression is a part, or whose method it calls.
fn object_of(expr: Expr<'_>) -> Option<Expr<'_>> {
    match expr {
        Expr::Member(member) if !member.is_arrow() => member.object(),
        Expr::Index(index) => index.object(),
        Expr::Paren(paren) => paren.expr(),
        _ => None,
    }
}

/// What a statement such as `self.x = 1;`, `++self.x;` or `self.Reset();` would change.
pub(super) fn changed_by(statement: Option<Expr<'_>>) -> Option<Expr<'_>> {
    match statement? {
        Expr::Binary(assignment) => assignment.lhs(),
        Expr::Prefix(increment) if increment.op() != ast::PrefixOp::Deref => increment.operand(),
        Expr::Call(call) => call.callee(),
        _ => None,
    }
}
