//! The handlers as a service of tower-lsp-server, which keeps the protocol's life cycle and cancels requests.

use std::sync::Arc;

use carbon_handlers::{CUSTOM_METHODS, Handlers, standard_methods};
use serde_json::Value;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::notification::{self, Notification};
use tower_lsp_server::ls_types::request::{self, Request};
use tower_lsp_server::{LanguageServer, LspService};

pub struct Backend(Arc<Handlers>);

pub fn new(handlers: Arc<Handlers>) -> LspService<Backend> {
    let mut builder = LspService::build(|_| Backend(handlers));
    for &method in CUSTOM_METHODS {
        builder = builder.custom_method(method, move |Backend(handlers): &Backend, params: Value| {
            let handlers = handlers.clone();
            async move { handlers.custom_request(method, params).await.map_err(convert) }
        });
    }
    // All messages to the client take the outbox, so the service's own socket is unused.
    let (service, _socket) = builder.finish();
    service
}

fn convert(carbon_handlers::Error { code, message, data }: carbon_handlers::Error) -> Error {
    Error { code: code.into(), message: message.into(), data }
}

macro_rules! forward {
    (
        requests { $($request:ident: $Request:ident,)* }
        notifications { $($notification:ident: $Notification:ident,)* }
    ) => {
        impl LanguageServer for Backend {
            $(async fn $request(
                &self,
                params: <request::$Request as Request>::Params,
            ) -> Result<<request::$Request as Request>::Result> {
                self.0.$request(params).await.map_err(convert)
            })*

            $(async fn $notification(&self, params: <notification::$Notification as Notification>::Params) {
                self.0.$notification(params);
            })*

            async fn shutdown(&self) -> Result<()> {
                Ok(())
            }
        }
    };
}

standard_methods!(forward);
