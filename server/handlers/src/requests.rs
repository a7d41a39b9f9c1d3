//! The handlers. Each applies its change, or notes its document's version, before it first waits.

use std::path::PathBuf;

use ls_types::request::*;
use ls_types::*;

use crate::capabilities::{Client, server_capabilities};
use crate::navigation::{self, Jump};
use crate::session::Status;
use crate::snapshot::{self, Snapshot};
use crate::uri::{document_path, resource_path};
use crate::values::{self, EvaluateParams, Evaluated};
use crate::{Error, Handlers, Result, SERVER_NAME};
use crate::{
    actions, check, colours, completion, diagnostics, formatting, hierarchy, hints, interpreter, reports, structure,
    test_files,
};

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StatusParams {
    text_document: TextDocumentIdentifier,
}

impl Handlers {
    pub(crate) async fn status(&self, params: StatusParams) -> Result<Option<Status>> {
        self.shared.reports.catch_up().await;
        let mut session = self.shared.session.lock();
        session.settle_dialects();
        session.awaits_change = true;
        Ok(session.status(&document_path(&params.text_document.uri)))
    }

    pub(crate) async fn check(&self, params: check::Params) -> Result<check::Checked> {
        check::check(&self.shared, params).await
    }

    pub(crate) async fn interpret(&self, params: interpreter::Params) -> Result<interpreter::Ending> {
        interpreter::run(&self.shared, params).await
    }

    pub(crate) async fn evaluate(&self, params: EvaluateParams) -> Result<Evaluated> {
        let _permit = self.shared.evaluations.acquire().await;
        let uri = params.text_document.uri.clone();
        let evaluate = move |it: &Snapshot| values::evaluate(it, &params);
        let outcome = snapshot::read_for_target(&self.shared, &uri, values::configured_target, evaluate).await?;
        outcome.unwrap_or_else(|| Err("the document is not open".to_owned())).map_err(Error::request_failed)
    }

    /// Answers a request about a position from what its file imports.
    async fn locally<T: Send + 'static>(
        &self,
        at: TextDocumentPositionParams,
        work: impl Fn(&Snapshot, Position) -> Option<T> + Send + Sync + 'static,
    ) -> Result<Option<T>> {
        Ok(snapshot::read(&self.shared, &at.text_document.uri, move |it| work(it, at.position)).await?.flatten())
    }

    /// Answers a request about a position from its whole workspace.
    async fn widely<T: Send + 'static>(
        &self,
        at: TextDocumentPositionParams,
        work: impl Fn(&Snapshot, Position) -> Option<T> + Send + Sync + 'static,
    ) -> Result<Option<T>> {
        Ok(snapshot::read_workspace(&self.shared, &at.text_document.uri, move |it| work(it, at.position))
            .await?
            .flatten())
    }

    async fn jump(&self, params: GotoDefinitionParams, find: Jump) -> Result<Option<GotoDefinitionResponse>> {
        self.widely(params.text_document_position_params, move |it, at| navigation::jump(it, at, find)).await
    }
}

#[expect(missing_docs, reason = "each is the protocol's method that `standard_methods` pairs it with")]
impl Handlers {
    pub async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let mut session = self.shared.session.lock();
        let client = Client::new(params.capabilities);
        session.configuration.client = client;
        #[expect(deprecated, reason = "clients without workspace folders still send a root")]
        let folders = match &params.workspace_folders {
            Some(folders) => folder_paths(folders),
            None => params.root_uri.iter().filter_map(resource_path).collect(),
        };
        session.configuration.folders = folders;
        session.configure(&params.initialization_options.unwrap_or_default());
        let name = SERVER_NAME.to_owned();
        Ok(InitializeResult {
            capabilities: server_capabilities(client),
            server_info: Some(ServerInfo { name, version: Some(env!("CARGO_PKG_VERSION").to_owned()) }),
            ..InitializeResult::default()
        })
    }

    pub fn initialized(&self, _: InitializedParams) {
        let session = self.shared.session.lock();
        if session.configuration.client.watches_files {
            session.outbox.request::<RegisterCapability>(reports::registration());
        }
    }

    pub fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem { uri, version, text, .. } = params.text_document;
        self.shared.change(|session| session.open(uri, version, &text));
    }

    pub fn did_change(&self, params: DidChangeTextDocumentParams) {
        let VersionedTextDocumentIdentifier { uri, version } = params.text_document;
        self.shared.change(|session| session.edit(&uri, version, &params.content_changes));
    }

    pub fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.shared.change(|session| session.close(&params.text_document.uri));
    }

    pub fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        reports::take(&self.shared, params.changes.iter().filter_map(|change| resource_path(&change.uri)).collect());
    }

    pub fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let added = folder_paths(&params.event.added);
        let removed = folder_paths(&params.event.removed);
        self.shared.change(|session| session.change_folders(added, &removed));
    }

    pub fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        self.shared.change(|session| {
            session.configure(&params.settings);
            session.refresh_decorations();
        });
    }

    pub async fn diagnostic(&self, params: DocumentDiagnosticParams) -> Result<DocumentDiagnosticReportResult> {
        diagnostics::pull(&self.shared, &params.text_document.uri).await
    }

    pub async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let InlayHintParams { text_document, range, .. } = params;
        let settings = self.shared.session.lock().configuration.options.inlay_hints;
        snapshot::read(&self.shared, &text_document.uri, move |it| hints::inlay_hints(it, range, settings)).await
    }

    pub async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let uri = params.text_document.uri.clone();
        let (client, version) = {
            let session = self.shared.session.lock();
            (session.configuration.client, session.version_of(&document_path(&uri)))
        };
        let asked = params.clone();
        let edits = snapshot::read_workspace(&self.shared, &uri, move |it| actions::code_actions(it, &asked));
        let (edits, views) = futures::try_join!(edits, self.views.code_actions(&params))?;
        let document = version.map(|version| VersionedTextDocumentIdentifier::new(uri, version));
        Ok(edits.map(|edits| actions::for_client(client, document, [edits, views].concat())))
    }

    pub async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.views.lenses(params).await
    }

    pub async fn code_lens_resolve(&self, lens: CodeLens) -> Result<CodeLens> {
        self.views.resolve_lens(lens).await
    }

    pub async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<LSPAny>> {
        if params.command == actions::APPLY_COMMAND {
            return actions::apply(&self.shared.session.lock(), params.arguments).map(|()| None);
        }
        self.views.execute(params).await
    }

    pub async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        values::hover(&self.shared, params.text_document_position_params).await
    }

    pub async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let is_automatic = params.context.is_some_and(|it| it.trigger_kind == CompletionTriggerKind::TRIGGER_CHARACTER);
        let asked = completion::Asked { is_automatic, has_plugin: self.views.has_plugin() };
        self.widely(params.text_document_position, move |it, at| completion::completion(it, at, asked)).await
    }

    pub async fn signature_help(&self, params: SignatureHelpParams) -> Result<Option<SignatureHelp>> {
        self.locally(params.text_document_position_params, completion::signature_help).await
    }

    pub async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        self.jump(params, |it, file, offset| carbon_ide::definitions_at(&it.db, file, offset)).await
    }

    pub async fn goto_declaration(&self, params: GotoDeclarationParams) -> Result<Option<GotoDeclarationResponse>> {
        self.jump(params, |it, file, offset| carbon_ide::declarations_at(&it.db, file, offset)).await
    }

    pub async fn goto_type_definition(
        &self,
        params: GotoTypeDefinitionParams,
    ) -> Result<Option<GotoTypeDefinitionResponse>> {
        self.jump(params, |it, file, offset| carbon_ide::type_definitions_at(&it.db, file, offset)).await
    }

    pub async fn goto_implementation(
        &self,
        params: GotoImplementationParams,
    ) -> Result<Option<GotoImplementationResponse>> {
        self.jump(params, |it, file, offset| carbon_ide::implementations_at(&it.db, it, file, offset)).await
    }

    pub async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let with_declarations = params.context.include_declaration;
        self.widely(params.text_document_position, move |it, at| navigation::references(it, at, with_declarations))
            .await
    }

    pub async fn document_highlight(&self, params: DocumentHighlightParams) -> Result<Option<Vec<DocumentHighlight>>> {
        self.locally(params.text_document_position_params, navigation::highlights).await
    }

    pub async fn prepare_call_hierarchy(
        &self,
        params: CallHierarchyPrepareParams,
    ) -> Result<Option<Vec<CallHierarchyItem>>> {
        self.widely(params.text_document_position_params, navigation::callable).await
    }

    pub async fn incoming_calls(
        &self,
        params: CallHierarchyIncomingCallsParams,
    ) -> Result<Option<Vec<CallHierarchyIncomingCall>>> {
        self.widely(position_of(params.item.uri, params.item.selection_range), navigation::incoming_calls).await
    }

    pub async fn outgoing_calls(
        &self,
        params: CallHierarchyOutgoingCallsParams,
    ) -> Result<Option<Vec<CallHierarchyOutgoingCall>>> {
        self.widely(position_of(params.item.uri, params.item.selection_range), navigation::outgoing_calls).await
    }

    pub async fn prepare_type_hierarchy(
        &self,
        params: TypeHierarchyPrepareParams,
    ) -> Result<Option<Vec<TypeHierarchyItem>>> {
        self.widely(params.text_document_position_params, hierarchy::prepare).await
    }

    pub async fn supertypes(&self, params: TypeHierarchySupertypesParams) -> Result<Option<Vec<TypeHierarchyItem>>> {
        self.widely(position_of(params.item.uri, params.item.selection_range), hierarchy::supertypes).await
    }

    pub async fn subtypes(&self, params: TypeHierarchySubtypesParams) -> Result<Option<Vec<TypeHierarchyItem>>> {
        self.widely(position_of(params.item.uri, params.item.selection_range), hierarchy::subtypes).await
    }

    pub async fn prepare_rename(&self, params: TextDocumentPositionParams) -> Result<Option<PrepareRenameResponse>> {
        let outcome = self.locally(params, |it, at| Some(navigation::prepare_rename(it, at))).await?;
        outcome.transpose().map_err(Error::request_failed)
    }

    pub async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let rename = move |it: &Snapshot, at| Some(navigation::rename(it, at, &params.new_name));
        self.widely(params.text_document_position, rename).await?.transpose().map_err(Error::request_failed)
    }

    pub async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        snapshot::read(&self.shared, &params.text_document.uri, |it| formatting::format(it, None)).await
    }

    pub async fn range_formatting(&self, params: DocumentRangeFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        snapshot::read(&self.shared, &params.text_document.uri, move |it| formatting::format(it, Some(params.range)))
            .await
    }

    pub async fn on_type_formatting(&self, params: DocumentOnTypeFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.locally(params.text_document_position, formatting::format_typed).await
    }

    pub async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        snapshot::read(&self.shared, &params.text_document.uri, structure::document_symbols).await
    }

    pub async fn document_link(&self, params: DocumentLinkParams) -> Result<Option<Vec<DocumentLink>>> {
        snapshot::read(&self.shared, &params.text_document.uri, test_files::links).await
    }

    pub async fn symbol(&self, params: WorkspaceSymbolParams) -> Result<Option<WorkspaceSymbolResponse>> {
        let found =
            snapshot::read_each_workspace(&self.shared, move |it| structure::workspace_symbols(it, &params.query));
        let mut symbols = Vec::new();
        // Workspaces can share their `Core`.
        for found in found.await? {
            symbols.extend(Vec::from_iter(found.into_iter().filter(|symbol| !symbols.contains(symbol))));
        }
        Ok(Some(WorkspaceSymbolResponse::Flat(symbols)))
    }

    pub async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        snapshot::read(&self.shared, &params.text_document.uri, structure::folding_ranges).await
    }

    pub async fn selection_range(&self, params: SelectionRangeParams) -> Result<Option<Vec<SelectionRange>>> {
        let ranges =
            move |it: &Snapshot| params.positions.iter().map(|&at| structure::selection_range(it, at)).collect();
        snapshot::read(&self.shared, &params.text_document.uri, ranges).await
    }

    pub async fn semantic_tokens_full(&self, params: SemanticTokensParams) -> Result<Option<SemanticTokensResult>> {
        snapshot::read(&self.shared, &params.text_document.uri, |it| colours::semantic_tokens(it, None).into()).await
    }

    pub async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        let tokens = move |it: &Snapshot| colours::semantic_tokens(it, Some(params.range)).into();
        snapshot::read(&self.shared, &params.text_document.uri, tokens).await
    }
}

fn folder_paths(folders: &[WorkspaceFolder]) -> Vec<PathBuf> {
    folders.iter().filter_map(|folder| resource_path(&folder.uri)).collect()
}

fn position_of(uri: Uri, name: Range) -> TextDocumentPositionParams {
    TextDocumentPositionParams::new(TextDocumentIdentifier::new(uri), name.start)
}
