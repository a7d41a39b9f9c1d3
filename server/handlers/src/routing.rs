//! Which handler a message goes to.

use futures::FutureExt;
use futures::future::BoxFuture;
use ls_types::notification::Notification;
use ls_types::request::{Initialize, Request, Shutdown};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{Error, Handlers, Result, capabilities};

/// Calls the macro `$then` with the protocol's methods that have parameters and a handler. Each is the name of a method
/// of [`Handlers`], and its type in [`ls_types`].
#[macro_export]
macro_rules! standard_methods {
    ($then:ident) => {
        $then! {
            requests {
                initialize: Initialize,
                code_action: CodeActionRequest,
                code_lens: CodeLensRequest,
                code_lens_resolve: CodeLensResolve,
                completion: Completion,
                diagnostic: DocumentDiagnosticRequest,
                document_highlight: DocumentHighlightRequest,
                document_link: DocumentLinkRequest,
                document_symbol: DocumentSymbolRequest,
                execute_command: ExecuteCommand,
                folding_range: FoldingRangeRequest,
                formatting: Formatting,
                goto_declaration: GotoDeclaration,
                goto_definition: GotoDefinition,
                goto_implementation: GotoImplementation,
                goto_type_definition: GotoTypeDefinition,
                hover: HoverRequest,
                incoming_calls: CallHierarchyIncomingCalls,
                inlay_hint: InlayHintRequest,
                on_type_formatting: OnTypeFormatting,
                outgoing_calls: CallHierarchyOutgoingCalls,
                prepare_call_hierarchy: CallHierarchyPrepare,
                prepare_rename: PrepareRenameRequest,
                prepare_type_hierarchy: TypeHierarchyPrepare,
                range_formatting: RangeFormatting,
                references: References,
                rename: Rename,
                selection_range: SelectionRangeRequest,
                semantic_tokens_full: SemanticTokensFullRequest,
                semantic_tokens_range: SemanticTokensRangeRequest,
                signature_help: SignatureHelpRequest,
                subtypes: TypeHierarchySubtypes,
                supertypes: TypeHierarchySupertypes,
                symbol: WorkspaceSymbolRequest,
            }
            notifications {
                initialized: Initialized,
                did_change: DidChangeTextDocument,
                did_change_configuration: DidChangeConfiguration,
                did_change_watched_files: DidChangeWatchedFiles,
                did_change_workspace_folders: DidChangeWorkspaceFolders,
                did_close: DidCloseTextDocument,
                did_open: DidOpenTextDocument,
            }
        }
    };
}

macro_rules! route_standard {
    (
        requests { $($request:ident: $Request:ident,)* }
        notifications { $($notification:ident: $Notification:ident,)* }
    ) => {
        impl Handlers {
            async fn standard_request(&self, method: &str, params: Value) -> Result<Value> {
                match method {
                    $(ls_types::request::$Request::METHOD => Ok(json!(self.$request(parse(params)?).await?)),)*
                    Shutdown::METHOD => Ok(Value::Null),
                    _ => self.custom_request(method, params).await,
                }
            }

            fn notification(&self, method: &str, params: Value) -> Result<()> {
                match method {
                    $(ls_types::notification::$Notification::METHOD => self.$notification(parse(params)?),)*
                    _ => return Err(Error::method_not_found()),
                }
                Ok(())
            }
        }
    };
}

standard_methods!(route_standard);

macro_rules! route_custom {
    ($($method:literal => $($handler:ident).+,)*) => {
        /// Our own requests, which [`Handlers::custom_request`] answers.
        pub const CUSTOM_METHODS: &[&str] = &[$($method),*];

        impl Handlers {
            /// Answers one of [`CUSTOM_METHODS`].
            pub fn custom_request<'a>(&'a self, method: &'a str, params: Value) -> BoxFuture<'a, Result<Value>> {
                match method {
                    $($method => async { Ok(json!(self.$($handler).+(parse(params)?).await?)) }.boxed(),)*
                    _ => async { Err(Error::method_not_found()) }.boxed(),
                }
            }
        }
    };
}

route_custom! {
    "carbon-analyzer/status" => status,
    "carbon-analyzer/evaluate" => evaluate,
    "carbon-analyzer/check" => check,
    "carbon-analyzer/interpret" => interpret,
    "carbon-analyzer/follow" => views.follow,
    "carbon-analyzer/codeView" => views.code_view,
    "carbon-analyzer/codeDiff" => views.diff,
    "carbon-analyzer/targets" => views.targets,
    "carbon-analyzer/explain" => views.explain,
    "carbon-analyzer/build" => views.build,
}

pub(crate) fn parse<T: DeserializeOwned>(params: Value) -> Result<T> {
    serde_json::from_value(params).map_err(Error::invalid_params)
}

impl Handlers {
    /// Makes a message from the client fit the types of [`ls_types`], which are stricter than editors are. A caller
    /// with a router of its own must pass each message through here first.
    pub fn admit(&self, message: &mut Value) {
        if message["method"] == Initialize::METHOD {
            capabilities::keep_known_parameters(&mut message["params"]);
        }
        self.shared.outbox.spellings.repair(message);
    }

    /// Takes any message from the client, and sends the response if it is a request. Dropping the future cancels it.
    /// The order of `initialize`, `shutdown` and `exit` is for the caller to enforce.
    pub async fn receive(&self, mut message: Value) {
        self.admit(&mut message);
        let params = message.get_mut("params").map(Value::take).unwrap_or_default();
        // Without a method, it is the reply to a request of ours.
        let Some(method) = message["method"].as_str() else { return };
        match message.get("id") {
            Some(id) => self.shared.outbox.respond(id, self.standard_request(method, params).await),
            // The protocol has no reply to a bad notification.
            None => _ = self.notification(method, params),
        }
    }
}
