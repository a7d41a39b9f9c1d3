//! What the editor shows of C++ declarations.

use carbon_semantics::inspect::{Symbol, reference_at};
use carbon_semantics::pool::EntityId;
use carbon_semantics::{Db, File, cpp};
use carbon_syntax::TextSize;

use crate::declaration::Written;
use crate::signature::SignatureHelp;

const MAX_OVERLOADS_SHOWN: usize = 6;

/// An overload set has a line for each function.
pub(crate) fn written(db: &dyn Db, file: File, entity: EntityId) -> Option<Written> {
    let declarations = cpp::declarations(db, file, entity);
    let comment = declarations.first()?.comment.lines().map(str::to_owned).collect();
    let mut lines: Vec<_> = declarations.iter().take(MAX_OVERLOADS_SHOWN).map(|decl| decl.text.clone()).collect();
    lines.extend(
        (declarations.len() > lines.len()).then(|| format!("// and {} more", declarations.len() - MAX_OVERLOADS_SHOWN)),
    );
    Some(Written { header: lines.join("\n"), comment })
}

pub(crate) fn signatures(db: &dyn Db, file: File, entity: EntityId, active: usize) -> Vec<SignatureHelp> {
    let help = |decl: &carbon_cpp::Decl| {
        let label = decl.text.clone();
        let mut parameters = Vec::new();
        let mut searched = label.find(&format!("{}(", decl.name)).map_or(0, |at| at + decl.name.len());
        for parameter in &decl.function()?.parameters {
            let Some(start) = label[searched..].find(&parameter.text).map(|at| searched + at) else { break };
            searched = start + parameter.text.len();
            parameters.push(start..searched);
        }
        Some(SignatureHelp { label, documentation: decl.comment.clone(), parameters, active })
    };
    cpp::declarations(db, file, entity).into_iter().filter_map(help).collect()
}

/// Where the C++ name at `offset` is declared.
pub fn cpp_places_at(db: &dyn Db, file: File, offset: TextSize) -> Vec<cpp::Written> {
    let reference = cpp::unit(db, file).and_then(|_| reference_at(db, file, offset));
    let Some(Symbol::Entity(entity)) = reference.map(|it| it.symbol) else { return Vec::new() };
    cpp::declarations(db, file, entity).into_iter().filter_map(|decl| cpp::locate(db, file, decl.place?)).collect()
}
