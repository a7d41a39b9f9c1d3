//! Hovers, and the request that evaluates an expression.

use carbon_lir::Target;
use carbon_semantics::cpp;
use carbon_workspace::config::Config;
use ls_types::{
    Hover, HoverContents, MarkupContent, MarkupKind, Position, Range, TextDocumentIdentifier,
    TextDocumentPositionParams,
};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::session::Shared;
use crate::snapshot::{self, Snapshot};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EvaluateParams {
    pub text_document: TextDocumentIdentifier,
    expression: Option<String>,
    /// Where `expression` is taken to stand.
    position: Option<Position>,
    range: Option<Range>,
}

#[derive(Serialize)]
pub struct Evaluated {
    value: String,
    r#type: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    markdown: Option<String>,
}

pub async fn hover(shared: &Shared, params: TextDocumentPositionParams) -> Result<Option<Hover>> {
    let uri = &params.text_document.uri;
    let position = params.position;
    let on_target = move |it: &Snapshot| {
        let imports_cpp = it.files().into_iter().any(|file| cpp::imports_any(&it.db, file));
        (hover_on(it, position, &it.config.default_target()), imports_cpp)
    };
    match snapshot::read_for_target(shared, uri, configured_target, on_target).await? {
        // A header may declare it only for this machine.
        Some((None, true)) => {
            let host = |config: &Config| Some(config.codegen.target(Target::host().ok()?));
            let on_host = move |it: &Snapshot| hover_on(it, position, &host(&it.config)?);
            Ok(snapshot::read_for_target(shared, uri, host, on_host).await?.flatten())
        }
        found => Ok(found.and_then(|(hover, _)| hover)),
    }
}

/// The target of hovers.
pub fn configured_target(config: &Config) -> Option<Target> {
    Some(config.default_target())
}

fn hover_on(snapshot: &Snapshot, position: Position, target: &Target) -> Option<Hover> {
    let offset = snapshot.text.offset(position);
    let in_test = crate::test_files::hover(snapshot, position);
    let hover = in_test.or_else(|| carbon_ide::hover(&snapshot.db, snapshot.file_at(offset)?, offset, target))?;
    let content = if snapshot.client.takes_markdown_hovers {
        MarkupContent { kind: MarkupKind::Markdown, value: hover.to_markdown() }
    } else {
        MarkupContent { kind: MarkupKind::PlainText, value: hover.to_plain_text() }
    };
    Some(Hover { contents: HoverContents::Markup(content), range: Some(snapshot.text.range(hover.range)) })
}

pub fn evaluate(snapshot: &Snapshot, params: &EvaluateParams) -> Result<Evaluated, String> {
    const NO_CODE: &str = "there is no Carbon code here";
    let db = &snapshot.db;
    let (file, found) = match (&params.expression, params.range) {
        (Some(expression), _) if let Some((file, offset)) = params.position.and_then(|it| snapshot.at(it)) => {
            (file, carbon_ide::evaluate_text_at(db, file, offset, expression)?)
        }
        (Some(expression), _) => {
            let file = *snapshot.files().last().ok_or(NO_CODE)?;
            (file, carbon_ide::evaluate_text(db, file, expression)?)
        }
        (None, Some(range)) => {
            let (file, range) = snapshot.parts_of(range).next().ok_or(NO_CODE)?;
            (file, carbon_ide::evaluate_range(db, file, range)?)
        }
        (None, None) => return Err("give an `expression` or a `range`".to_owned()),
    };
    let hover = carbon_ide::hover_of_value(db, file, found.meaning, &snapshot.config.default_target());
    Ok(Evaluated { value: found.value, r#type: found.ty, markdown: hover.map(|hover| hover.to_markdown()) })
}
