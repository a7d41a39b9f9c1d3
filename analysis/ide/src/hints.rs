//! Inlay hints: values, ranges, implicit conversions and the names of parameters.

use std::collections::HashMap;

use carbon_builtins::{Float, IntType, Real, ScalarType};
use carbon_semantics::inspect::Target;
use carbon_semantics::known::{Conversion, Effort, Occurrence, occurrences_at};
use carbon_semantics::pool::{EntityId, Val, View};
use carbon_semantics::{Db, File};
use carbon_syntax::ast::{AstNode, BinaryOp, CallExpr, Expr, Pattern, PrefixOp};
use carbon_syntax::{Node, TextRange, TextSize};
use rustc_hash::FxHashSet;

use crate::declaration::{bound_name, initialization, parameter_names};
use crate::literal::{exact_number, is_literal};
use crate::tokens::for_trees_in;
use crate::values::Values;

/// Past this, an aggregate's elements are only counted.
const ROOM_FOR_ELEMENTS: usize = 32;
const MAX_LABEL_CHARACTERS: usize = 64;

/// In the order in which hints at one place are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HintKind {
    /// An implicit conversion.
    Conversion,
    /// A value that is known, though the code does not spell it.
    Value,
    /// What an integer can be, where its value is not known but its type allows more.
    Range,
    /// The name of the parameter that an argument is for.
    ParameterName,
}

/// Text that an editor shows within a line of code, though it is not in the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// Where it stands.
    pub offset: TextSize,
    /// What it tells of.
    pub kind: HintKind,
    /// The text to show.
    pub label: String,
}

/// The hints of these kinds that stand in `range`, in source order.
pub fn inlay_hints(db: &dyn Db, file: File, range: TextRange, kinds: &[HintKind]) -> Vec<Hint> {
    if kinds.is_empty() {
        return Vec::new();
    }
    let source = file.source(db);
    let mut wanted = FxHashSet::default();
    for_trees_in(source, range, |tree, to_file| {
        wanted.extend(nodes_touching(tree, to_file, range).flat_map(grounds_for_hints).map(to_file));
    });
    let effort = if kinds.contains(&HintKind::Range) { Effort::Ranges } else { Effort::Values };
    let occurrences = occurrences_at(db, file, &wanted, effort).into_iter().map(|it| (it.range, it)).collect();
    let mut values = Values::new(db, file);
    let mut parameters = HashMap::new();
    let mut hints = Vec::new();
    for_trees_in(source, range, |tree, to_file| {
        let values = &mut values;
        let parameters = &mut parameters;
        let hints = &mut hints;
        let mut hinter = Hinter { db, file, occurrences: &occurrences, to_file, values, parameters, hints };
        nodes_touching(tree, to_file, range).for_each(|it| hinter.visit(it));
    });
    hints.retain(|hint| kinds.contains(&hint.kind) && range.contains_inclusive(hint.offset));
    hints.sort_by_key(|hint| (hint.offset, hint.kind));
    hints
}

/// The names and expressions that a node's hints depend on, which may stand far before them.
fn grounds_for_hints(node: Node<'_>) -> impl Iterator<Item = TextRange> {
    let (own, inner) = match Expr::cast(node) {
        // Only numbers have hints for their conversions.
        None | Some(Expr::Tuple(_) | Expr::StructLiteral(_)) => (None, None),
        Some(expr @ Expr::Paren(paren)) => (Some(expr), paren.expr()),
        Some(expr @ Expr::Call(call)) => (Some(expr), call.callee()),
        expr => (expr, None),
    };
    let initialized = initialization(node).filter(|&(_, initializer)| !is_literal(initializer)).map(initialized_range);
    own.into_iter().chain(inner).map(|expr| expr.range()).chain(initialized)
}

/// The name has the value as converted to the declared type.
fn initialized_range((pattern, initializer): (Pattern<'_>, Expr<'_>)) -> TextRange {
    bound_name(pattern).map_or(initializer.range(), |name| name.range())
}

/// Each comes before its children.
fn nodes_touching<'a>(
    tree: Node<'a>,
    to_file: &dyn Fn(TextRange) -> TextRange,
    range: TextRange,
) -> impl Iterator<Item = Node<'a>> {
    let mut pending = vec![tree];
    std::iter::from_fn(move || {
        let node = pending.pop()?;
        pending.extend(node.children().rev().filter(|child| to_file(child.range()).intersect(range).is_some()));
        Some(node)
    })
}

/// Works on one tree. The ranges that its methods take are that tree's.
struct Hinter<'a, 'db> {
    db: &'db dyn Db,
    file: File,
    occurrences: &'a HashMap<TextRange, Occurrence>,
    to_file: &'a dyn Fn(TextRange) -> TextRange,
    values: &'a mut Values<'db>,
    parameters: &'a mut HashMap<EntityId, Vec<Option<String>>>,
    hints: &'a mut Vec<Hint>,
}

impl<'a> Hinter<'a, '_> {
    fn visit(&mut self, node: Node<'_>) {
        if let Some((pattern, initializer)) = initialization(node).filter(|it| !is_literal(it.1)) {
            let label = self.value_label(pattern, initializer);
            self.add_after(initializer, HintKind::Value, label);
            let label = self.range_label(pattern, initializer);
            self.add_after(initializer, HintKind::Range, label);
        }
        let Some(expr) = Expr::cast(node) else { return };
        let label = self.conversion_label(expr);
        self.add_after(expr, HintKind::Conversion, label);
        if let Expr::Call(call) = expr {
            self.name_arguments(call);
        }
    }

    fn occurrence(&self, range: TextRange) -> Option<&'a Occurrence> {
        self.occurrences.get(&(self.to_file)(range))
    }

    fn add_after(&mut self, expr: Expr<'_>, kind: HintKind, label: Option<String>) {
        let offset = (self.to_file)(expr.range()).end();
        self.hints.extend(label.map(|label| Hint { offset, kind, label: shortened(label) }));
    }

    fn value_label(&mut self, pattern: Pattern<'_>, initializer: Expr<'_>) -> Option<String> {
        let range = initialized_range((pattern, initializer));
        let value = self.occurrence(range)?.meaning.value.filter(|it| it.is_concrete() && !it.is_error())?;
        let shown = self.values.show(value, ROOM_FOR_ELEMENTS);
        let spelling = match initializer {
            Expr::Binary(it) if it.op() == BinaryOp::As => it.lhs()?,
            _ => initializer,
        };
        let spelling = &self.file.source(self.db).text()[(self.to_file)(spelling.range())];
        (spelling != shown && spelling.replace('_', "") != shown).then(|| format!("= {shown}"))
    }

    fn range_label(&self, pattern: Pattern<'_>, initializer: Expr<'_>) -> Option<String> {
        Some(format!("in {}", self.occurrence(initialized_range((pattern, initializer)))?.integers?.bounds))
    }

    fn conversion_label(&mut self, expr: Expr<'_>) -> Option<String> {
        let pool = self.db.pool();
        let Occurrence { meaning, conversion, .. } = self.occurrence(expr.range())?;
        let &Conversion { ty, value, .. } = conversion.as_ref()?;
        // Parentheses and what they hold are one expression, which gets one hint.
        if let Expr::Paren(paren) = expr
            && self.occurrence(paren.expr()?.range()).is_some_and(|inner| inner.conversion.is_some())
        {
            return None;
        }
        let from = self.values.types.scalar_type(meaning.ty)?;
        let to = self.values.types.scalar_type(ty)?;
        if is_sized(from) && is_sized(to) {
            return (from != to).then(|| format!("as {}", pool.show(ty)));
        }
        let stored = self.rounded(meaning.value?, value?)?;
        Some(format!("as {} ≈ {stored}", pool.show(ty)))
    }

    /// What a literal became, if that is not its exact value.
    fn rounded(&self, literal: Val, converted: Val) -> Option<Real> {
        let pool = self.db.pool();
        let (View::Float(float), Some(literal)) = (pool.view(converted), exact_number(pool, literal)) else {
            return None;
        };
        literal.to_float(float.format).inexact.then(|| telling_digits(*float, &literal))?
    }

    fn name_arguments(&mut self, call: CallExpr<'_>) -> Option<()> {
        let db = self.db;
        let pool = self.db.pool();
        let callee = self.occurrence(call.callee()?.range())?.meaning;
        let function = match (callee.value.map(|value| pool.view(value)), callee.target) {
            (Some(View::Function { entity: function, .. }), _) | (_, Target::Entity(function)) => function,
            _ => return None,
        };
        let names =
            self.parameters.entry(function).or_insert_with(|| parameter_names(db, function).unwrap_or_default());
        let has_self = names.first().is_some_and(|first| first.as_deref() == Some("self"));
        let is_self_bound = has_self && call.args().count() < names.len();
        for (argument, name) in call.args().zip(&names[usize::from(is_self_bound)..]) {
            let is_news = |name: &&str| *name != "_" && !says_name(argument, name);
            let Some(name) = name.as_deref().filter(is_news) else { continue };
            let offset = (self.to_file)(argument.range()).start();
            self.hints.push(Hint { offset, kind: HintKind::ParameterName, label: shortened(format!("{name}:")) });
        }
        Some(())
    }
}

fn is_sized(ty: ScalarType) -> bool {
    matches!(ty, ScalarType::Int(IntType::Sized { .. }) | ScalarType::Float(_))
}

/// The float to as many digits as identify it, or to more if those only repeat the literal.
fn telling_digits(float: Float, literal: &Real) -> Option<Real> {
    let identifying = (f64::from(float.format.precision()) * std::f64::consts::LOG10_2).ceil() as usize + 1;
    let spelling = literal.to_string();
    (identifying..MAX_LABEL_CHARACTERS)
        .map_while(|digits| float.to_digits(digits))
        .find(|it| it.to_string() != spelling)
}

/// Whether the argument is named like the parameter, as `width`, `box.width`, `&max_width` and `Width()` are.
fn says_name(argument: Expr<'_>, parameter: &str) -> bool {
    let name = match argument {
        Expr::Name(it) => Some(it.name()),
        Expr::Member(it) => it.name(),
        Expr::Call(it) => return it.callee().is_some_and(|callee| says_name(callee, parameter)),
        Expr::Prefix(it) if matches!(it.op(), PrefixOp::AddressOf | PrefixOp::Deref | PrefixOp::Ref) => {
            return it.operand().is_some_and(|operand| says_name(operand, parameter));
        }
        Expr::Error(_) => return true,
        _ => None,
    };
    name.is_some_and(|name| {
        let name = name.text().to_lowercase();
        let parameter = parameter.to_lowercase();
        name.replace('_', "") == parameter.replace('_', "") || format!("_{name}_").contains(&format!("_{parameter}_"))
    })
}

fn shortened(label: String) -> String {
    match label.char_indices().nth(MAX_LABEL_CHARACTERS) {
        Some((end, _)) => format!("{}…", &label[..end]),
        None => label,
    }
}
