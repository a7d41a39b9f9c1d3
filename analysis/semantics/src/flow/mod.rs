//! Values: what can be proved about the numbers in a body, and the warnings that follow.
//!
//! The [`survey`] bounds every integer of a body in one cheap pass. The [`machine`] runs code: to compute a value, or to
//! confirm a [`witness`] for something that the survey has doubts about. Both compute with one [`domain`].
//! `docs/guide/values.md` says what users get from them.

mod domain;
mod exact;
mod faults;
mod lossy;
mod machine;
mod observe;
mod resolver;
mod shape;
mod survey;
mod verdict;
mod warnings;
mod witness;
mod wording;
mod written;

use carbon_diagnostics::depth_limit;

pub use self::domain::{Bounds, Integers, KnownBits};
pub use self::exact::Precision;
use self::machine::compile::{Watch, compile, parameter_count};
pub(crate) use self::machine::initializer_positions;
pub use self::machine::program::{Console, Halt, interpret};
use self::machine::{Machine, Outcome};
pub(crate) use self::observe::Observed;
pub use self::observe::Overflow;
use self::resolver::Resolver;
pub(crate) use self::survey::{Follow, Seen};
pub use self::verdict::prepare_body;
pub(crate) use self::verdict::{check_body, obligations_in, value_warnings, verdict};
pub(crate) use self::written::unwrapped;
use crate::base::db::{Db, File};
use crate::base::ir::{Body, ExprId, LocalId, Stmt};
use crate::base::pool::{EntityId, Val};
use crate::base::span::{Origin, Span};
use crate::check::body_input;

/// How much work a run may do. A step is a statement, a call or an operation on numbers.
#[derive(Clone, Copy)]
pub struct Budget {
    /// The steps for one call or one loop of the body.
    pub attempt: u64,
    /// The same inside an expression whose value is wanted.
    pub focus: u64,
    /// After this many steps, no more calls are followed or loops unrolled.
    pub total: u64,
    /// How deeply calls may nest.
    pub depth: u32,
    /// How many numbers may be in memory.
    pub cells: usize,
    /// Whether the exact value of each float is worked out beside it.
    pub follows_precision: bool,
}

impl Budget {
    /// For warnings, which every keystroke waits for.
    pub const TYPING: Budget =
        Budget { attempt: 6_000, focus: 6_000, total: 60_000, depth: 64, cells: 1 << 14, follows_precision: false };
    /// For the inlay hints of one function.
    pub const HINTS: Budget = Budget {
        attempt: 200_000,
        focus: 200_000,
        total: 600_000,
        depth: depth_limit(1_000, 200),
        cells: 1 << 18,
        ..Budget::TYPING
    };
    /// For one expression under the cursor.
    pub const HOVER: Budget = Budget {
        focus: 20_000_000,
        depth: depth_limit(10_000, 200),
        cells: 1 << 23,
        follows_precision: true,
        ..Budget::HINTS
    };
    /// For an evaluation that the user has asked for.
    pub const COMMAND: Budget =
        Budget { focus: 1_000_000_000, cells: 1 << 25, follows_precision: false, ..Budget::HOVER };
}

/// Why a value is not known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop {
    /// A clause, such as "it branches on a value that is not known".
    pub reason: String,
    /// The calls that were under way, the outermost first.
    pub chain: Vec<EntityId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Item {
    Expr(ExprId),
    Local(LocalId),
}

/// What a body is the code of.
#[derive(Clone, Copy)]
pub(crate) enum Owner<'a> {
    Function(EntityId),
    /// The globals of a file.
    Initializers,
    /// This text, which is in no file.
    Expression(&'a str),
}

impl Owner<'_> {
    /// A function, or with none, a file's initializers.
    pub(crate) fn of(function: Option<EntityId>) -> Self {
        function.map_or(Owner::Initializers, Owner::Function)
    }
}

/// The body that a survey or a run is about.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub file: File,
    pub body: &'a Body,
    /// With none, a generic body stays generic.
    pub args: &'a [Val],
    pub owner: Owner<'a>,
}

impl Subject<'_> {
    /// `None` if the code nests too deeply.
    fn run(
        self,
        resolver: &mut Resolver<'_>,
        statements: &[Stmt],
        watch: &Watch,
        budget: Budget,
        prepare: impl FnOnce(&mut Machine<'_, '_>),
    ) -> Option<Outcome> {
        let code = compile(resolver, self.body, statements, parameter_count(self.body), self.args, watch)?;
        let mut machine = Machine::new(resolver, budget);
        if let Owner::Initializers = self.owner {
            machine.initialize_globals_of(self.file);
        }
        prepare(&mut machine);
        Some(machine.run_subject(&code))
    }

    /// The source of a part of the body, for a message or an edit.
    fn text(self, db: &dyn Db, span: Span) -> String {
        let part =
            |text: &str| text.get(span.start.max(0) as usize..span.end.max(0) as usize).unwrap_or_default().to_owned();
        match self.owner {
            Owner::Expression(text) => part(text),
            Owner::Function(function) if let Some(input) = body_input(db, self.file, function) => {
                input.text.as_deref().map(part).unwrap_or_default()
            }
            _ => {
                let range: std::ops::Range<usize> = Origin::Outline(0).range(db, self.file, span).into();
                self.file.source(db).text().get(range).unwrap_or_default().to_owned()
            }
        }
    }
}
