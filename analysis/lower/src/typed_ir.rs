//! The checker's typed IR as an indented tree, for reading.

use carbon_lir::{Line, Listing, Target};
use carbon_semantics::ir::{Category, ExprId, ExprKind, LocalId, Objects, Stmt};
use carbon_semantics::pool::Val;
use carbon_semantics::{Callee, Db, File, FileRange, FunctionCode, location_in};
use rustc_hash::FxHashSet;

use crate::lowerer::{Lowerer, Purpose};
use crate::sources::SourceMap;
use crate::specific::viewpoint;
use crate::{LowerError, Result, walk};

const COMMENT_COLUMN: usize = 48;
/// Deeper nodes are indented no further, or a long chain of operators would take quadratic space.
const MAX_INDENTATION: usize = 40;
/// For the same reason, no more objects are listed at a jump.
const MAX_DESTRUCTIONS: u32 = 32;

struct Printer<'a, 'db> {
    lowerer: Lowerer<'db>,
    code: &'a FunctionCode,
    args: &'db [Val],
    lines: Vec<Line>,
    shared: FxHashSet<ExprId>,
}

/// `function` is a `Function` term. Without arguments, a generic function is shown as it was checked.
pub fn typed_ir(db: &dyn Db, file: File, function: Val) -> Result<(Listing, SourceMap)> {
    let mut lowerer = Lowerer::new(db, file, &Target::default(), Purpose::View);
    lowerer.look_from(viewpoint(db, file, function));
    let entity = lowerer.entity_of(function)?;
    let code = lowerer.instantiator.specific_code(function).filter(|code| code.body().has_code());
    let code = &code.ok_or_else(|| LowerError::new("it has errors").within(&lowerer.quoted(entity)))?;
    let header = format!("fn {}", lowerer.display_name(function));
    let args = db.pool().args(function);
    let mut printer = Printer { lowerer, code, args, lines: Vec::new(), shared: FxHashSet::default() };
    printer.line(0, header, location_in(db, file, entity).map(|location| FileRange { file, range: location.name }));
    printer.statements(1, &code.body().statements);
    Ok((Listing::from(printer.lines), printer.lowerer.sources.finish()))
}

impl Printer<'_, '_> {
    fn line(&mut self, depth: usize, text: String, place: Option<FileRange>) {
        let positions = place.map(|place| self.lowerer.sources.position(self.lowerer.db, place)).into_iter().collect();
        self.lines.push(Line { text: "  ".repeat(depth.min(MAX_INDENTATION)) + &text, positions, ..Line::default() });
    }

    fn place(&self, id: ExprId) -> FileRange {
        FileRange { file: self.code.file, range: self.code.range(self.lowerer.db, self.code.body()[id].span) }
    }

    fn specific(&mut self, val: Val) -> Val {
        if self.args.is_empty() { val } else { self.lowerer.instantiator.substitute(val, self.args) }
    }

    fn show(&mut self, val: Val) -> String {
        self.lowerer.pool.show(self.specific(val))
    }

    fn local_name(&self, local: LocalId) -> String {
        match self.lowerer.pool.text(self.code.body().locals[local.index()].name) {
            "" => format!("#{}", local.index()),
            name => name.to_owned(),
        }
    }

    fn statements(&mut self, depth: usize, statements: &[Stmt]) {
        let pool = self.lowerer.pool;
        for statement in statements {
            let text = match *statement {
                Stmt::Discard(_) => "discard".to_owned(),
                Stmt::Bind { local, .. } => format!("bind {}", self.local_name(local)),
                Stmt::InitGlobal { global, .. } => format!("initialize {}", pool.show_entity(global)),
                Stmt::Reserve(local) => format!("reserve {}", self.local_name(local)),
                Stmt::Destroy(_) => "destroy".to_owned(),
                Stmt::DestroyAll(objects) => {
                    self.destructions(depth, objects);
                    continue;
                }
                Stmt::Assign { .. } => "assign".to_owned(),
                Stmt::If { .. } => "if".to_owned(),
                Stmt::Loop { .. } => "while".to_owned(),
                Stmt::Break(_) => "break".to_owned(),
                Stmt::Continue(_) => "continue".to_owned(),
                Stmt::Return(..) => "return".to_owned(),
                Stmt::ReturnVar(_) => "return var".to_owned(),
            };
            let (expressions, blocks) = walk::parts(statement);
            let place = expressions.first().map(|&id| self.place(id));
            self.line(depth, text, place);
            expressions.into_iter().for_each(|id| self.expression(depth + 1, id));
            for (name, block) in blocks.into_iter().filter(|(_, block)| !block.is_empty()) {
                self.line(depth, name.to_owned(), place);
                self.statements(depth + 1, block);
            }
        }
    }

    fn destructions(&mut self, depth: usize, objects: Objects) {
        let shown = Objects { count: objects.count.min(MAX_DESTRUCTIONS), ..objects };
        self.code.body().destructions(shown).for_each(|(_, statements)| self.statements(depth, statements));
        if shown != objects {
            self.line(depth, format!("destroy {} more", objects.count - shown.count), None);
        }
    }

    fn expression(&mut self, depth: usize, id: ExprId) {
        let expr = self.code.body()[id];
        let (text, has_operands) = match (expr.kind, expr.constant) {
            (ExprKind::Global(_), _) | (_, None) if self.shared.contains(&id) => ("once, as above".to_owned(), false),
            (ExprKind::Global(_), _) | (_, None) => (self.describe(id), true),
            (_, Some(value)) => (format!("constant {}", self.show(value)), false),
        };
        let category = match expr.category {
            Category::Value => "value",
            Category::DurableRef => "reference",
            Category::EphemeralRef => "temporary",
            Category::Init => "initializer",
            Category::Mixed => "literal",
            Category::Dependent => "dependent",
        };
        let width = COMMENT_COLUMN.saturating_sub(2 * depth);
        let text = format!("{text:width$} // {} {category}", self.show(expr.ty));
        self.line(depth, text, Some(self.place(id)));
        if has_operands {
            self.code.body().operands(id).into_iter().for_each(|operand| self.expression(depth + 1, operand));
        }
    }

    fn describe(&mut self, id: ExprId) -> String {
        let pool = self.lowerer.pool;
        let body = self.code.body();
        let word = match body[id].kind {
            ExprKind::Local(local) => return format!("local {}", self.local_name(local)),
            ExprKind::StorageAt { place, .. } => return format!("storage at {}", self.local_name(place)),
            ExprKind::Global(global) => return format!("global {}", pool.show_entity(global)),
            ExprKind::Parameter(index) => return format!("parameter {index}"),
            ExprKind::Placed { index, .. } => return format!("as element {index}"),
            ExprKind::Element { index, .. } => return format!("element {index}"),
            ExprKind::Call { function, .. } => return self.call(function),
            ExprKind::Error => "error",
            ExprKind::Constant => "constant",
            ExprKind::Literal(_) => "literal",
            ExprKind::BoundMethod { .. } => "bound method",
            ExprKind::RefTag(_) => "ref",
            ExprKind::Aggregate(_) => "aggregate",
            ExprKind::Index { .. } => "index",
            ExprKind::Deref(_) => "dereference",
            ExprKind::AddressOf(_) => "address of",
            ExprKind::Load(_) => "load",
            ExprKind::Storage(_) => "storage",
            ExprKind::ResultStorage(_) => "result storage",
            ExprKind::ValueOfInit(_) => "value of",
            ExprKind::InitFromValue(_) => "initialize with",
            ExprKind::Retype(_) => "retype",
            ExprKind::Once(_) => {
                self.shared.insert(id);
                "once"
            }
            ExprKind::Effects(_) => "evaluate ahead",
            ExprKind::Sequence { .. } => "sequence",
            ExprKind::Not(_) => "not",
            ExprKind::If { .. } => "choose",
        };
        word.to_owned()
    }

    fn call(&mut self, function: Val) -> String {
        let function = self.specific(function);
        match function.is_concrete().then(|| self.lowerer.instantiator.callee(function)).flatten() {
            Some(Callee::Builtin(builtin, _)) => format!("builtin {}", builtin.get().name),
            Some(Callee::Function(function)) => format!("call {}", self.lowerer.display_name(function)),
            Some(Callee::Supplied) | None => format!("call {}", self.lowerer.display_name(function)),
        }
    }
}
