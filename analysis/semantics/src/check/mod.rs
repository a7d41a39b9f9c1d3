//! The checker. One type serves the declaration pass, the bodies and instantiation; they differ in their [`View`].
//!
//! Each file here adds the methods for one topic.

/// Reports a diagnostic, and gives the report for adding labels and notes.
macro_rules! report {
    ($checker:expr, $kind:ident, $span:expr, $($message:tt)+) => {{
        let (span, message) = ($crate::base::span::Span::from($span), format!($($message)+));
        $checker.report($crate::base::kinds::$kind, span, message)
    }};
}

mod aggregate;
mod array;
mod auto;
mod bit_cast;
mod body;
mod builder;
mod builtin;
mod call;
mod chain;
mod complete;
mod convert;
mod cpp;
mod decl;
mod declarations;
mod deduce;
mod defaults;
mod destruction;
mod doubt;
mod env;
mod eval_fn;
mod expr;
mod facet;
mod features;
mod impl_lookup;
mod instantiate;
mod literal;
mod locations;
mod lookup;
mod matching;
mod member;
mod memo;
mod obligations;
mod observe;
mod old_spellings;
mod operator;
mod order;
mod pattern;
mod queries;
mod recording;
mod reporting;
mod returns;
mod scope;
mod stmt;
mod struct_pattern;
mod subobjects;
mod subst;
mod supplied;
mod template;
mod where_expr;

use std::cell::RefCell;

use carbon_syntax::Dialect;

pub(crate) use self::body::{BodyContext, CheckedBody, deferred_body, lone_expression};
use self::builder::BodyBuilder;
use self::decl::Pass;
pub(crate) use self::declarations::FunctionBody;
use self::facet::FacetType;
pub use self::instantiate::{Callee, FunctionCode, Instantiator};
pub use self::locations::{Location, location, location_in};
use self::memo::Memo;
pub(crate) use self::memo::SharedMemo;
pub(crate) use self::obligations::Obligations;
pub use self::queries::functions;
pub(crate) use self::queries::{BodyInput, body_input, checked_body, file_declarations, kept_body, shared_memo};
pub use self::recording::facts::{
    Candidate, CandidateSource, Candidates, Expectation, Item, LocalKind, Meaning, Node, Occurrence, Role, Symbol,
    Target,
};
pub(crate) use self::recording::{NameRecord, Recorder, Referent};
use self::scope::Scopes;
use crate::base::db::{Db, File};
use crate::base::libraries::{Unit, unit};
use crate::base::pool::{EntityId, Pool, Val};
use crate::base::report::Report;
use crate::base::span::Span;
use crate::check::declarations::{Declarations, Moment};

/// How the checker sees the declarations of its own file.
#[derive(Clone, Copy)]
enum View<'a> {
    /// It is making them.
    Building,
    Closed(&'a Declarations, Moment),
    /// Through small queries, as the body of this function sees them, or else as the end of the file does.
    Open(Option<EntityId>),
}

pub(crate) struct Checker<'a> {
    pub(crate) db: &'a dyn Db,
    pub(crate) pool: &'a Pool,
    pub(crate) file: File,
    pub(crate) unit: Unit,
    dialect: Dialect,
    view: View<'a>,
    /// A file whose declaration pass is under way and has asked for this check, with what it has declared so far.
    guest: Option<(File, &'a Declarations)>,
    /// Empty outside the declaration pass.
    pass: Pass<'a>,

    scopes: Scopes,
    body: BodyBuilder,
    /// The facet types under construction, innermost last. They say what is known of `.Self`.
    wheres: Vec<FacetType>,
    /// The impls whose definitions enclose the code. Inside, they count as final.
    enclosing_impls: Vec<EntityId>,

    shared_memo: Option<&'a RefCell<Memo>>,
    local_memo: Memo,
    /// Counts the events after which a result must not be remembered.
    taint: u32,
    /// The impl lookups and the accesses of associated constants that are under way.
    lookups: Vec<(Val, Val)>,
    accesses: Vec<Val>,
    /// A lookup that is under way has failed where a declaration that can't be checked might have applied.
    has_doubt: bool,
    depth: u32,
    /// The greatest `depth` since the innermost remembered computation began.
    deepest: u32,
    /// How many levels the outermost recursion has entered so far.
    work: u32,
    /// A limit was hit, so whatever is under way gives up.
    is_unwinding: bool,
    /// How many `eval` calls are running, and the steps that the outermost has taken.
    eval_depth: u32,
    eval_steps: u32,

    reports: Vec<Report>,
    /// Where to report a fault that has no syntax of its own, as in a substitution.
    here: Span,
    pub(crate) recorder: Option<&'a mut Recorder>,
}

impl<'a> Checker<'a> {
    fn new(db: &'a dyn Db, file: File, view: View<'a>) -> Self {
        let (unit, program) = (unit(db, file), file.program(db));
        Checker {
            db,
            pool: db.pool(),
            file,
            unit,
            dialect: program.options(db).dialect,
            view,
            guest: None,
            pass: Pass::default(),
            scopes: Scopes::default(),
            body: BodyBuilder::default(),
            wheres: Vec::new(),
            enclosing_impls: Vec::new(),
            shared_memo: unit.prelude.map(|_| shared_memo(db, program).for_this_thread()),
            local_memo: Memo::default(),
            taint: 0,
            lookups: Vec::new(),
            accesses: Vec::new(),
            has_doubt: false,
            depth: 0,
            deepest: 0,
            work: 0,
            is_unwinding: false,
            eval_depth: 0,
            eval_steps: 0,
            reports: Vec::new(),
            here: Span::default(),
            recorder: None,
        }
    }

    pub(crate) fn for_declarations(db: &'a dyn Db, file: File) -> Self {
        Checker::new(db, file, View::Building)
    }

    /// A checker that sees the whole file, for what comes after checking: specifics, layout and lowering.
    pub(crate) fn after_file(db: &'a dyn Db, file: File) -> Self {
        Checker::seeing(db, file, None)
    }

    fn with_guest(db: &'a dyn Db, file: File, guest: Option<(File, &'a Declarations)>) -> Self {
        let checker = match guest {
            Some((guest, declarations)) if guest == file => {
                Checker::new(db, file, View::Closed(declarations, Moment::END))
            }
            _ => Checker::after_file(db, file),
        };
        Checker { guest, ..checker }
    }

    /// All that another file declares.
    fn declarations_of(&self, file: File) -> &'a Declarations {
        self.guest.filter(|guest| guest.0 == file).map_or_else(|| file_declarations(self.db, file), |guest| guest.1)
    }

    fn seeing(db: &'a dyn Db, file: File, viewpoint: Option<EntityId>) -> Self {
        let view = if file.is_open(db) {
            View::Open(viewpoint)
        } else {
            let declarations = file_declarations(db, file);
            View::Closed(declarations, declarations.moment_of(viewpoint))
        };
        Checker::new(db, file, view)
    }

    pub(crate) fn into_reports(self) -> Vec<Report> {
        self.reports
    }

    pub(crate) fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.reports)
    }

    fn show(&self, val: Val) -> String {
        self.pool.show(val)
    }
}
