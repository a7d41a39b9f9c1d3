//! A function's syntax, joined with what the checker knows of it.

use std::cell::OnceCell;

use carbon_builtins::ScalarType;
use carbon_semantics::inspect::{
    Expectation, Meaning, Reference, Role, Symbol, expectations_around, occurrences_in, references_in,
};
use carbon_semantics::pool::{EntityId, Val, View};
use carbon_semantics::{Db, File, Instantiator};
use carbon_syntax::ast::{AstNode, CallExpr, Expr, FunctionDecl, Name, PrefixOp};
use carbon_syntax::{Node, TextRange, TextSize, parse_file};
use rustc_hash::FxHashMap;

use super::aliases::Aliases;
use crate::navigation::defined_at;
use crate::search::{callee, words_in};
use crate::spelling::{is_keyword, spell_type};

pub(crate) struct Code<'a> {
    pub db: &'a dyn Db,
    pub file: File,
    /// All of the file.
    pub text: &'a str,
    pub function: FunctionDecl<'a>,
    /// In source order.
    pub references: Vec<Reference>,
    meanings: OnceCell<FxHashMap<TextRange, Meaning>>,
    expectations: OnceCell<Vec<Expectation>>,
    pub(super) aliases: Aliases,
}

impl<'a> Code<'a> {
    pub(crate) fn new(db: &'a dyn Db, file: File, function: FunctionDecl<'a>) -> Self {
        let mut references = references_in(db, file, function.range());
        references.retain(|reference| function.range().contains_range(reference.range));
        Code {
            db,
            file,
            text: file.source(db).text(),
            function,
            references,
            meanings: OnceCell::new(),
            expectations: OnceCell::new(),
            aliases: Aliases::default(),
        }
    }

    /// Calls `inspect` with the definition of a function, whichever file has it.
    pub(crate) fn of_callee<T>(
        db: &dyn Db,
        entity: EntityId,
        inspect: impl FnOnce(&Code<'_>) -> Option<T>,
    ) -> Option<T> {
        let (name, whole) = defined_at(db, entity)?;
        let tree = parse_file(&name.file.source(db).text()[whole]).starting_at(whole.start());
        let function = tree.node().children().find_map(FunctionDecl::cast)?;
        inspect(&Code::new(db, name.file, function))
    }

    pub(crate) fn references_in(&self, range: TextRange) -> &[Reference] {
        let start = self.references.partition_point(|it| it.range.start() < range.start());
        &self.references[start..self.references.partition_point(|it| it.range.start() < range.end())]
    }

    pub(crate) fn reference(&self, token: TextRange) -> Option<&Reference> {
        self.references_in(token).first()
    }

    /// Where a binding is named, other than in its declaration.
    pub(crate) fn uses(&self, symbol: Symbol) -> impl Iterator<Item = &Reference> + Clone {
        self.references.iter().filter(move |it| it.symbol == symbol && it.role != Role::Declaration)
    }

    pub(crate) fn declaration(&self, symbol: Symbol) -> Option<&Reference> {
        self.references.iter().find(|it| it.symbol == symbol && it.role == Role::Declaration)
    }

    pub(crate) fn meaning(&self, range: TextRange) -> Option<Meaning> {
        let all = || occurrences_in(self.db, self.file, self.function.range()).into_iter();
        self.meanings.get_or_init(|| all().map(|it| (it.range, it.meaning)).collect()).get(&range).copied()
    }

    /// `None` if it has an error.
    pub(crate) fn type_of(&self, expr: Expr<'_>) -> Option<Val> {
        match (self.meaning(expr.range()), expr) {
            (Some(meaning), _) => Some(meaning.ty).filter(|ty| !ty.is_error()),
            (None, Expr::Paren(inner)) => self.type_of(inner.expr()?),
            (None, _) => None,
        }
    }

    /// The type that the expression at `range` is converted to.
    pub(crate) fn expected_type(&self, range: TextRange) -> Option<Val> {
        let inside = self.function.body()?.range().start() + TextSize::of('{');
        let all = self.expectations.get_or_init(|| expectations_around(self.db, self.file, inside));
        all.iter().find(|it| it.expression == range).map(|it| it.ty).filter(|ty| !ty.is_error())
    }

    /// The nodes around `range`, from the innermost to the function. A node with just that range comes first.
    pub(crate) fn ancestors(&self, range: TextRange) -> Vec<Node<'a>> {
        let mut nodes = self.function.node().token_at(range.start()).map_or_else(Vec::new, |found| found.ancestors);
        nodes.retain(|node| node.range().contains_range(range));
        nodes
    }

    /// The function that a call is known to reach, or the interface's or the virtual one that it names.
    pub(crate) fn callee(&self, call: CallExpr<'_>) -> Option<EntityId> {
        callee(self.db, self.reference(callee_name(call)?.range())?)
    }

    pub(crate) fn scalar_type(&self, ty: Val) -> Option<ScalarType> {
        Instantiator::new(self.db, self.file).scalar_type(ty)
    }

    /// Whether a value of the type is a copy. Any other is only a view of the object that it came from.
    pub(crate) fn is_copied(&self, ty: Val) -> bool {
        matches!(self.db.pool().view(ty), View::Pointer { .. }) || self.scalar_type(ty).is_some()
    }

    /// Whether it matters when an object of the type goes out of scope.
    pub(crate) fn has_destructor(&self, ty: Val) -> bool {
        Instantiator::new(self.db, self.file).has_destructor(ty)
    }

    /// Whether a binding in `range` has a destructor.
    pub(crate) fn declares_destructor(&self, range: TextRange) -> bool {
        self.references_in(range).iter().any(|it| it.role == Role::Declaration && self.has_destructor(it.meaning.ty))
    }

    pub(crate) fn spell(&self, ty: Val) -> String {
        spell_type(self.db, self.file, ty)
    }

    /// Whether the function has the word, other than as a member after a `.`.
    pub(crate) fn mentions(&self, word: &str) -> bool {
        words_in(self.text, self.function.range(), word).any(|start| !self.text[..start.into()].ends_with('.'))
    }
}

/// The node and all below it.
pub(crate) fn with_parts(node: Node<'_>) -> impl Iterator<Item = Node<'_>> + Clone {
    std::iter::once(node).chain(node.descendants())
}

/// `stem`, with a number after it if it is taken.
pub(crate) fn fresh_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = std::iter::once(stem.to_owned()).chain((2_u32..).map(|number| format!("{stem}{number}")));
    names.find(|name| !is_keyword(name) && !is_taken(name)).unwrap_or_default()
}

/// The `F` of `F()` or `x.F()`.
pub(crate) fn callee_name(call: CallExpr<'_>) -> Option<Name<'_>> {
    match call.callee()? {
        Expr::Name(name) => Some(name.name()),
        Expr::Member(member) => member.name(),
        _ => None,
    }
}

pub(crate) fn without_parentheses(expr: Expr<'_>) -> Expr<'_> {
    match expr {
        Expr::Paren(inner) => inner.expr().map_or(expr, without_parentheses),
        _ => expr,
    }
}

/// Whether it names an object that is there already, as `x`, `x.y`, `x[0]` and `*p` do.
pub(crate) fn is_place(expr: Expr<'_>) -> bool {
    match without_parentheses(expr) {
        Expr::Name(_) | Expr::Member(_) | Expr::CompoundMember(_) | Expr::Index(_) => true,
        Expr::Prefix(prefix) => prefix.op() == PrefixOp::Deref,
        _ => false,
    }
}

/// A name for what the expression stands for: `area` for `shape.Area()`.
pub(crate) fn name_for(expr: Expr<'_>) -> String {
    let name = match without_parentheses(expr) {
        Expr::Name(name) => Some(name.name()),
        Expr::Member(member) => member.name(),
        Expr::Call(call) => callee_name(call),
        Expr::Prefix(prefix) if prefix.op() == PrefixOp::Ref => {
            return prefix.operand().map(name_for).unwrap_or_default();
        }
        _ => None,
    };
    let mut words = String::new();
    let mut follows_small_letter = false;
    for letter in name.map_or("", Name::text).chars() {
        if letter.is_uppercase() && follows_small_letter {
            words.push('_');
        }
        follows_small_letter = letter.is_lowercase();
        words.push(letter.to_ascii_lowercase());
    }
    if words.is_empty() || is_keyword(&words) { "value".to_owned() } else { words }
}
