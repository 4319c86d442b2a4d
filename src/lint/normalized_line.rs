//! A line of source in a form that does not depend on its layout.

/// How many bytes other than white space are kept on each side of the caret.
const CONTEXT_LENGTH: usize = 100;

/// Replaces `output` by the line of `text` around `caret`, without comments, outer braces and
/// optional white space. Other bytes than printable ASCII are escaped.
///
/// Baseline files store the result, so a change to it needs a new version of their format.
pub(super) fn normalize_line(text: &[u8], caret: usize, output: &mut String) {
    let (before, after) = text.split_at(caret.min(text.len()));
    let before = before.strip_prefix("\u{feff}".as_bytes()).unwrap_or(before);
    let start = text.len() - after.len() - measure_context(before.iter().rev());
    let mut rest = &text[start..text.len() - after.len() + measure_context(after.iter())];
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let (mut quote, mut is_escaped, mut is_spaced) = (None, false, false);
    output.clear();
    while let [byte, tail @ ..] = rest {
        rest = tail;
        match (*byte, tail) {
            (b'/', [b'/', ..]) if quote.is_none() => break,
            (b'/', [b'*', comment @ ..]) if quote.is_none() => {
                let end = comment.array_windows().position(|pair| pair == b"*/");
                (rest, is_spaced) = (end.map_or_default(|end| &comment[end + 2..]), true);
            }
            (byte, _) if is_space(byte) => is_spaced = true,
            (b'{' | b'}', _) if output.is_empty() => {}
            (byte, _) => {
                if is_spaced && is_word(byte) && output.bytes().next_back().is_some_and(is_word) {
                    output.push(' ');
                }
                match byte.is_ascii_graphic() {
                    true => output.push(byte.into()),
                    false => output.extend(byte.escape_ascii().map(char::from)),
                }
                if matches!(byte, b'"' | b'\'') && !is_escaped {
                    quote = quote.map_or(Some(byte), |open| (open != byte).then_some(open));
                }
                (is_escaped, is_spaced) = (byte == b'\\' && !is_escaped, false);
            }
        }
    }
    output.truncate(output.trim_end_matches(['{', '}', '\\']).len());
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\x0b' | b'\x0c')
}

/// How many of `bytes` are on the caret's line and within [`CONTEXT_LENGTH`].
fn measure_context<'a>(bytes: impl Iterator<Item = &'a u8>) -> usize {
    let mut length = 0;
    let is_in_context = |&&byte: &&u8| {
        length += usize::from(!is_space(byte));
        length <= CONTEXT_LENGTH && !matches!(byte, b'\n' | b'\r')
    };
    bytes.take_while(is_in_context).count()
}
