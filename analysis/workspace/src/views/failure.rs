//! Why there is no code.

use carbon_lir::WorkerError;
use carbon_lower::LowerError;
use carbon_semantics::{Diagnostic, File};
use serde::Serialize;

/// What is to blame for a [`Failure`], which tells a plugin what to offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Reason {
    /// There is no function at the position.
    NoFunction,
    /// The code has errors.
    Source,
    /// A generic function's arguments are missing or wrong.
    Specific,
    /// The target, CPU, features or the like are invalid.
    Options,
    /// LLVM or another program is missing or has failed.
    Tool,
}

/// Why there is no code.
#[derive(Debug)]
pub struct Failure {
    /// What is to blame.
    pub reason: Reason,
    /// For the user.
    pub message: String,
    /// The errors in the source that are to blame.
    pub errors: Vec<(File, Diagnostic)>,
}

impl Failure {
    /// One that points to no error in the source.
    pub fn new(reason: Reason, message: impl ToString) -> Failure {
        Failure { reason, message: message.to_string(), errors: Vec::new() }
    }

    /// `subject` is what the code was for, such as "`Run`".
    pub fn of_lowering(subject: &str, error: &LowerError) -> Failure {
        let message = format!("cannot generate code for {subject}: {error}");
        Failure { reason: Reason::Source, message, errors: error.diagnostic().into_iter().collect() }
    }

    /// For an error of [`Llvm`](crate::host::Llvm). `subject` is as for [`Failure::of_lowering`].
    pub fn of_worker(subject: &str, error: anyhow::Error) -> Failure {
        match error.downcast_ref() {
            Some(WorkerError::Machine(message)) => Failure::new(Reason::Options, message),
            Some(WorkerError::Unsupported(problem)) => {
                Failure::new(Reason::Source, format!("cannot generate code for {subject}: {problem}"))
            }
            _ => Failure::new(Reason::Tool, format!("cannot generate code for {subject}: {error:#}")),
        }
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}
