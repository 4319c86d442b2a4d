//! The server's life cycle, and the dispatch of messages.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::mem;
use std::path::{Path, PathBuf};

use gen_lsp_types::{
    self as lsp, DidChangeTextDocumentParams, DidChangeWatchedFilesParams,
    DidCloseTextDocumentParams, DidOpenTextDocumentParams, HoverParams, LogMessageNotification,
    LogMessageParams, LspNotificationMethod, LspRequestMethod, MessageType,
    PublishDiagnosticsNotification, PublishDiagnosticsParams, ShowMessageNotification,
    ShowMessageParams,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, from_value, to_value};

use super::actions::list_code_actions;
use super::capabilities::Client;
use super::diagnostics::DiagnosticConverter;
use super::hover::make_hover;
use super::transport::parse_message;
use super::uri::parse_file_uri;
use super::workspace::Workspace;
use crate::project::{DiskScan, ProjectOptions};

/// How the client ended the session. The protocol asks for exit status 0 and 1, respectively.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// It sent `shutdown` first.
    AfterShutdown,
    /// It did not.
    WithoutShutdown,
}

#[derive(Debug)]
enum State {
    Uninitialized(Box<ProjectOptions>),
    Running(Box<Workspace>),
    ShutDown,
}

#[derive(Debug, thiserror::Error)]
enum RequestError {
    #[error("the first request must be `initialize`")]
    NotInitialized,
    #[error("the server is already initialized")]
    AlreadyInitialized,
    #[error("the server is shut down")]
    ShutDown,
    #[error("unknown method `{0}`")]
    UnknownMethod(String),
    #[error("invalid parameters: {0}")]
    InvalidParams(#[from] serde_json::Error),
}

impl RequestError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::NotInitialized => ErrorCode::ServerNotInitialized,
            Self::AlreadyInitialized | Self::ShutDown => ErrorCode::InvalidRequest,
            Self::UnknownMethod(_) => ErrorCode::MethodNotFound,
            Self::InvalidParams(_) => ErrorCode::InvalidParams,
        }
    }
}

/// A language server for one client. The calling thread needs a stack of 64 MiB.
#[derive(Debug)]
pub struct Server {
    state: State,
    next_scan: DiskScan,
    /// The warnings about the project that the user has seen.
    shown_warnings: BTreeSet<String>,
}

impl Server {
    /// A server that checks each document as `check` does with `options`.
    pub fn new(options: ProjectOptions) -> Self {
        let state = State::Uninitialized(Box::new(options));
        Self { state, next_scan: DiskScan::Edited, shown_warnings: BTreeSet::new() }
    }

    /// Handles the JSON `body` of one message, and writes framed messages to `output`. It returns
    /// `Some` for `exit`. A malformed message gets an error response.
    ///
    /// # Errors
    ///
    /// If `output` fails.
    pub fn handle_message(
        &mut self,
        body: &[u8],
        output: &mut impl Write,
    ) -> io::Result<Option<Exit>> {
        match parse_message(body) {
            Err(rejection) => rejection.write(output)?,
            Ok(Message::Request(Request { id, method, params })) => {
                self.publish_diagnostics(output)?;
                Message::from(match self.answer_request(&method, params) {
                    Ok(result) => Response { id, response_result: Ok(result) },
                    Err(error) => Response::new_err(id, error.code() as i32, error.to_string()),
                })
                .write(output)?;
            }
            Ok(Message::Notification(Notification { method, params })) => {
                match LspNotificationMethod::from(&*method) {
                    LspNotificationMethod::Exit => return Ok(Some(self.exit_kind())),
                    method => match self.apply_notification(method, params) {
                        Ok(cleared) => cleared.into_iter().try_for_each(|params| {
                            notify::<PublishDiagnosticsNotification>(params, output)
                        })?,
                        Err(error) => {
                            let message = format!("invalid parameters of `{method}`: {error}");
                            let params = LogMessageParams::new(MessageType::Error, message);
                            notify::<LogMessageNotification>(params, output)?;
                        }
                    },
                }
            }
            // The server sends no requests.
            Ok(Message::Response(_)) => {}
        }
        Ok(None)
    }

    /// Checks the documents that the messages so far have affected, and writes their diagnostics.
    ///
    /// # Errors
    ///
    /// If `output` fails.
    pub fn publish_diagnostics(&mut self, output: &mut impl Write) -> io::Result<()> {
        let State::Running(workspace) = &mut self.state else { return Ok(()) };
        for path in workspace.session.update(mem::replace(&mut self.next_scan, DiskScan::Edited)) {
            let (kind, messages) = match workspace.session.list_warnings(&path) {
                Ok(warnings) => (MessageType::Warning, warnings),
                Err(error) => (MessageType::Error, vec![error]),
            };
            for message in messages {
                if self.shown_warnings.insert(message.to_owned()) {
                    let params = ShowMessageParams::new(kind, format!("floatty: {message}"));
                    notify::<ShowMessageNotification>(params, output)?;
                }
            }
            let findings = workspace.session.list_findings(&path);
            for document in workspace.list_documents(&path) {
                let mut converter = DiagnosticConverter::new(workspace, &path, &document.text);
                let (uri, diagnostics) = (document.uri.clone(), converter.convert_all(&findings));
                let params = PublishDiagnosticsParams::new(uri, document.version, diagnostics);
                notify::<PublishDiagnosticsNotification>(params, output)?;
            }
        }
        Ok(())
    }

    /// Makes the next [`publish_diagnostics`](Self::publish_diagnostics) look for changes on disk
    /// for all documents, and not only for the edited ones.
    pub fn request_disk_scan(&mut self) {
        self.next_scan = DiskScan::All;
    }

    pub(super) fn exit_kind(&self) -> Exit {
        match self.state {
            State::ShutDown => Exit::AfterShutdown,
            _ => Exit::WithoutShutdown,
        }
    }

    pub(super) fn workspace_root(&self) -> Option<&Path> {
        let State::Running(workspace) = &self.state else { return None };
        workspace.client.roots.first().map(PathBuf::as_path)
    }

    fn answer_request(&mut self, method: &str, params: Value) -> Result<Value, RequestError> {
        use LspRequestMethod::{Initialize, Shutdown, TextDocumentCodeAction, TextDocumentHover};
        match (&mut self.state, method.into()) {
            (State::Uninitialized(options), Initialize) => {
                let client = Client::new(from_value(params)?);
                let result = to_value(client.make_initialize_result())?;
                self.state = State::Running(Box::new(Workspace::new(client, mem::take(options))));
                Ok(result)
            }
            (State::Uninitialized(_), _) => Err(RequestError::NotInitialized),
            (State::ShutDown, _) => Err(RequestError::ShutDown),
            (State::Running(_), Initialize) => Err(RequestError::AlreadyInitialized),
            (State::Running(_), Shutdown) => {
                self.state = State::ShutDown;
                Ok(Value::Null)
            }
            (State::Running(workspace), TextDocumentCodeAction) => {
                Ok(to_value(list_code_actions(workspace, &from_value(params)?))?)
            }
            (State::Running(workspace), TextDocumentHover) => {
                let params: HoverParams = from_value(params)?;
                Ok(to_value(make_hover(workspace, &params.text_document_position_params))?)
            }
            (State::Running(_), _) => Err(RequestError::UnknownMethod(method.to_owned())),
        }
    }

    /// Returns the empty diagnostics of a document that was closed.
    fn apply_notification(
        &mut self,
        method: LspNotificationMethod,
        params: Value,
    ) -> serde_json::Result<Option<PublishDiagnosticsParams>> {
        use LspNotificationMethod::*;
        let State::Running(workspace) = &mut self.state else { return Ok(None) };
        match method {
            TextDocumentDidOpen => {
                workspace.open(from_value::<DidOpenTextDocumentParams>(params)?.text_document);
            }
            TextDocumentDidChange => {
                let DidChangeTextDocumentParams { text_document, content_changes } =
                    from_value(params)?;
                let uri = text_document.text_document_identifier.uri;
                workspace.change(uri, text_document.version, content_changes);
            }
            TextDocumentDidClose => {
                let uri = from_value::<DidCloseTextDocumentParams>(params)?.text_document.uri;
                let was_open = workspace.close(&uri);
                return Ok(was_open.then(|| PublishDiagnosticsParams::new(uri, None, Vec::new())));
            }
            WorkspaceDidChangeWatchedFiles => {
                let events = from_value::<DidChangeWatchedFilesParams>(params)?.changes;
                for path in events.iter().filter_map(|event| parse_file_uri(&event.uri)) {
                    workspace.session.notify_changed(&path);
                }
                self.request_disk_scan();
            }
            TextDocumentDidSave | WorkspaceDidChangeConfiguration => self.request_disk_scan(),
            _ => {}
        }
        Ok(None)
    }
}

fn notify<N: lsp::Notification>(params: N::Params, output: &mut impl Write) -> io::Result<()> {
    Message::from(Notification::new(N::METHOD.into(), params)).write(output)
}
