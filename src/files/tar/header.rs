//! Reads the headers in front of one member of a tar archive, and accepts what GNU tar accepts.

use std::io::{self, ErrorKind, Read};

use crate::files::signature::{TAR_BLOCK, has_tar_checksum};

/// The most bytes of headers for one member. The `tar` crate holds long names and extended headers in
/// memory whatever size they claim, so a corrupt archive could otherwise exhaust it.
const MOST_HEADER_BYTES: u64 = 8 << 20;
/// The most blocks of zeros or other bytes after an archive's end: 1 GiB. A stream may be endless.
const MOST_BLOCKS_AFTER_END: usize = 2 << 20;

pub enum Next {
    Member(Header),
    End { has_trailing_bytes: bool },
}

pub struct Header {
    pub kind: Kind,
    pub name: Vec<u8>,
    /// How many bytes of contents follow the header, not counting their padding.
    pub stored_size: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    File,
    /// A file that is stored without its holes. The size includes them.
    Sparse(u64),
    /// The rest of a file that begins in another volume.
    Continued,
    Link,
    Special,
    /// A folder, or a header that describes the whole archive.
    NoFile,
}

/// Reads up to the next member's contents, or to the end of `stream`.
///
/// Reading on past the end marker finds the members of archives that were joined with `cat`, and reaches
/// the checksum at the end of gzip data.
pub fn read_next(stream: &mut dyn Read) -> io::Result<Next> {
    let (mut zero_blocks, mut has_trailing_bytes) = (0, false);
    let mut block = Vec::with_capacity(TAR_BLOCK);
    for _ in 0..MOST_BLOCKS_AFTER_END {
        block.clear();
        let is_whole = stream.take(TAR_BLOCK as u64).read_to_end(&mut block)? == TAR_BLOCK;
        if block.iter().all(|&byte| byte == 0) {
            zero_blocks += usize::from(is_whole);
        } else if zero_blocks >= 2 && !(is_whole && has_tar_checksum(&block)) {
            has_trailing_bytes = true;
        } else if has_trailing_bytes {
            // What looked like the end was a damaged stretch, as members follow it.
            return Err(corrupt());
        } else if !is_whole {
            return Err(cut_off());
        } else if is_volume_label(&block) {
            zero_blocks = 0;
        } else {
            return parse(&block, stream).map(Next::Member);
        }
        if !is_whole {
            return if zero_blocks > 0 { Ok(Next::End { has_trailing_bytes }) } else { Err(cut_off()) };
        }
    }
    Err(corrupt())
}

/// GNU tar leaves a label's size blank, which the `tar` crate refuses.
fn is_volume_label(block: &[u8]) -> bool {
    tar::Header::from_byte_slice(block).entry_type().as_byte() == b'V' && has_tar_checksum(block)
}

/// Each call uses a new `tar::Archive`. One that lived on would own the stream, and could not be passed
/// from one thread to the next.
fn parse(first_block: &[u8], stream: &mut dyn Read) -> io::Result<Header> {
    let mut headers = first_block.chain(stream.take(MOST_HEADER_BYTES));
    match parse_entry(&mut tar::Archive::new(&mut headers)) {
        // These are the `tar` crate's own errors. They quote raw bytes, so they are not shown.
        Err(error) if error.kind() == ErrorKind::Other => {
            Err(if has_tar_checksum(first_block) && stream.read(&mut [0])? == 0 {
                cut_off()
            } else {
                corrupt()
            })
        }
        result => result,
    }
}

fn parse_entry(archive: &mut tar::Archive<impl Read>) -> io::Result<Header> {
    let mut entry = archive.entries()?.next().ok_or_else(corrupt)??;
    let (mut name, size) = (entry.path_bytes().into_owned(), entry.size());
    let type_flag = entry.header().entry_type().as_byte();
    let (mut kind, stored_size) = match type_flag {
        // No contents follow a hard link or a folder, whatever size its header gives.
        b'1' => (Kind::Link, 0),
        b'5' => (Kind::NoFile, 0),
        b'2' => (Kind::Link, size),
        b'3' | b'4' | b'6' => (Kind::Special, size),
        // These are pax's and Solaris's extended headers, and the listing of a folder in a GNU backup.
        b'g' | b'X' | b'D' => (Kind::NoFile, size),
        b'M' => (Kind::Continued, size),
        b'S' => (Kind::Sparse(size), entry.header().entry_size()?),
        // The oldest format marks a folder only by a slash at the end of its name.
        _ if name.ends_with(b"/") => (Kind::NoFile, size),
        // POSIX says to take a type that is unknown as a regular file.
        _ => (Kind::File, size),
    };
    if kind == Kind::File {
        // The pax format stores a sparse file under a made-up name, which the crate does not undo.
        for field in entry.pax_extensions()?.into_iter().flatten().flatten() {
            match field.key_bytes() {
                b"GNU.sparse.name" => name = field.value_bytes().into(),
                b"GNU.sparse.size" | b"GNU.sparse.realsize" => {
                    kind = Kind::Sparse(field.value().ok().and_then(|size| size.parse().ok()).unwrap_or(0));
                }
                _ => {}
            }
        }
    }
    Ok(Header { kind, name, stored_size })
}

pub fn cut_off() -> io::Error {
    io::Error::new(ErrorKind::UnexpectedEof, "the archive is cut off")
}

fn corrupt() -> io::Error {
    io::Error::new(ErrorKind::InvalidData, "the archive is corrupt: a member's header cannot be read")
}
