//! `file` URIs, as in RFC 8089.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');

/// The path that `uri` names, unless it has another scheme, is remote or is not UTF-8.
pub fn parse_file_uri(uri: &Uri) -> Option<PathBuf> {
    let (_, rest) =
        uri.0.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let rest = percent_decode_str(rest).decode_utf8().ok().filter(|rest| !rest.contains('\0'))?;
    let local = ["//localhost", "//"]
        .into_iter()
        .find_map(|authority| rest.strip_prefix(authority).filter(|path| path.starts_with('/')));
    let path = match local {
        Some(path) if cfg!(windows) => &path[1..],
        Some(path) => path,
        None if rest.starts_with("//") && !cfg!(windows) => return None,
        None => &rest,
    };
    Some(PathBuf::from(path)).filter(|path| path.is_absolute())
}

/// The URI of the absolute `path`, if that is UTF-8.
pub fn make_file_uri(path: &Path) -> Option<Uri> {
    let mut path = path.to_str()?.to_owned();
    if cfg!(windows) {
        let plain = path.replace(r"\\?\UNC\", r"\\").replace(r"\\?\", "").replace('\\', "/");
        path = plain.strip_prefix("//").map_or_else(|| format!("/{plain}"), String::from);
    }
    Some(Uri(format!("file://{}", utf8_percent_encode(&path, ESCAPED))))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn path_with_reserved_characters_round_trips() {
        let uri = make_file_uri("/a b/é#%?[1].c".as_ref()).unwrap();
        assert_eq!(uri.0, "file:///a%20b/%C3%A9%23%25%3F%5B1%5D.c");
        assert_eq!(parse_file_uri(&uri), Some("/a b/é#%?[1].c".into()));
    }

    #[test]
    fn only_local_file_uris_have_a_path() {
        for local in ["file:///a.c", "file:/a.c", "FILE://localhost/a.c"] {
            assert_eq!(parse_file_uri(&local.into()), Some("/a.c".into()), "{local}");
        }
        for other in ["untitled:1", "file://host/a.c", "file:a.c", "file:///%ff", "file:///%00", ""]
        {
            assert_eq!(parse_file_uri(&other.into()), None, "{other}");
        }
    }
}
