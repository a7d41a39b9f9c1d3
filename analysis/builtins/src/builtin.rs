//! One entry of the registry, and the macro that declares entries.

use crate::evaluation::Evaluation;
use crate::lowering::Lowering;
use crate::signature::Signature;

/// All that is known of one builtin, such as the one that `fn Add(a: i32, b: i32) -> i32 = "int.sadd";` declares.
#[derive(Debug)]
pub struct Builtin {
    /// The string that a declaration names it by.
    pub name: &'static str,
    /// The declaration's doc comment, a line each.
    pub doc_lines: &'static [&'static str],
    /// The declarations that may name it.
    pub signature: Signature,
    /// Whether it works at compile time, at run time or both.
    pub when: When,
    /// How much of it the 2026-06 dialect lacks.
    pub novelty: Novelty,
    /// Whether a call on symbolic operands is a symbolic constant. Otherwise it is a run-time value, with no
    /// diagnostic.
    pub stays_symbolic: bool,
    /// A use that the reference shows, and the tests run.
    pub example: Example,
    /// How a call with constant operands gets its value.
    pub evaluation: Evaluation,
    /// For an update in place, the name of the builtin whose result it stores.
    pub(crate) stores: Option<&'static str>,
    /// The code of a call at run time.
    pub lowering: Lowering,
}

/// When a call can be carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    /// Only on constants: a run-time operand is an error.
    CompileTime,
    /// Either time, but only at compile time if an argument or the result has a literal type.
    EitherIfSized,
    /// At compile time if the operands are constants, and otherwise at run time.
    Either,
    /// Never at compile time, like printing.
    RunTime,
}

/// What only the nightly dialect has of a builtin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Novelty {
    /// Both dialects have all of it.
    Nothing,
    /// Its signatures with literal types.
    Literals,
    /// The builtin itself.
    Everything,
}

/// A use of a builtin.
#[derive(Debug)]
pub struct Example {
    /// A function declaration, up to its `=`.
    pub declaration: &'static str,
    /// A constant expression that calls the function, and its printed value.
    pub evaluation: Option<(&'static str, &'static str)>,
}

impl Builtin {
    /// Whether a call that has a run-time operand is an error.
    ///
    /// `has_literal_type` says whether any argument or the result has one; see [`crate::is_literal_type`].
    pub fn is_compile_time_only(&self, has_literal_type: bool) -> bool {
        self.when == When::CompileTime || (self.when == When::EitherIfSized && has_literal_type)
    }

    /// Whether it is arithmetic that reads its operands as signed, and so can overflow. The unsigned kind wraps.
    pub fn is_signed_arithmetic(&self) -> bool {
        self.name.starts_with("int.s")
    }

    /// The explanation for users, as Markdown.
    pub fn documentation(&self) -> String {
        let lines: Vec<_> = self.doc_lines.iter().map(|line| line.strip_prefix(' ').unwrap_or(line)).collect();
        let novelty = match self.novelty {
            Novelty::Nothing => "",
            Novelty::Literals => " Only the nightly dialect has it for literals.",
            Novelty::Everything => " Only the nightly dialect has it.",
        };
        lines.join("\n") + novelty
    }

    /// The example as a Carbon file, with its evaluation in an `// eval:` comment as in the test files.
    pub fn example_file(&self) -> String {
        let declaration = format!("{} = \"{}\";\n", self.example.declaration, self.name);
        match self.example.evaluation {
            Some((call, value)) => format!("{declaration}// eval: {call} => {value}\n"),
            None => declaration,
        }
    }
}

/// Declares `BUILTINS`, a family of entries. `docs/contributing/adding-a-builtin.md` explains each field.
///
/// The names of `When`'s and `Lowering`'s variants, and of the type patterns, need no import.
macro_rules! builtins {
    ($(
        $(#[doc = $doc:literal])+
        $name:literal $parameters:tt $(-> $result:ident)? {
            when: $when:ident,
            $(symbolic: $symbolic:literal,)?
            $(nightly: $novelty:ident,)?
            example: $declaration:literal $(, $call:literal => $value:literal)?,
            $(eval: $eval:expr,)?
            $(operation: $operation:expr,)?
            $(stores: $stores:literal,)?
            lower: $lowering:ident $(($lowering_argument:expr))?,
        }
    )*) => {
        pub(super) const BUILTINS: &[$crate::Builtin] = &[$($crate::Builtin {
            name: $name,
            doc_lines: &[$($doc),+],
            signature: $crate::Signature {
                parameters: builtins!(@parameters $parameters),
                result: [$($crate::signature::patterns::$result,)? $crate::signature::patterns::UNIT][0],
            },
            when: $crate::When::$when,
            novelty: [$($crate::Novelty::$novelty,)? $crate::Novelty::Nothing][0],
            stays_symbolic: [$($symbolic,)? false][0],
            example: $crate::Example { declaration: $declaration, evaluation: [$(Some(($call, $value)),)? None][0] },
            evaluation: [
                $($crate::Evaluation::Scalar($crate::ScalarFunction($eval)),)?
                $($crate::Evaluation::Operation($operation),)?
                $crate::Evaluation::Never,
            ][0],
            stores: [$(Some($stores),)? None][0],
            lowering: $crate::Lowering::$lowering $(($lowering_argument))?,
        }),*];
    };
    (@parameters (..)) => { None };
    (@parameters ($($($word:ident)+: $pattern:ident),*)) => { Some(&[$(builtins!(@parameter $($word)+: $pattern)),*]) };
    (@parameter ref $name:ident: $pattern:ident) => { builtins!(@parameter Ref $name: $pattern) };
    (@parameter $name:ident: $pattern:ident) => { builtins!(@parameter Value $name: $pattern) };
    (@parameter $mode:ident $name:ident: $pattern:ident) => {
        $crate::Parameter {
            name: stringify!($name),
            mode: $crate::Mode::$mode,
            ty: $crate::signature::patterns::$pattern,
        }
    };
}

pub(crate) use builtins;
