//! Completion and signature help in the protocol's terms.

use carbon_ide::{Completion, CompletionKind, FollowUp, SymbolKind};
use ls_types::*;

use crate::snapshot::Snapshot;

#[derive(Clone, Copy)]
pub struct Asked {
    /// Only because of the symbol that was just typed.
    pub is_automatic: bool,
    /// The editor has the commands of our plugins.
    pub has_plugin: bool,
}

pub fn completion(snapshot: &Snapshot, position: Position, asked: Asked) -> Option<CompletionResponse> {
    let (file, offset) = snapshot.at(position)?;
    let client = snapshot.client;
    let found = carbon_ide::completions(&snapshot.db, file, offset, asked.is_automatic)?;
    let range = snapshot.text.range(found.replaces);
    let item = |(rank, completion): (usize, Completion)| {
        let snippet = if client.takes_snippets { completion.snippet } else { None };
        let documentation = completion.documentation.map(|documentation| match documentation {
            carbon_ide::Documentation::Markdown(value) if client.takes_markdown_completions => {
                Documentation::MarkupContent(MarkupContent { kind: MarkupKind::Markdown, value })
            }
            carbon_ide::Documentation::Markdown(text) | carbon_ide::Documentation::Comment(text) => plain(text),
        });
        let can_go_on = asked.has_plugin && snippet.is_some();
        CompletionItem {
            command: if can_go_on { completion.then.map(follow_up) } else { None },
            insert_text_format: snippet.is_some().then_some(InsertTextFormat::SNIPPET),
            text_edit: Some(TextEdit::new(range, snippet.unwrap_or_else(|| completion.text.clone())).into()),
            additional_text_edits: completion
                .also
                .map(|it| vec![TextEdit::new(snapshot.text.range(it.range), it.text)]),
            label: completion.text,
            filter_text: completion.key,
            kind: Some(item_kind(completion.kind)),
            detail: completion.detail,
            documentation,
            sort_text: Some(format!("{rank:04}")),
            ..CompletionItem::default()
        }
    };
    let items = found.items.into_iter().enumerate().map(item).collect();
    Some(CompletionResponse::List(CompletionList { is_incomplete: found.is_incomplete, items }))
}

fn follow_up(step: FollowUp) -> Command {
    let (title, name) = match step {
        FollowUp::ShowSignature => ("Show the parameters", "carbon-analyzer.showSignature"),
        FollowUp::Complete => ("Show the choices", "carbon-analyzer.complete"),
    };
    Command::new(title.to_owned(), name.to_owned(), None)
}

/// Some editors take a bare string for Markdown.
fn plain(value: String) -> Documentation {
    Documentation::MarkupContent(MarkupContent { kind: MarkupKind::PlainText, value })
}

fn item_kind(kind: CompletionKind) -> CompletionItemKind {
    match kind {
        CompletionKind::Keyword => CompletionItemKind::KEYWORD,
        CompletionKind::Builtin => CompletionItemKind::VALUE,
        CompletionKind::Library | CompletionKind::Symbol(SymbolKind::Namespace) => CompletionItemKind::MODULE,
        CompletionKind::Symbol(SymbolKind::Class | SymbolKind::Impl) => CompletionItemKind::CLASS,
        CompletionKind::Symbol(SymbolKind::Choice) => CompletionItemKind::ENUM,
        CompletionKind::Symbol(SymbolKind::Alternative) => CompletionItemKind::ENUM_MEMBER,
        CompletionKind::Symbol(SymbolKind::Interface) => CompletionItemKind::INTERFACE,
        CompletionKind::Symbol(SymbolKind::Function) => CompletionItemKind::FUNCTION,
        CompletionKind::Symbol(SymbolKind::Method) => CompletionItemKind::METHOD,
        CompletionKind::Symbol(SymbolKind::Field) => CompletionItemKind::FIELD,
        CompletionKind::Symbol(SymbolKind::Variable) => CompletionItemKind::VARIABLE,
        CompletionKind::Symbol(SymbolKind::Constant) => CompletionItemKind::CONSTANT,
        CompletionKind::Symbol(SymbolKind::TypeParameter) => CompletionItemKind::TYPE_PARAMETER,
    }
}

pub fn signature_help(snapshot: &Snapshot, position: Position) -> Option<SignatureHelp> {
    let (file, offset) = snapshot.at(position)?;
    let found = carbon_ide::signature_help(&snapshot.db, file, offset);
    let active_parameter = Some(found.first()?.active as u32);
    let active_signature = found.iter().position(|it| it.active < it.parameters.len()).map_or(0, |it| it as u32);
    let signatures = found.into_iter().map(|it| signature(snapshot, it)).collect();
    Some(SignatureHelp { signatures, active_signature: Some(active_signature), active_parameter })
}

fn signature(snapshot: &Snapshot, help: carbon_ide::SignatureHelp) -> SignatureInformation {
    let carbon_ide::SignatureHelp { label, documentation, parameters, active } = help;
    let parameter = |range: std::ops::Range<usize>| {
        let units = |end: usize| label[..end].encode_utf16().count() as u32;
        let label = if snapshot.client.takes_parameter_offsets {
            ParameterLabel::LabelOffsets([units(range.start), units(range.end)])
        } else {
            ParameterLabel::Simple(label[range].to_owned())
        };
        ParameterInformation { label, documentation: None }
    };
    let parameters = Some(parameters.into_iter().map(parameter).collect());
    let active_parameter = Some(active as u32);
    let documentation = (!documentation.is_empty()).then(|| plain(documentation));
    SignatureInformation { label, documentation, parameters, active_parameter }
}
