//! Checking a body for its diagnostics, and surveying its values.

use super::survey::{Finding, Follow, survey, survey_to_the_end};
use super::{Owner, Resolver, Subject};
use crate::base::db::{Db, File};
use crate::base::ir::Body;
use crate::base::pool::{EntityId, EntityKind};
use crate::base::report::Report;
use crate::check::{
    CheckedBody, Edition, Env, Obligations, body_in, body_input, body_input_in, checked_body, checked_initializer,
    file_initializer, kept_body,
};

/// A body of more expressions nearly always needs the second survey, so it gets only that.
const MAX_FOR_FIRST_SURVEY: usize = 2_000;

/// What checking a body leaves behind.
#[derive(Default, PartialEq, Eq)]
pub(crate) struct BodyVerdict {
    pub reports: Vec<Report>,
    pub obligations: Obligations,
    pub follow_up: FollowUp,
    /// See [`Results::is_sensitive`](super::survey::Results::is_sensitive).
    is_sensitive: bool,
}

impl BodyVerdict {
    /// Whether it adds nothing to the file's diagnostics, and leaves nothing that could.
    pub fn is_quiet(&self) -> bool {
        self.reports.is_empty()
            && !self.follow_up.is_due()
            && !self.obligations.are_due()
            && self.obligations.cpp_calls.is_empty()
    }
}

/// What a first survey, which looks at no other body, has left for [`value_warnings`].
#[derive(Default, PartialEq, Eq)]
pub(crate) enum FollowUp {
    /// The body has no warnings about values.
    #[default]
    Nothing,
    /// It has none unless one of these callees, which get masked arguments, is sensitive to them.
    IfSensitive(Vec<EntityId>),
    /// A survey that follows these calls. Only then is the IR kept, because few bodies' IR is ever asked for.
    Survey(Follow, Box<Body>),
}

impl FollowUp {
    pub fn is_due(&self) -> bool {
        !matches!(self, FollowUp::Nothing)
    }

    fn of(findings: &[Finding], body: Body) -> FollowUp {
        let mut follow = None;
        let mut callees = Vec::new();
        for finding in findings {
            match *finding {
                Finding::WantsSurveyIfSensitive(callee) => callees.push(callee),
                Finding::WantsSurvey(wanted) => follow = follow.max(Some(wanted)),
                _ => follow = follow.max(Some(Follow::TellingCalls)),
            }
        }
        match follow {
            Some(follow) => FollowUp::Survey(follow, Box::new(body.compacted())),
            None if callees.is_empty() => FollowUp::Nothing,
            None => FollowUp::IfSensitive(callees),
        }
    }
}

/// That of the function's current text.
pub(crate) fn verdict(db: &dyn Db, file: File, function: EntityId) -> &BodyVerdict {
    check_body(db, file, function, Edition::of(db, file, function))
}

#[salsa::tracked]
pub(crate) fn check_body(db: &dyn Db, file: File, function: EntityId, edition: Edition) -> BodyVerdict {
    let Some(input) = body_input_in(db, file, function, edition) else { return BodyVerdict::default() };
    // The specifics of a generic need its IR anyway.
    let kept = if input.context.is_generic() { kept_body(db, file, function, edition).as_ref() } else { None };
    let env = Env::of_body(db, file, Some(function));
    let (body, reports) = match kept {
        Some(kept) => (CheckedBody::clone(&kept.body), kept.reports.clone()),
        None => body_in(&env, &input, None),
    };
    if body.ir.exprs.len() > MAX_FOR_FIRST_SURVEY {
        let follow_up = FollowUp::Survey(Follow::TellingCalls, Box::new(body.ir));
        return BodyVerdict { reports, obligations: body.obligations, follow_up, is_sensitive: false };
    }
    let subject = Subject { file, body: &body.ir, args: &[], owner: Owner::Function(function) };
    let results = survey(&mut Resolver::seeing(env.at_end()), subject, Follow::Nothing, None);
    let follow_up = FollowUp::of(&results.findings, body.ir);
    BodyVerdict { reports, obligations: body.obligations, follow_up, is_sensitive: results.is_sensitive }
}

/// Whether a masked argument could cause a fault in a function. This is cheaper to ask than its IR.
pub(super) fn is_sensitive(db: &dyn Db, function: EntityId) -> bool {
    match db.pool().key(function).file.filter(|&file| body_input(db, file, function).is_some()) {
        Some(file) => match verdict(db, file, function) {
            BodyVerdict { is_sensitive: false, follow_up: FollowUp::Survey(..), .. } => {
                is_sensitive_to_the_end(db, file, function)
            }
            verdict => verdict.is_sensitive,
        },
        None => true,
    }
}

/// A body that needs a second survey may have had only part of the first, or none.
#[salsa::tracked(returns(copy))]
fn is_sensitive_to_the_end(db: &dyn Db, file: File, function: EntityId) -> bool {
    let FollowUp::Survey(_, body) = &verdict(db, file, function).follow_up else { return false };
    let subject = Subject { file, body, args: &[], owner: Owner::Function(function) };
    survey_to_the_end(&mut Resolver::new(db, file), subject).is_sensitive
}

/// The warnings about values in a function, or with none, in the file's initializers. They are apart from
/// [`check_body`] because they depend on the bodies that this one calls.
#[salsa::tracked(returns(deref))]
pub(crate) fn value_warnings(db: &dyn Db, file: File, function: Option<EntityId>) -> Vec<Report> {
    let warnings = |body, follow| Subject { file, body, args: &[], owner: Owner::of(function) }.warnings(db, follow);
    let Some(function) = function else {
        return warnings(&file_initializer(db, file).ir, Follow::TellingCalls);
    };
    match &verdict(db, file, function).follow_up {
        FollowUp::Survey(follow, body) => warnings(body, *follow),
        FollowUp::IfSensitive(callees) if !callees.iter().any(|&callee| is_sensitive(db, callee)) => Vec::new(),
        // The declaration pass has checked some bodies, which `check_body` leaves alone.
        _ => checked_body(db, file, function).map_or_else(Vec::new, |body| warnings(&body.ir, Follow::TellingCalls)),
    }
}

/// Checks one of [`functions`] ahead of [`diagnostics`], so that threads can share the bodies of a large file.
pub fn prepare_body(db: &dyn Db, file: File, function: EntityId) {
    if verdict(db, file, function).follow_up.is_due() {
        value_warnings(db, file, Some(function));
    }
}

/// What the body of one of a file's functions, or a deferred initializer, leaves for the end of the file.
pub(crate) fn obligations_in(db: &dyn Db, file: File, owner: EntityId) -> Option<&Obligations> {
    if db.pool().key(owner).kind == EntityKind::Variable {
        return Some(&checked_initializer(db, file, owner).as_ref()?.body.obligations);
    }
    match body_input(db, file, owner) {
        Some(_) => Some(&verdict(db, file, owner).obligations),
        None => Some(&checked_body(db, file, owner)?.obligations),
    }
}
