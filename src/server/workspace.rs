//! The open documents, and the session that checks them.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use gen_lsp_types::{TextDocumentContentChangeEvent as Change, TextDocumentItem, Uri};

use super::capabilities::Client;
use super::text::Text;
use super::uri::{make_file_uri, parse_file_uri};
use crate::project::{ProjectOptions, Session};

#[derive(Clone, Debug)]
pub struct Document {
    pub uri: Uri,
    /// `None` for a file that is not open.
    pub version: Option<i32>,
    pub text: Text,
}

#[derive(Debug)]
pub struct Workspace {
    pub client: Client,
    pub session: Session,
    /// By the path in the URI. Two paths can lead to one file.
    documents: BTreeMap<PathBuf, (PathBuf, Rc<Document>)>,
}

impl Workspace {
    pub fn new(client: Client, mut options: ProjectOptions) -> Self {
        options.untrusted_directories.extend_from_slice(&client.roots);
        Self { client, session: Session::new(options), documents: BTreeMap::new() }
    }

    /// Opens `item`, unless it is not a local file.
    pub fn open(&mut self, item: TextDocumentItem) {
        let Some(path) = parse_file_uri(&item.uri) else { return };
        let text = Text::new(item.text.into_bytes(), self.client.encoding);
        self.store(path, Document { uri: item.uri, version: Some(item.version), text });
    }

    /// Applies `changes` in order, if the document is open.
    pub fn change(&mut self, uri: Uri, version: i32, changes: Vec<Change>) {
        let entry = parse_file_uri(&uri).and_then(|path| self.documents.remove_entry(&path));
        let Some((path, (_, document))) = entry else { return };
        let mut text = Rc::unwrap_or_clone(document).text;
        for change in changes {
            match change {
                Change::TextDocumentContentChangePartial(change) => {
                    text.replace(change.range, &change.text);
                }
                Change::TextDocumentContentChangeWholeDocument(change) => {
                    text = Text::new(change.text.into_bytes(), self.client.encoding);
                }
            }
        }
        self.store(path, Document { uri, version: Some(version), text });
    }

    fn store(&mut self, path: PathBuf, document: Document) {
        let real_path = self.session.set_text(&path, document.text.bytes());
        // Only the document that was changed last has the text that is checked.
        self.documents.insert(path, (real_path, Rc::new(document)));
    }

    /// Closes the document, and returns whether it was open.
    pub fn close(&mut self, uri: &Uri) -> bool {
        let entry = parse_file_uri(uri).and_then(|path| self.documents.remove(&path));
        let Some((real_path, _)) = entry else { return false };
        self.session.close(&real_path);
        for (path, (_, alias)) in self.documents.iter().filter(|(_, (real, _))| *real == real_path)
        {
            self.session.set_text(path, alias.text.bytes());
        }
        true
    }

    /// The real path and the open document of `uri`, if its text is the one that is checked.
    pub fn get_document(&self, uri: &Uri) -> Option<(PathBuf, Rc<Document>)> {
        let entry = self.documents.get(&parse_file_uri(uri)?).cloned();
        entry.filter(|(real_path, document)| self.is_checked(real_path, document))
    }

    /// The open documents whose text is checked as the file at `real_path`.
    pub fn list_documents(&self, real_path: &Path) -> impl Iterator<Item = &Rc<Document>> {
        let entries = self.documents.values();
        entries
            .filter(move |(real, document)| real == real_path && self.is_checked(real, document))
            .map(|(_, document)| document)
    }

    fn is_checked(&self, real_path: &Path, document: &Document) -> bool {
        self.documents.values().filter(|(real, _)| real == real_path).count() == 1
            || (self.session.file_system().read_bytes(real_path))
                .is_some_and(|checked| checked == document.text.bytes())
    }
}

/// The documents that one response refers to, whether open or on disk.
pub struct DocumentCache<'a> {
    workspace: &'a Workspace,
    documents: HashMap<PathBuf, Option<Rc<Document>>>,
}

impl<'a> DocumentCache<'a> {
    pub fn new(workspace: &'a Workspace) -> Self {
        Self { workspace, documents: HashMap::new() }
    }

    pub fn get(&mut self, path: &Path) -> Option<&Document> {
        let workspace = self.workspace;
        let load = || {
            let file_system = workspace.session.file_system();
            let real_path = file_system.real_path(path);
            workspace.list_documents(&real_path).next().cloned().or_else(|| {
                let text =
                    Text::from_disk(file_system.read_bytes(path)?, workspace.client.encoding);
                Some(Rc::new(Document { uri: make_file_uri(&real_path)?, version: None, text }))
            })
        };
        self.documents.entry(path.to_owned()).or_insert_with(load).as_deref()
    }
}
