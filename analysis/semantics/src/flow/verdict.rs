//! Checking a body for its diagnostics, and following its values if they may deserve a warning.

use super::{Subject, may_have_warnings};
use crate::base::db::{Db, File};
use crate::base::ir::Body;
use crate::base::pool::{EntityId, EntityKind};
use crate::base::report::Report;
use crate::check::{
    CheckedBody, Obligations, body_input, checked_body, checked_initializer, deferred_body, file_initializer, kept_body,
};

/// What checking a body leaves behind.
#[derive(Default, PartialEq, Eq)]
pub(crate) struct BodyVerdict {
    pub reports: Vec<Report>,
    pub obligations: Obligations,
    /// The IR, if its values may deserve warnings. Any other is dropped, because few bodies' IR is ever asked for.
    pub suspect: Option<Box<Body>>,
}

#[salsa::tracked]
pub(crate) fn check_body(db: &dyn Db, file: File, function: EntityId) -> BodyVerdict {
    let Some(input) = body_input(db, file, function) else { return BodyVerdict::default() };
    // The specifics of a generic need its IR anyway.
    let kept = if input.context.is_generic() { kept_body(db, file, function).as_ref() } else { None };
    let (body, reports) = match kept {
        Some(kept) => (CheckedBody::clone(&kept.body), kept.reports.clone()),
        None => deferred_body(db, file, input, None),
    };
    let suspect = may_have_warnings(db, file, &body.ir).then(|| Box::new(body.ir.compacted()));
    BodyVerdict { reports, obligations: body.obligations, suspect }
}

/// The warnings about values in a function, or with none, in the file's initializers. They are apart from
/// [`check_body`] because they depend on the bodies that this one calls.
#[salsa::tracked(returns(deref))]
pub(crate) fn value_warnings(db: &dyn Db, file: File, function: Option<EntityId>) -> Vec<Report> {
    let warnings = |body| Subject { file, body, args: &[], is_initializer: function.is_none() }.warnings(db);
    let unscouted = |body| if may_have_warnings(db, file, body) { warnings(body) } else { Vec::new() };
    match function {
        None => unscouted(&file_initializer(db, file).ir),
        Some(function) => match &check_body(db, file, function).suspect {
            Some(body) => warnings(body),
            None => checked_body(db, file, function).map_or_else(Vec::new, |body| unscouted(&body.ir)),
        },
    }
}

/// Checks one of [`functions`] ahead of [`diagnostics`], so that threads can share the bodies of a large file.
pub fn prepare_body(db: &dyn Db, file: File, function: EntityId) {
    if check_body(db, file, function).suspect.is_some() {
        value_warnings(db, file, Some(function));
    }
}

/// What the body of one of a file's functions, or a deferred initializer, leaves for the end of the file.
pub(crate) fn obligations_in(db: &dyn Db, file: File, owner: EntityId) -> Option<&Obligations> {
    if db.pool().key(owner).kind == EntityKind::Variable {
        return Some(&checked_initializer(db, file, owner).as_ref()?.body.obligations);
    }
    match body_input(db, file, owner) {
        Some(_) => Some(&check_body(db, file, owner).obligations),
        None => Some(&checked_body(db, file, owner)?.obligations),
    }
}
