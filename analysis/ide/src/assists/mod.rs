//! Refactorings, a file each. One that applies gives edits, and [`Site::action`] formats them and has them checked, so
//! an assist decides only whether the program would still do the same.

mod extract_function;
mod extract_variable;
mod generate_definition;
mod generate_function;
mod generate_impl;
mod inline_call;
mod inline_variable;
mod invert_if;
mod organize_imports;
mod replace_by_value;
mod support;
mod write_auto;

use carbon_semantics::{Db, Detail, Diagnostic, File, kinds};
use carbon_syntax::TextRange;

pub use self::organize_imports::organize_imports;
use self::support::site::Site;
use crate::actions::Action;

const ASSISTS: [fn(&Site<'_>) -> Option<Action>; 8] = [
    extract_variable::extract_variable,
    extract_function::extract_function,
    inline_variable::inline_variable,
    inline_call::inline_call,
    invert_if::invert_if,
    replace_by_value::replace_by_value,
    write_auto::write_auto,
    generate_definition::generate_definition,
];

/// The refactorings for a cursor or a selection.
pub(crate) fn assists_at(db: &dyn Db, file: File, selection: TextRange) -> Vec<Action> {
    let all = |site: &Site<'_>| Some(ASSISTS.iter().filter_map(|assist| assist(site)).collect());
    Site::with(db, file, selection, all).unwrap_or_default()
}

/// The fix that writes the function or the impl that `diagnostic` misses.
pub(crate) fn generate_missing(db: &dyn Db, file: File, diagnostic: &Diagnostic) -> Option<Action> {
    let unknown_names =
        [kinds::NameNotFound, kinds::MemberNameNotFoundInInstScope, kinds::MemberNameNotFoundInSpecificScope];
    let range = diagnostic.range?;
    match diagnostic.detail {
        Some(Detail::MissingImpl { ty, interface }) => {
            Site::with(db, file, range, |site| generate_impl::generate_impl(site, ty, interface))
        }
        _ if unknown_names.contains(&diagnostic.kind) => {
            Site::with(db, file, range, generate_function::generate_function)
        }
        _ => None,
    }
}
