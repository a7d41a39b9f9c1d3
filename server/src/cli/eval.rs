//! `eval`: the value and type of an expression.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use carbon_diagnostics::Severity;
use carbon_ide::{Evaluated, evaluated};
use carbon_semantics::known::{Budget, Evaluation, evaluate};
use carbon_syntax::lex_errors;
use carbon_workspace::settings::Settings;

use super::inputs::{Inputs, ProgramFlags};
use super::report::{self, Listing};
use super::{ERRORS_FOUND, SUCCESS, Status, print};

#[derive(clap::Args)]
pub struct Arguments {
    /// An expression, such as '6 * 7' or 'Fib(20)'
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
    /// A file whose names the expression may use
    #[arg(long = "in", value_name = "FILE")]
    file: Option<PathBuf>,
    /// Also print how many steps the interpreter took
    #[arg(long)]
    steps: bool,
    #[command(flatten)]
    program: ProgramFlags,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let expression = &arguments.expression;
    ensure!(!expression.trim().is_empty(), "the expression is empty");
    if let Some(file) = &arguments.file {
        ensure!(!file.is_dir(), "`--in` takes a file, but `{}` is a folder", file.display());
    }
    let mut inputs =
        Inputs::load(arguments.file.as_slice(), Settings { extension_builtins: true, ..arguments.program.settings() })?;
    let file = match inputs.files().first() {
        Some(&file) => file,
        None => inputs.project.set_texts([("<empty>.carbon".into(), "".into())])[0],
    };
    inputs.project.prepare_outlines(&[file]);
    // The checker puts brackets around the expression, which stray ones inside it could pair up with.
    let dialect = inputs.project.dialect();
    let evaluation = match lex_errors(expression).iter().find(|error| error.applies_to(dialect)) {
        Some(error) => Evaluation { diagnostics: vec![error.into()], ..Evaluation::default() },
        None => evaluate(inputs.db(), file, expression, Budget::COMMAND),
    };
    let diagnostics = &evaluation.diagnostics;

    let listings = HashMap::from([(file, Listing::new("<expression>".to_owned(), expression))]);
    let renderer = report::renderer_for(&io::stderr());
    for diagnostic in diagnostics {
        eprint!("{}", report::annotated(diagnostic, file, &listings, &renderer));
    }
    if diagnostics.iter().any(|diagnostic| diagnostic.kind.severity == Severity::Error) {
        return Ok(ERRORS_FOUND);
    }
    if arguments.steps {
        eprintln!("{} steps", evaluation.steps);
    }
    match evaluated(inputs.db(), file, evaluation.meaning, evaluation.stopped.as_ref()) {
        Ok(Evaluated { value, ty, .. }) => print(&format!("{value}: {ty}\n")).map(|()| SUCCESS),
        Err(reason) => {
            eprintln!("error: {reason}");
            Ok(ERRORS_FOUND)
        }
    }
}
