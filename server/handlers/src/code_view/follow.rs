//! What a view that follows the cursor is to show. Between functions it keeps the one that it has, and that stays
//! current too. So a plugin only asks, draws the answer, and asks again when it is told of a change.

use std::collections::HashMap;

use carbon_diagnostics::Severity;
use carbon_semantics::{Db, functions};
use carbon_workspace::views::{Failure, Options, Reason, file_name};
use ls_types::error_codes::REQUEST_FAILED;
use ls_types::{Position, TextDocumentIdentifier, Uri};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Views;
use super::view::{CodeView, Function, function_at_position, outside_functions};
use crate::Result;
use crate::snapshot::{self, Snapshot};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params {
    text_document: Option<TextDocumentIdentifier>,
    position: Option<Position>,
    /// That of the last answer.
    shown: Option<Subject>,
    /// The arguments that the user has picked, by the `id` of their function.
    #[serde(default)]
    specifics: HashMap<String, String>,
    against: Option<Options>,
    #[serde(flatten)]
    options: Options,
}

/// A function, named so that it can be found again after any edit that keeps it.
#[derive(Clone, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Subject {
    uri: Uri,
    id: String,
    name: String,
    file: String,
    is_generic: bool,
}

#[derive(Serialize)]
#[serde(tag = "state", rename_all = "camelCase")]
pub enum Followed {
    Current {
        subject: Subject,
        title: String,
        code: Box<CodeView>,
    },
    /// The code that the view has is of this function, as it once was.
    Outdated {
        subject: Subject,
        message: String,
    },
    Empty {
        #[serde(skip_serializing_if = "Option::is_none")]
        subject: Option<Subject>,
        message: String,
    },
}

impl Views {
    pub async fn follow(&self, params: Params) -> Result<Followed> {
        self.shared.session.lock().awaits_change = true;
        let at_cursor = match params.text_document.zip(params.position) {
            Some((TextDocumentIdentifier { uri }, position)) => {
                let asked = uri.clone();
                let find = move |it: &Snapshot| Some(Subject::of(it, &asked, function_at_position(it, position).ok()?));
                snapshot::read(&self.shared, &uri, find).await?.flatten()
            }
            None => None,
        };
        let Some(subject) = at_cursor.or(params.shown.clone()) else {
            return Ok(Followed::Empty { subject: None, message: outside_functions().message });
        };
        let options = Options { specific: params.specifics.get(&subject.id).cloned(), ..params.options };
        match self.code_of(&subject, options, params.against).await {
            Ok((title, code)) => Ok(Followed::Current { subject, title, code: Box::new(code) }),
            Err(error) if error.code != REQUEST_FAILED => Err(error),
            Err(error) => {
                let is_of_options = error.data.is_some_and(|data| data["reason"] == json!(Reason::Options));
                Ok(if !is_of_options && params.shown.is_some_and(|shown| shown.id == subject.id) {
                    Followed::Outdated { subject, message: error.message }
                } else {
                    Followed::Empty { subject: Some(subject), message: error.message }
                })
            }
        }
    }

    /// Gives it with its title.
    async fn code_of(
        &self,
        subject: &Subject,
        options: Options,
        against: Option<Options>,
    ) -> Result<(String, CodeView)> {
        if snapshot::read_workspace(&self.shared, &subject.uri, |_| ()).await?.is_none() {
            let message = format!("{} is no longer open, or part of a workspace that is", subject.file);
            return Err(super::rejection(&Failure::new(Reason::NoFunction, message)));
        }
        let view = |options| {
            let wanted = subject.clone();
            self.view_of(subject.uri.clone(), options, move |it| wanted.find(it))
        };
        let shown = view(options.clone()).await?;
        let code = match against {
            Some(against) => shown.diff(&*self.shared.host, &view(against.compared_with(options)).await?),
            None => shown.to_protocol(),
        };
        let size = code.size.map(|size| format!(" · {size}")).unwrap_or_default();
        Ok((format!("{} · {} · {}{size}", shown.about.function, subject.file, code.configuration), code))
    }
}

impl Subject {
    fn of(snapshot: &Snapshot, uri: &Uri, function: Function) -> Subject {
        let db = &snapshot.db;
        let name = db.pool().show_entity(function.entity);
        let place = namesakes(snapshot, &name).position(|other| other.entity == function.entity).unwrap_or_default();
        Subject {
            id: id(uri, &name, place),
            uri: uri.clone(),
            name,
            file: file_name(db, function.file).to_owned(),
            is_generic: !carbon_lower::generic_parameters(db, function.file, function.entity).is_empty(),
        }
    }

    fn find(&self, snapshot: &Snapshot) -> Result<Function, Failure> {
        let mut found = namesakes(snapshot, &self.name).enumerate();
        let found = found.find(|(place, _)| id(&self.uri, &self.name, *place) == self.id);
        found.map(|(_, function)| function).ok_or_else(|| self.loss(snapshot))
    }

    /// A function is often lost to a missing brace, so the file's first error is given too.
    fn loss(&self, snapshot: &Snapshot) -> Failure {
        let mut failure = Failure::new(Reason::Source, format!("{} no longer defines `{}`", self.file, self.name));
        for file in snapshot.files() {
            let mut diagnostics = carbon_semantics::diagnostics(&snapshot.db, file).iter();
            if let Some(error) = diagnostics.find(|it| it.kind.severity == Severity::Error) {
                failure.message += &format!(", and has an error: {}", error.message);
                failure.errors.push((file, error.clone()));
                break;
            }
        }
        failure
    }
}

/// Local functions can share a name, so `place` counts those before it.
fn id(uri: &Uri, name: &str, place: usize) -> String {
    format!("{} {name} {place}", uri.as_str())
}

/// The document's functions that are shown as `name`.
fn namesakes<'a>(snapshot: &'a Snapshot, name: &'a str) -> impl Iterator<Item = Function> {
    let db = &snapshot.db;
    let pool = db.pool();
    let all = snapshot.files().into_iter().flat_map(move |file| functions(db, file).iter().map(move |&it| (file, it)));
    // The first test is the cheaper one.
    all.filter(move |&(_, entity)| name.contains(pool.entity_name(entity)) && pool.show_entity(entity) == name)
        .filter_map(|(file, entity)| Function::new(snapshot, file, entity))
}
