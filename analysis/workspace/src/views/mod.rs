//! Code generation as the command line and the editor both use it: from [`Options`] through a [`Plan`] and
//! [`Llvm`](crate::host::Llvm) to [`Code`]. `docs/guide/code-views.md` describes it.

mod code;
mod extensions;
mod failure;
mod hints;
mod options;
mod plan;

pub use self::code::{Code, Row, Size, hexadecimal, quoted_line};
pub use self::failure::{Failure, Reason};
pub use self::hints::{Hint, HintKind};
pub use self::options::{Options, Setup, Syntax, View, target_choices};
pub use self::plan::{
    Plan, Subject, Work, entry_point, executable, file_name, files_with_code, require_no_errors, roots_of,
};
