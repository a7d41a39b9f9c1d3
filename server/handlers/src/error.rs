//! Why a request gets no result.

use ls_types::error_codes::{CONTENT_MODIFIED, REQUEST_FAILED};
use serde::Serialize;
use serde_json::Value;

/// The outcome of a request.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An error object of JSON-RPC.
#[derive(Debug, Serialize)]
pub struct Error {
    /// One of JSON-RPC's or the protocol's numbers.
    pub code: i64,
    /// Editors show it to the user.
    pub message: String,
    /// What a plugin needs to know besides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Value>,
}

impl Error {
    fn new(code: i64, message: impl ToString) -> Error {
        Error { code, message: message.to_string(), data: None }
    }

    pub(crate) fn method_not_found() -> Error {
        Error::new(-32601, "Method not found")
    }

    pub(crate) fn invalid_params(message: impl ToString) -> Error {
        Error::new(-32602, message)
    }

    /// A bug of ours.
    pub fn internal(message: String) -> Error {
        Error::new(-32603, message)
    }

    pub(crate) fn content_modified() -> Error {
        Error::new(CONTENT_MODIFIED, "Content modified")
    }

    /// The request was sound, but can't be met.
    pub(crate) fn request_failed(message: String) -> Error {
        Error::new(REQUEST_FAILED, message)
    }
}
