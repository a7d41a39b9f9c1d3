//! Views for editors without a plugin: a code action writes the view to a file, and has the editor open it.

use carbon_semantics::inspect::function_at;
use carbon_workspace::views::{Syntax, View, quoted_line};
use ls_types::notification::ShowMessage;
use ls_types::request::ShowDocument;
use ls_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, Command, ExecuteCommandParams, MessageType,
    ShowDocumentParams, ShowMessageParams,
};
use serde_json::{Value, json};

use super::view::Shown;
use super::{Views, tool_failed};
use crate::routing::parse;
use crate::snapshot::{self, Snapshot};
use crate::uri::uri_of;
use crate::{Error, Result};

pub const OPEN_COMMAND: &str = "carbon-analyzer.openCodeView";
pub const ACTION_KIND: CodeActionKind = CodeActionKind::new("source.codeView");

const MAX_NAME_CHARACTERS: usize = 60;

const ACTIONS: [(View, &str); 5] = [
    (View::Assembly, "Show assembly"),
    (View::LlvmIr, "Show LLVM IR"),
    (View::OptimizedLlvmIr, "Show optimized LLVM IR"),
    (View::TypedIr, "Show typed IR"),
    (View::Passes, "Show LLVM's passes"),
];

impl Views {
    pub async fn code_actions(&self, params: &CodeActionParams) -> Result<Vec<CodeActionOrCommand>> {
        // Editors run `source` actions on saving, so these must be asked for by name or not at all.
        let is_wanted = params.context.only.as_ref().is_none_or(|only| only.contains(&ACTION_KIND));
        let document = &params.text_document;
        let position = params.range.start;
        let in_function =
            move |it: &Snapshot| it.at(position).and_then(|(file, offset)| function_at(&it.db, file, offset)).is_some();
        if self.settings().plugin
            || !is_wanted
            || snapshot::read(&self.shared, &document.uri, in_function).await? != Some(true)
        {
            return Ok(Vec::new());
        }
        let action = |(view, title): (View, &str)| {
            let argument = json!({ "textDocument": document, "position": position, "view": view });
            let command = Some(Command::new(title.to_owned(), OPEN_COMMAND.to_owned(), Some(vec![argument])));
            CodeAction { title: title.to_owned(), kind: Some(ACTION_KIND), command, ..CodeAction::default() }.into()
        };
        Ok(ACTIONS.map(action).into())
    }

    pub async fn execute(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        let argument = if params.command == OPEN_COMMAND { params.arguments.into_iter().next() } else { None };
        let argument = argument
            .ok_or_else(|| Error::invalid_params(format!("the only command is `{OPEN_COMMAND}`, with one argument")))?;
        let params = parse(argument)?;
        // Some editors drop the error of a command.
        let tell = |error: &Error| self.shared.outbox.show_error(error.message.to_string());
        let (name, text) = file_of(self.view(params).await.inspect_err(tell)?);
        let path = self.folder()?.join(name);
        self.shared
            .host
            .write(&path, &text)
            .map_err(|error| tool_failed(format!("cannot write `{}`: {error}", path.display())))?;
        let session = self.shared.session.lock();
        let uri = uri_of(&path);
        match uri.clone() {
            Some(uri) if session.configuration.client.shows_documents => {
                session.outbox.request::<ShowDocument>(ShowDocumentParams {
                    uri,
                    external: None,
                    take_focus: Some(true),
                    selection: None,
                });
            }
            _ => {
                let message = format!("the view is in {}", path.display());
                session.outbox.notify::<ShowMessage>(ShowMessageParams { typ: MessageType::INFO, message });
            }
        }
        Ok(Some(json!({ "uri": uri })))
    }
}

/// The name differs whenever the text does, because editors don't reload a file that they have open.
fn file_of(Shown { about, setup, code, source }: Shown) -> (String, String) {
    let Syntax { ending, comment, .. } = setup.syntax();
    let size = code.size.map(|size| format!(": {size}")).unwrap_or_default();
    let header = [format!("{}, {}{size}", about.function, code.title)].into_iter().chain(about.notes);
    let header: String = header.map(|line| format!("{comment} {line}\n")).collect();
    let quote = |place: &super::view::Located| match place.location() {
        Some(it) if place.is_in_viewed_file => {
            format!("{}: {}", it.range.start.line + 1, quoted_line(&source, place.range.start().into()))
        }
        _ => "in another file".to_owned(),
    };
    let line = |place: &super::view::Located| {
        let name = |uri: &str| uri.rsplit(['/', ':']).next().unwrap_or_default().to_owned();
        place.location().map_or_else(Default::default, |it| (name(it.uri.as_str()), it.range.start.line as usize + 1))
    };
    let text = header + "\n" + &code.with_remarks(line).with_source(quote).text();
    let plain = |character: char| if character.is_alphanumeric() { character } else { '_' };
    let stem: String = about.function.chars().take(MAX_NAME_CHARACTERS).map(plain).collect();
    let hash =
        std::hash::BuildHasher::hash_one(&std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::new(), &text);
    (format!("{stem}-{:06x}.{ending}", hash >> 40), text)
}
