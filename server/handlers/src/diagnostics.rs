//! Checks the open documents as they change, and pushes their diagnostics or tells the client to pull them.

use std::path::PathBuf;
use std::time::Duration;

use carbon_diagnostics::Severity;
use carbon_semantics::FileRange;
use carbon_syntax::Outline;
use carbon_workspace::findings::Finding;
use carbon_workspace::parallel;
use ls_types::notification::PublishDiagnostics;
use ls_types::request::WorkspaceDiagnosticRefresh;
use ls_types::*;

use crate::Result;
use crate::locator::Locator;
use crate::session::{Session, Shared};
use crate::snapshot::{self, Outcome, Snapshot};
use crate::uri::document_path;
use crate::{SERVER_NAME, closed_files};

/// How long checking waits for the changes that the editor has reported. An edit often comes with changes to other files,
/// and would show errors without them.
const PATIENCE_WITH_DISK: Duration = Duration::from_millis(50);

/// How long the user must stop typing before closed files are checked.
const PAUSE_BEFORE_CLOSED_FILES: Duration = Duration::from_millis(200);

enum Work {
    Open(Job),
    Closed(closed_files::Job),
}

/// A document to check. It must go straight to [`run`], because it holds a snapshot.
struct Job {
    path: PathBuf,
    snapshot: Snapshot,
    checked_outlines: Vec<Outline>,
}

pub fn publish_forever(shared: &Shared) {
    loop {
        match wait_for_work(shared) {
            Work::Open(job) => run(shared, job),
            Work::Closed(job) => closed_files::run(shared, job),
        }
    }
}

/// Checks the most urgent document, and tells whether there was one.
pub fn publish_next(shared: &Shared) -> bool {
    let job = {
        let mut session = shared.session.lock();
        session.tend_projects_if_idle();
        next_job(&mut session)
    };
    job.map(|job| run(shared, job)).is_some()
}

/// Takes a step for the closed files at once, and tells whether there was one.
pub fn publish_next_closed(shared: &Shared) -> bool {
    let job = {
        let mut session = shared.session.lock();
        session.sweeps.resume();
        closed_files::next_job(&mut session)
    };
    job.map(|job| closed_files::run(shared, job)).is_some()
}

fn wait_for_work(shared: &Shared) -> Work {
    let mut session = shared.session.lock();
    loop {
        session.tend_projects_if_idle();
        if !session.unchecked.is_empty() && shared.reports.are_pending() {
            shared.has_changed.wait_while_for(&mut session, |_| shared.reports.are_pending(), PATIENCE_WITH_DISK);
        }
        if let Some(job) = next_job(&mut session) {
            return Work::Open(job);
        } else if session.sweeps.has_outdated() {
            if shared.has_changed.wait_for(&mut session, PAUSE_BEFORE_CLOSED_FILES).timed_out() {
                session.sweeps.resume();
            }
        } else if let Some(job) = closed_files::next_job(&mut session) {
            return Work::Closed(job);
        } else {
            shared.has_changed.wait(&mut session);
        }
    }
}

fn next_job(session: &mut Session) -> Option<Job> {
    session.settle_dialects();
    while let Some(path) = session.unchecked.pop_front() {
        if let Some(document) = session.documents.get(&path)
            && let Some(snapshot) = session.snapshot(&path)
        {
            return Some(Job { snapshot, checked_outlines: document.checked_outlines.clone(), path });
        }
    }
    None
}

fn run(shared: &Shared, Job { path, snapshot, checked_outlines }: Job) {
    let outcome = snapshot.run(|snapshot| (prepare(snapshot, &checked_outlines), diagnostics(snapshot)));

    let session = &mut *shared.session.lock();
    let Some(document) = session.documents.get_mut(&path) else { return };
    let diagnostics = match outcome {
        Outcome::Interrupted => {
            // A document of `Core` is checked in the project of another, whose edits don't queue it.
            if !session.unchecked.contains(&path) {
                session.unchecked.push_back(path);
            }
            return;
        }
        Outcome::Done(((outlines, have_changed), diagnostics)) => {
            let has_new_outline = !checked_outlines.is_empty() && have_changed;
            document.checked_outlines = outlines;
            if has_new_outline && session.documents.len() > 1 {
                session.refresh_decorations();
            }
            diagnostics
        }
        Outcome::Failed(message) => vec![failure(message)],
    };
    // A document that is queued again has changed since the snapshot, or what it imports has.
    if !session.unchecked.contains(&path) {
        publish(session, path, diagnostics);
    }
}

fn publish(session: &mut Session, path: PathBuf, diagnostics: Vec<Diagnostic>) {
    let Some(document) = session.documents.get_mut(&path).filter(|it| it.published.as_ref() != Some(&diagnostics))
    else {
        return;
    };
    if !session.is_pulling {
        document.published = Some(diagnostics.clone());
        let params = PublishDiagnosticsParams::new(document.uri.clone(), diagnostics, Some(document.version));
        session.outbox.notify::<PublishDiagnostics>(params);
    } else if document.published.take().is_some() {
        // The client asks by itself for a version that it has no diagnostics for.
        session.outbox.request::<WorkspaceDiagnosticRefresh>(());
    }
}

/// From its first pull on, a client that can be told to pull again gets no pushes, which it would show as well.
pub async fn pull(shared: &Shared, uri: &Uri) -> Result<DocumentDiagnosticReportResult> {
    let found = snapshot::read(shared, uri, |snapshot| (snapshot.version, diagnostics(snapshot))).await?;
    let (version, items) = found.unwrap_or_default();
    shared.change(|session| {
        let client = session.configuration.client;
        if !client.pulls_diagnostics || !client.refreshes_diagnostics {
            return;
        }
        if !std::mem::replace(&mut session.is_pulling, true) {
            for document in session.documents.values_mut() {
                document.published = None;
                let withdrawal = PublishDiagnosticsParams::new(document.uri.clone(), Vec::new(), None);
                session.outbox.notify::<PublishDiagnostics>(withdrawal);
            }
        }
        let path = document_path(uri);
        if let Some(document) = session.documents.get_mut(&path).filter(|document| document.version == version) {
            document.published = Some(items.clone());
            // Another file may have changed since the snapshot.
            session.check_first(path);
        }
    });
    let full_document_diagnostic_report = FullDocumentDiagnosticReport { result_id: None, items };
    let report = RelatedFullDocumentDiagnosticReport { related_documents: None, full_document_diagnostic_report };
    Ok(DocumentDiagnosticReport::Full(report).into())
}

/// Gives the outlines of the document's files, and whether they have changed.
fn prepare(snapshot: &Snapshot, checked_outlines: &[Outline]) -> (Vec<Outline>, bool) {
    let db = &snapshot.db;
    let files = snapshot.files();
    let outlines: Vec<_> = files.iter().map(|file| file.source(db).outline().clone()).collect();
    let have_changed = checked_outlines != outlines;
    // After an edit inside a body, only that body needs checking, and more threads would only cost time.
    if have_changed {
        files.into_iter().for_each(|file| parallel::prepare_bodies(&*snapshot.host, db, file));
    }
    (outlines, have_changed)
}

pub fn diagnostics(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let mut locator = Locator::new(snapshot);
    let mut convert = |Finding { diagnostic, severity, .. }: &Finding| {
        let mut lines = vec![diagnostic.message.clone()];
        let mut related = Vec::new();
        for label in &diagnostic.labels {
            let location = locator.location(FileRange { file: label.file, range: label.range });
            related.extend(
                location.map(|location| DiagnosticRelatedInformation { location, message: label.text.clone() }),
            );
        }
        let in_header = diagnostic.in_header.as_deref().and_then(|place| locator.in_header(place));
        related.extend(
            in_header.map(|location| DiagnosticRelatedInformation { location, message: diagnostic.message.clone() }),
        );
        lines.extend(diagnostic.notes.iter().map(|note| format!("note: {note}")));
        Diagnostic {
            range: snapshot.text.range(diagnostic.marked_range().unwrap_or_default()),
            severity: Some(match severity {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
                Severity::Hint => DiagnosticSeverity::HINT,
            }),
            code: Some(NumberOrString::String(diagnostic.kind.code.to_owned())),
            source: Some(SERVER_NAME.to_owned()),
            message: lines.join("\n"),
            related_information: (!related.is_empty()).then_some(related),
            ..Diagnostic::default()
        }
    };
    let test_hints = snapshot.document.iter().flat_map(|document| document.test_hints(&snapshot.db, &snapshot.config));
    snapshot.findings().into_iter().chain(test_hints).map(|finding| convert(&finding)).collect()
}

/// A warning, because nothing is known to be wrong with the file.
pub fn failure(message: String) -> Diagnostic {
    let severity = Some(DiagnosticSeverity::WARNING);
    let source = Some(SERVER_NAME.to_owned());
    Diagnostic { severity, source, message: format!("the file was not checked: {message}"), ..Diagnostic::default() }
}
