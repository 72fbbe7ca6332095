//! Simple scalar helpers for lines. They serve errors and unusual inputs, where speed matters little.

use super::is_blank;
use super::text::UNREADABLE;

pub(super) fn is_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The lines of `text` without their ends, which are LF, CRLF or CR.
pub(super) fn of(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let between_feeds = text.split(|&byte| byte == b'\n');
    between_feeds.flat_map(|lines| lines.strip_suffix(b"\r").unwrap_or(lines).split(|&byte| byte == b'\r'))
}

/// The offset at which the line that holds `offset` starts.
pub(super) fn start(text: &[u8], offset: usize) -> usize {
    text[..offset].iter().rposition(|&byte| is_end(byte)).map_or(0, |end| end + 1)
}

/// How many spaces `line` begins with.
pub(super) fn indent(line: &[u8]) -> usize {
    line.iter().take_while(|&&byte| byte == b' ').count()
}

/// The visible characters of `line`. NULs and unreadable bytes are skipped, so that an input in a wrong
/// encoding is still recognised, and its error can say how to save it.
pub(super) fn visible(line: &[u8]) -> impl Iterator<Item = u8> {
    line.iter().copied().filter(|&byte| !is_blank(byte) && byte != 0 && byte != UNREADABLE)
}

pub(super) fn is_empty(line: &[u8]) -> bool {
    visible(line).next().is_none()
}
