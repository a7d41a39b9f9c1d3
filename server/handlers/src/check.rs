//! The request that checks every file of a folder, open or not.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use carbon_semantics::unit;
use carbon_workspace::parallel;
use ls_types::{Diagnostic, DiagnosticSeverity, NumberOrString, Uri};
use serde::{Deserialize, Serialize};

use crate::session::Shared;
use crate::snapshot::{self, Snapshot};
use crate::turns::on_thread;
use crate::uri::{resource_path, uri_of};
use crate::{Result, diagnostics};

#[derive(Deserialize)]
pub struct Params {
    folder: Option<Uri>,
}

#[derive(Default, Serialize)]
pub struct Checked {
    files: usize,
    errors: usize,
    warnings: usize,
    /// As `check --format=concise` prints them.
    lines: Vec<String>,
}

impl Checked {
    fn add(&mut self, name: &Path, diagnostics: &[Diagnostic]) {
        self.files += 1;
        for Diagnostic { range, severity, code, message, .. } in diagnostics {
            let (count, word) = match *severity {
                Some(DiagnosticSeverity::ERROR) => (&mut self.errors, "error"),
                Some(DiagnosticSeverity::WARNING) => (&mut self.warnings, "warning"),
                _ => continue,
            };
            *count += 1;
            let code = if let Some(NumberOrString::String(code)) = code { code } else { "" };
            let place = format!("{}:{}:{}", name.display(), range.start.line + 1, range.start.character + 1);
            self.lines.push(format!("{place}: {word}[{code}]: {}", message.lines().next().unwrap_or_default()));
        }
    }
}

/// The diagnostics of the closed files are published before the answer is given.
pub async fn check(shared: &Arc<Shared>, params: Params) -> Result<Checked> {
    shared.reports.catch_up_with_disk().await;
    let folder = params.folder.as_ref().and_then(resource_path);
    let scopes = shared.change(|session| session.scopes_to_check(folder.as_deref()));
    let host = shared.host.clone();
    let list = move || Vec::from_iter(scopes.iter().flat_map(|(scope, excludes)| host.list(scope, excludes).files));
    let mut files: Vec<PathBuf> = on_thread(&*shared.host, list).await?;
    files.sort();
    files.dedup();

    for workspace in shared.change(|session| session.begin_check(files.clone())).into_keys() {
        snapshot::load(shared, workspace.clone()).await?;
        shared.change(|session| session.choose_dialect_if_unopened(&workspace));
        snapshot::read_loaded(shared, &workspace, Arc::new(check_on_all_cores)).await?;
    }
    let mut checked = Checked::default();
    for path in files {
        let Some(uri) = uri_of(&path) else { continue };
        // A test, or a file that its own workspace excludes, is in no project.
        let Some(found) = snapshot::read_latest(shared, &uri, diagnostics::diagnostics).await? else { continue };
        checked.add(folder.as_ref().and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(&path), &found);
        shared.change(|session| session.report_checked_file(&path, found));
    }
    Ok(checked)
}

fn check_on_all_cores(snapshot: &Snapshot) {
    let mut files = snapshot.all_files();
    files.retain(|&file| !unit(&snapshot.db, file).root.is_in_core());
    parallel::map_files(&*snapshot.host, &snapshot.db, &files, |db, file| _ = carbon_semantics::diagnostics(db, file));
}
