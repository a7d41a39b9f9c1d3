//! Code actions in the protocol's terms.

use carbon_ide::{Action, ActionKind};
use carbon_semantics::File;
use carbon_semantics::inspect::header_of;
use carbon_workspace::findings::Finding;
use ls_types::request::ApplyWorkspaceEdit;
use ls_types::*;
use serde::{Deserialize, Serialize};

use crate::capabilities::Client;
use crate::locator::Locator;
use crate::routing::parse;
use crate::session::Session;
use crate::snapshot::Snapshot;
use crate::uri::document_path;
use crate::{Error, Result};

pub const KINDS: [CodeActionKind; 5] = [
    CodeActionKind::QUICKFIX,
    CodeActionKind::REFACTOR_EXTRACT,
    CodeActionKind::REFACTOR_INLINE,
    CodeActionKind::REFACTOR_REWRITE,
    CodeActionKind::SOURCE_ORGANIZE_IMPORTS,
];

/// It stands for an action's edit, for a client that takes only commands.
pub const APPLY_COMMAND: &str = "carbon-analyzer.applyEdit";

/// A large selection gets actions for only this many diagnostics, since each may need code checked again.
const MAX_DIAGNOSTICS: usize = 32;

fn protocol_kind(kind: ActionKind) -> CodeActionKind {
    match kind {
        ActionKind::SafeFix | ActionKind::Fix | ActionKind::Silence => CodeActionKind::QUICKFIX,
        ActionKind::Extract => CodeActionKind::REFACTOR_EXTRACT,
        ActionKind::Inline => CodeActionKind::REFACTOR_INLINE,
        ActionKind::Rewrite => CodeActionKind::REFACTOR_REWRITE,
        ActionKind::OrganizeImports => CodeActionKind::SOURCE_ORGANIZE_IMPORTS,
    }
}

/// Fixes come before the actions that only silence.
pub fn code_actions(snapshot: &Snapshot, params: &CodeActionParams) -> Vec<CodeActionOrCommand> {
    let Snapshot { db, text, .. } = snapshot;
    let asked = text.text_range(params.range);
    let mut actions: Vec<(File, Action, Vec<Diagnostic>)> = Vec::new();
    let findings = snapshot.findings();
    let touched = findings.iter().filter_map(|Finding { diagnostic, .. }| {
        let range = diagnostic.marked_range().filter(|range| range.intersect(asked).is_some())?;
        Some((snapshot.file_at(range.start())?, diagnostic, text.range(range)))
    });
    for (file, diagnostic, range) in touched.take(MAX_DIAGNOSTICS) {
        let code = Some(NumberOrString::String(diagnostic.kind.code.to_owned()));
        let shown = params.context.diagnostics.iter().filter(|shown| shown.range == range && shown.code == code);
        for action in carbon_ide::actions_for(db, file, diagnostic) {
            match actions.iter_mut().find(|(_, known, _)| *known == action) {
                Some((.., answered)) => {
                    answered.extend(Vec::from_iter(shown.clone().filter(|it| !answered.contains(it)).cloned()))
                }
                None => actions.push((file, action, shown.clone().cloned().collect())),
            }
        }
    }

    let only = params.context.only.as_ref();
    let is_wanted =
        |kind: CodeActionKind| only.is_none_or(|only| only.iter().any(|it| kind.as_str().starts_with(it.as_str())));
    if let Some((file, range)) = snapshot.parts_of(params.range).next() {
        let mut others = Vec::new();
        if KINDS.into_iter().any(|kind| kind.as_str().starts_with("refactor") && is_wanted(kind)) {
            others = carbon_ide::rewrites_at(db, file, range);
        }
        // In a menu of all kinds, it would stand at every place of the file.
        let is_at_import = header_of(db, file).imports.iter().any(|import| import.range.intersect(range).is_some());
        if (only.is_some() || is_at_import) && is_wanted(CodeActionKind::SOURCE_ORGANIZE_IMPORTS) {
            others.extend(carbon_ide::organize_imports(db, file));
        }
        actions.extend(others.into_iter().map(|action| (file, action, Vec::new())));
    }
    actions.retain(|(_, action, _)| is_wanted(protocol_kind(action.kind)));
    actions.sort_by_key(|(_, action, _)| action.kind);
    let mut locator = Locator::new(snapshot);
    let convert = |(asked, Action { title, kind, edits, file }, answered): (File, Action, Vec<Diagnostic>)| {
        CodeActionOrCommand::CodeAction(CodeAction {
            title,
            kind: Some(protocol_kind(kind)),
            diagnostics: (!answered.is_empty()).then_some(answered),
            edit: Some(locator.workspace_edit(vec![(file.unwrap_or(asked), edits)])),
            is_preferred: Some(kind == ActionKind::SafeFix),
            ..CodeAction::default()
        })
    };
    actions.into_iter().map(convert).collect()
}

/// The argument of [`APPLY_COMMAND`].
#[derive(Serialize, Deserialize)]
struct PendingEdit {
    document: VersionedTextDocumentIdentifier,
    params: ApplyWorkspaceEditParams,
}

/// The actions in the form that the client takes. `document` is what they were found in, if that is open.
pub fn for_client(
    client: Client,
    document: Option<VersionedTextDocumentIdentifier>,
    actions: Vec<CodeActionOrCommand>,
) -> Vec<CodeActionOrCommand> {
    if client.takes_action_literals {
        return actions;
    }
    let as_command = |action| match action {
        CodeActionOrCommand::CodeAction(CodeAction { title, edit: Some(edit), .. }) => {
            if !client.applies_edits {
                return None;
            }
            let document = document.clone()?;
            let pending =
                PendingEdit { document, params: ApplyWorkspaceEditParams { label: Some(title.clone()), edit } };
            Some(Command::new(title, APPLY_COMMAND.to_owned(), Some(vec![serde_json::json!(pending)])))
        }
        CodeActionOrCommand::CodeAction(action) => action.command,
        CodeActionOrCommand::Command(command) => Some(command),
    };
    actions.into_iter().filter_map(as_command).map(CodeActionOrCommand::Command).collect()
}

/// Carries out [`APPLY_COMMAND`].
pub fn apply(session: &Session, arguments: Vec<LSPAny>) -> Result<()> {
    let PendingEdit { document, params } = parse(arguments.into_iter().next().unwrap_or_default())?;
    if session.version_of(&document_path(&document.uri)) != Some(document.version) {
        return Err(Error::content_modified());
    }
    session.outbox.request::<ApplyWorkspaceEdit>(params);
    Ok(())
}
