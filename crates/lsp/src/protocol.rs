//! The parts of the Language Server Protocol, version 3.17, that several features use.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Position {
    pub line: usize,
    pub character: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

#[derive(Clone, Copy)]
pub enum ErrorCode {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    InternalError = -32603,
    ServerNotInitialized = -32002,
    RequestFailed = -32803,
}

#[derive(Debug, Serialize)]
pub struct Error {
    pub code: i32,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Error>;

impl ErrorCode {
    pub fn with(self, message: impl Into<String>) -> Error {
        Error { code: self as i32, message: message.into() }
    }
}

/// The parameter at a path such as `/textDocument/uri`. An `Option` may be absent.
pub fn parameter<T: DeserializeOwned>(params: &Value, path: &str) -> Result<T> {
    T::deserialize(params.pointer(path).unwrap_or(&Value::Null))
        .map_err(|error| ErrorCode::InvalidParams.with(format!("params{}: {error}", path.replace('/', "."))))
}
