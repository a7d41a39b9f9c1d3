//! What the client can take, and what the server offers it.

use ls_types::*;
use serde_json::{Value, json};

use crate::text::Encoding;
use crate::{actions, code_view, colours};

#[derive(Clone, Copy, Default)]
pub struct Client {
    pub encoding: Encoding,
    pub takes_markdown_hovers: bool,
    pub takes_markdown_completions: bool,
    pub takes_snippets: bool,
    pub takes_parameter_offsets: bool,
    pub takes_nested_symbols: bool,
    pub takes_versioned_edits: bool,
    pub takes_progress: bool,
    pub takes_action_literals: bool,
    pub applies_edits: bool,
    pub prepares_renames: bool,
    pub watches_files: bool,
    pub pulls_diagnostics: bool,
    pub refreshes_diagnostics: bool,
    pub refreshes_colours: bool,
    pub refreshes_hints: bool,
    pub refreshes_lenses: bool,
    pub shows_documents: bool,
}

/// The library refuses a value that a later version of the protocol has added to an enumeration, though a server must
/// ignore it. So it gets only those parameters of `initialize` that we read, and the capabilities as plain JSON.
pub fn keep_known_parameters(params: &mut Value) {
    let Some(params) = params.as_object_mut() else { return };
    let declared = params.remove("capabilities");
    params.retain(|key, _| ["rootUri", "workspaceFolders", "initializationOptions"].contains(&key.as_str()));
    // Some clients say so that they have no root.
    params.retain(|key, value| key != "rootUri" || *value != "");
    params.insert("capabilities".to_owned(), json!({ "experimental": declared }));
}

impl Client {
    /// `capabilities` are from [`keep_known_parameters`].
    pub fn new(capabilities: ClientCapabilities) -> Client {
        let declared = capabilities.experimental.unwrap_or_default();
        let is_set = |path| declared.pointer(path).is_some_and(|value| *value == true);
        let lists = |path, item: &str| {
            declared.pointer(path).and_then(|it| it.as_array()).is_some_and(|it| it.contains(&item.into()))
        };
        Client {
            encoding: if lists("/general/positionEncodings", "utf-8") { Encoding::Utf8 } else { Encoding::Utf16 },
            takes_markdown_hovers: lists("/textDocument/hover/contentFormat", "markdown"),
            takes_markdown_completions: lists(
                "/textDocument/completion/completionItem/documentationFormat",
                "markdown",
            ),
            takes_snippets: is_set("/textDocument/completion/completionItem/snippetSupport"),
            takes_parameter_offsets: is_set(
                "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
            ),
            takes_nested_symbols: is_set("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            takes_versioned_edits: is_set("/workspace/workspaceEdit/documentChanges"),
            takes_progress: is_set("/window/workDoneProgress"),
            takes_action_literals: declared
                .pointer("/textDocument/codeAction/codeActionLiteralSupport")
                .is_some_and(Value::is_object),
            applies_edits: is_set("/workspace/applyEdit"),
            prepares_renames: is_set("/textDocument/rename/prepareSupport"),
            watches_files: is_set("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            pulls_diagnostics: declared.pointer("/textDocument/diagnostic").is_some_and(Value::is_object),
            refreshes_diagnostics: is_set("/workspace/diagnostics/refreshSupport"),
            refreshes_colours: is_set("/workspace/semanticTokens/refreshSupport"),
            refreshes_hints: is_set("/workspace/inlayHint/refreshSupport"),
            refreshes_lenses: is_set("/workspace/codeLens/refreshSupport"),
            shows_documents: is_set("/window/showDocument/support"),
        }
    }
}

pub fn server_capabilities(client: Client) -> ServerCapabilities {
    let characters = |list: &str| Some(list.chars().map(String::from).collect());
    let change = Some(TextDocumentSyncKind::INCREMENTAL);
    let sync = TextDocumentSyncOptions { open_close: Some(true), change, ..Default::default() };
    let folders =
        WorkspaceFoldersServerCapabilities { supported: Some(true), change_notifications: Some(OneOf::Left(true)) };
    let colours = SemanticTokensOptions {
        legend: colours::legend(),
        range: Some(true),
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    };
    // A client that pulls but can't be told to pull again would miss what an edit does to other files.
    let diagnostics = (client.refreshes_diagnostics || !client.pulls_diagnostics)
        .then(|| DiagnosticOptions { inter_file_dependencies: true, ..Default::default() });
    let action_kinds = actions::KINDS.iter().cloned().chain([code_view::ACTION_KIND]).collect();
    ServerCapabilities {
        position_encoding: Some(match client.encoding {
            Encoding::Utf8 => PositionEncodingKind::UTF8,
            Encoding::Utf16 => PositionEncodingKind::UTF16,
        }),
        text_document_sync: Some(sync.into()),
        diagnostic_provider: diagnostics.map(DiagnosticServerCapabilities::Options),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(match client.takes_action_literals {
            true => CodeActionOptions { code_action_kinds: Some(action_kinds), ..Default::default() }.into(),
            false => true.into(),
        }),
        code_lens_provider: Some(CodeLensOptions { resolve_provider: Some(true) }),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: [code_view::OPEN_COMMAND, actions::APPLY_COMMAND].map(String::from).into(),
            ..Default::default()
        }),
        completion_provider: Some(CompletionOptions { trigger_characters: characters(".>\"/"), ..Default::default() }),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: characters("(,"),
            ..Default::default()
        }),
        definition_provider: Some(OneOf::Left(true)),
        declaration_provider: Some(DeclarationCapability::Simple(true)),
        type_definition_provider: Some(true.into()),
        implementation_provider: Some(true.into()),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        call_hierarchy_provider: Some(true.into()),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        rename_provider: Some(match client.prepares_renames {
            true => OneOf::Right(RenameOptions {
                prepare_provider: Some(true),
                work_done_progress_options: Default::default(),
            }),
            false => OneOf::Left(true),
        }),
        semantic_tokens_provider: Some(colours.into()),
        document_formatting_provider: Some(OneOf::Left(true)),
        document_range_formatting_provider: Some(OneOf::Left(true)),
        document_link_provider: Some(DocumentLinkOptions {
            resolve_provider: None,
            work_done_progress_options: Default::default(),
        }),
        document_on_type_formatting_provider: Some(DocumentOnTypeFormattingOptions {
            first_trigger_character: ";".to_owned(),
            more_trigger_character: characters("}"),
        }),
        folding_range_provider: Some(true.into()),
        selection_range_provider: Some(true.into()),
        workspace: Some(WorkspaceServerCapabilities { workspace_folders: Some(folders), ..Default::default() }),
        ..ServerCapabilities::default()
    }
}

/// Adds to the response to `initialize` what [`ServerCapabilities`] has no field for. Other messages stay as they are.
pub fn announce_the_rest(message: &mut Value) {
    if let Some(Value::Object(capabilities)) = message.pointer_mut("/result/capabilities") {
        capabilities.insert("typeHierarchyProvider".to_owned(), true.into());
    }
}
