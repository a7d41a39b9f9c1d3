//! The specific that a user asks for by typing a generic function's arguments.

use carbon_lir::Target;
use carbon_semantics::known::{Budget, Evaluation, evaluate};
use carbon_semantics::pool::{EntityId, Val, View};
use carbon_semantics::{Db, File, files_to_link};

use crate::lowerer::{Lowerer, Purpose};
use crate::{LowerError, Result};

/// All of a function's generic parameters, those of the declarations around it first.
pub fn generic_parameters(db: &dyn Db, file: File, function: EntityId) -> &[Val] {
    let declaration = Lowerer::new(db, file, &Target::default(), Purpose::View).declaration(function);
    declaration.map_or(&[], |declaration| db.pool().items(declaration.header.generic_params))
}

/// The `Function` term for arguments such as `i32, 4`, which are read as at the end of `file`.
pub fn specific_with(db: &dyn Db, file: File, function: EntityId, arguments: &str) -> Result<Val> {
    let pool = db.pool();
    let parameters = generic_parameters(db, file, function);
    let tuple = format!("({},)", arguments.trim().trim_end_matches(','));
    let Evaluation { meaning, diagnostics: problems, .. } = evaluate(db, file, &tuple, Budget::HINTS);
    let Some(View::Aggregate { elements: given }) =
        meaning.and_then(|meaning| meaning.value).map(|value| pool.view(value))
    else {
        let problem = problems.first().map_or("they are not constants", |problem| &problem.message);
        return Err(LowerError::new(format!("cannot use the arguments `{arguments}`: {problem}")));
    };
    if given.len() != parameters.len() {
        let name = pool.show_entity(function);
        let wanted = pool.show(pool.list(parameters));
        return Err(LowerError::new(format!(
            "`{name}` needs an argument for each of `{wanted}`, but gets `{arguments}`"
        )));
    }
    let mut lowerer = Lowerer::new(db, file, &Target::default(), Purpose::View);
    let mut args = parameters.to_vec();
    for (index, &value) in given.iter().enumerate() {
        let ty = lowerer.substitute(pool.type_of(parameters[index]), &args)?;
        args[index] = lowerer.instantiator.generic_argument(value, ty).ok_or_else(|| {
            let [value, parameter, ty] = [value, parameters[index], ty].map(|val| pool.show(val));
            LowerError::new(format!("`{value}` does not suit `{parameter}`, whose type is `{ty}`"))
        })?;
    }
    Ok(pool.function(function, &args))
}

/// A file that sees both a function of `file` and the impls of its arguments.
pub(crate) fn viewpoint(db: &dyn Db, file: File, function: Val) -> File {
    let pool = db.pool();
    let mut mentioned = vec![file];
    let parts = pool.args(function).iter().flat_map(|&argument| pool.parts(argument));
    let entities = parts.filter_map(|part| pool.entity_of(part)).filter(|entity| !entity.is_in_core());
    for declared_in in entities.filter_map(|entity| pool.key(entity).file) {
        if !mentioned.contains(&declared_in) {
            mentioned.push(declared_in);
        }
    }
    let sees_all = |candidate: &File| {
        let seen = files_to_link(db, &[*candidate]);
        mentioned.iter().all(|file| seen.contains(file))
    };
    let mut candidates = mentioned.iter().chain(file.program(db).files(db)).copied();
    if mentioned.len() == 1 { file } else { candidates.find(sees_all).unwrap_or(file) }
}
