//! The specific that a user asks for by typing a generic function's arguments.

use carbon_builtins::ScalarType;
use carbon_lir::Target;
use carbon_semantics::known::{Budget, Evaluation, evaluate};
use carbon_semantics::pool::{EntityId, Head, Val};
use carbon_semantics::{Db, File, files_to_link};

use crate::lowerer::{Lowerer, Purpose};
use crate::{LowerError, Result};

/// All of a function's generic parameters, those of the declarations around it first.
pub fn generic_parameters(db: &dyn Db, file: File, function: EntityId) -> &[Val] {
    let declaration = Lowerer::new(db, file, &Target::default(), Purpose::View).declaration(function);
    declaration.map_or(&[], |declaration| db.pool().operands(declaration.header.generic_params))
}

/// The `Function` term for arguments such as `i32, 4`, which are read as at the end of `file`.
pub fn specific_with(db: &dyn Db, file: File, function: EntityId, arguments: &str) -> Result<Val> {
    let pool = db.pool();
    let parameters = generic_parameters(db, file, function);
    let tuple = format!("({},)", arguments.trim().trim_end_matches(','));
    let Evaluation { meaning, diagnostics: problems, .. } = evaluate(db, file, &tuple, Budget::HINTS);
    let Some((Head::Aggregate, given)) = meaning.and_then(|meaning| meaning.value).map(|value| pool.term(value)) else {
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
        args[index] = lowerer.argument(value, ty).ok_or_else(|| {
            let [value, parameter, ty] = [value, parameters[index], ty].map(|val| pool.show(val));
            LowerError::new(format!("`{value}` does not suit `{parameter}`, whose type is `{ty}`"))
        })?;
    }
    Ok(pool.of(Head::Function(function), &args))
}

/// A file that sees both a function of `file` and the impls of its arguments.
pub(crate) fn viewpoint(db: &dyn Db, file: File, function: Val) -> File {
    let pool = db.pool();
    let mut mentioned = vec![file];
    for &argument in pool.operands(function) {
        pool.walk(argument, &mut |_, head| {
            let declared_in =
                head.entity().filter(|entity| !entity.is_in_core()).and_then(|entity| pool.key(entity).file);
            mentioned.extend(declared_in.filter(|file| !mentioned.contains(file)));
            true
        });
    }
    let sees_all = |candidate: &File| {
        let seen = files_to_link(db, &[*candidate]);
        mentioned.iter().all(|file| seen.contains(file))
    };
    let mut candidates = mentioned.iter().chain(file.program(db).files(db)).copied();
    if mentioned.len() == 1 { file } else { candidates.find(sees_all).unwrap_or(file) }
}

impl Lowerer<'_> {
    fn argument(&mut self, value: Val, ty: Val) -> Option<Val> {
        let pool = self.pool;
        let own = self.pool.type_of(value);
        match (pool.term(value), self.instantiator.scalar_type(ty)) {
            _ if own == ty => Some(value),
            _ if pool.is_type_of_types(ty) => self.as_type(value),
            ((Head::Int(number), _), Some(ScalarType::Int(int))) if own == Val::INT_LITERAL && int.contains(number) => {
                Some(pool.int(number.clone(), ty))
            }
            _ => None,
        }
    }

    /// `(i32, bool)` is a tuple of types until it is converted.
    fn as_type(&self, value: Val) -> Option<Val> {
        let ty = self.pool.type_of(value);
        match self.pool.term(value) {
            (Head::Aggregate, elements) if *self.pool.head(ty) == Head::TupleType => {
                let types: Option<Vec<_>> = elements.iter().map(|&element| self.as_type(element)).collect();
                Some(self.pool.of(Head::TupleType, &types?))
            }
            _ => self.pool.is_type_of_types(ty).then_some(value),
        }
    }
}
