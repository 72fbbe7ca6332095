//! Decompresses a gzip file as `gzip -d` does.

use std::io::{self, BufRead, ErrorKind, Read};

use flate2::bufread::GzDecoder;

/// Reads every gzip member in turn. Unlike flate2's `MultiGzDecoder`, it accepts the zero bytes with
/// which the `tar` of macOS and BSD pads what it writes to a pipe.
///
/// The end is reached only once every checksum has passed. After an error, every read gives it again.
pub struct Gunzip<R> {
    /// `None` after the last member.
    member: Option<GzDecoder<R>>,
    failed: Option<ErrorKind>,
    /// Text after the last member is an error, unless this is set because the contents mark their own end.
    pub allows_trailing_text: bool,
    pub has_trailing_text: bool,
}

impl<R: BufRead> Gunzip<R> {
    pub fn new(compressed: R) -> Self {
        let member = Some(GzDecoder::new(compressed));
        Self { member, failed: None, allows_trailing_text: false, has_trailing_text: false }
    }

    fn inflate(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let rest = skip_zeros(member.get_mut())?;
            // A member starts with control characters, and still has some if its start is damaged.
            let is_text = |byte: &u8| !byte.is_ascii_control() || byte.is_ascii_whitespace();
            self.has_trailing_text =
                self.allows_trailing_text && !rest.is_empty() && rest.iter().all(is_text);
            let has_more = !rest.is_empty() && !self.has_trailing_text;
            self.member =
                self.member.take().filter(|_| has_more).map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
    }
}

impl<R: BufRead> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let result = self.failed.map_or_else(|| self.inflate(buffer), |kind| Err(kind.into()));
        result.map_err(|error| {
            self.failed = Some(error.kind()).filter(|&kind| kind != ErrorKind::Interrupted);
            match error.kind() {
                ErrorKind::UnexpectedEof => {
                    io::Error::new(ErrorKind::UnexpectedEof, "the gzip data is cut off")
                }
                ErrorKind::InvalidInput | ErrorKind::InvalidData => corrupt(),
                _ => error,
            }
        })
    }
}

pub fn corrupt() -> io::Error {
    io::Error::new(ErrorKind::InvalidData, "the gzip data is corrupt, so no answer from it can be trusted")
}

/// Returns the first bytes that follow the zeros.
fn skip_zeros(reader: &mut impl BufRead) -> io::Result<&[u8]> {
    loop {
        match reader.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
            0 => return reader.fill_buf(),
            zeros => reader.consume(zeros),
        }
    }
}
