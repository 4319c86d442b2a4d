//! What the client supports, and what the server announces.

use std::path::PathBuf;

use gen_lsp_types::{
    CodeActionKind, CodeActionOptions, InitializeParams, InitializeResult, MarkupKind,
    PositionEncodingKind, ServerCapabilities, ServerInfo, TextDocumentSyncKind,
    TextDocumentSyncOptions, WorkspaceFolders,
};

use super::text::Encoding;
use super::uri::parse_file_uri;

pub const SERVER_NAME: &str = "floatty";
pub const FIX_ALL_KIND: CodeActionKind = CodeActionKind::new("source.fixAll.floatty");

const ENCODINGS: [(Encoding, PositionEncodingKind); 3] = [
    (Encoding::Utf8, PositionEncodingKind::UTF8),
    (Encoding::Utf16, PositionEncodingKind::UTF16),
    (Encoding::Utf32, PositionEncodingKind::UTF32),
];

#[derive(Debug)]
pub struct Client {
    pub encoding: Encoding,
    pub has_markdown_hover: bool,
    pub has_versioned_edits: bool,
    /// The workspace's directories.
    pub roots: Vec<PathBuf>,
}

impl Client {
    pub fn new(params: InitializeParams) -> Self {
        let capabilities = params.capabilities;
        // The client lists its preference first.
        let offered = capabilities.general.and_then(|general| general.position_encodings);
        let encoding = offered.into_iter().flatten().find_map(|offered| {
            ENCODINGS.into_iter().find_map(|(encoding, kind)| (kind == offered).then_some(encoding))
        });
        let formats = capabilities.text_document.and_then(|text| text.hover?.content_format);
        let directories = match params.workspace_folders_initialize_params.workspace_folders {
            Some(WorkspaceFolders::WorkspaceFolderList(list)) => list,
            _ => Vec::new(),
        };
        #[expect(deprecated, reason = "some clients send only `rootUri`")]
        let uris =
            params.root_uri.into_iter().chain(directories.into_iter().map(|entry| entry.uri));
        Self {
            encoding: encoding.unwrap_or_default(),
            has_markdown_hover: formats.is_some_and(|list| list.contains(&MarkupKind::Markdown)),
            has_versioned_edits: (capabilities.workspace)
                .and_then(|workspace| workspace.workspace_edit?.document_changes)
                .unwrap_or(false),
            roots: uris.filter_map(|uri| parse_file_uri(&uri)).collect(),
        }
    }

    pub fn make_initialize_result(&self) -> InitializeResult {
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::Incremental),
            save: Some(true.into()),
            ..Default::default()
        };
        let code_actions = CodeActionOptions {
            code_action_kinds: Some(vec![CodeActionKind::QuickFix, FIX_ALL_KIND]),
            ..Default::default()
        };
        let capabilities = ServerCapabilities {
            position_encoding: (ENCODINGS.into_iter())
                .find_map(|(encoding, kind)| (encoding == self.encoding).then_some(kind)),
            text_document_sync: Some(sync.into()),
            hover_provider: Some(true.into()),
            code_action_provider: Some(code_actions.into()),
            ..Default::default()
        };
        let info = ServerInfo::new(SERVER_NAME.into(), Some(env!("CARGO_PKG_VERSION").into()));
        InitializeResult::new(capabilities, Some(info))
    }
}
