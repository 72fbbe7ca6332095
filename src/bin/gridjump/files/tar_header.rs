//! Reads the headers in front of one member of a tar archive.

use std::io::{self, ErrorKind, Read};

use tar::EntryType;

use super::signature::TAR_BLOCK;

/// The most bytes between two members' contents. The `tar` crate holds long names and extended headers
/// in memory whatever size they claim, so a corrupt archive could otherwise exhaust it.
const MOST_HEADER_BYTES: u64 = 8 << 20;

pub struct Header {
    pub kind: EntryType,
    pub name: Vec<u8>,
    /// How many bytes of contents follow the header, not counting their padding.
    pub stored_size: u64,
    /// For a file that is stored without its holes, the size with them.
    pub sparse_size: Option<u64>,
}

impl Header {
    /// Leaves `stream` at the member's contents. Returns `None` at the proper end of the archive.
    ///
    /// Each call uses a new `tar::Archive`. One that lived on would own the stream, and could not be
    /// passed between the threads that take turns to read members.
    pub fn read(stream: impl Read) -> io::Result<Option<Self>> {
        let mut limited = stream.take(MOST_HEADER_BYTES);
        match Self::parse(&mut limited) {
            Ok(None) if limited.limit() == 0 => Err(corrupt()),
            // A whole archive has at least one block of zeros after its last member.
            Ok(None) if MOST_HEADER_BYTES - limited.limit() < TAR_BLOCK as u64 => Err(cut_off()),
            // These are the `tar` crate's own errors. They quote raw bytes, so they are not shown.
            Err(error) if error.kind() == ErrorKind::Other => {
                Err(if limited.into_inner().read(&mut [0])? == 0 { cut_off() } else { corrupt() })
            }
            result => result,
        }
    }

    fn parse(stream: impl Read) -> io::Result<Option<Self>> {
        let mut archive = tar::Archive::new(stream);
        // Reading on past the end marker finds the members of archives that were joined with `cat`,
        // and reaches the checksum at the end of gzip data.
        archive.set_ignore_zeros(true);
        let Some(mut entry) = archive.entries()?.next().transpose()? else { return Ok(None) };
        let kind = entry.header().entry_type();
        let mut header =
            Self { kind, name: entry.path_bytes().into(), stored_size: entry.size(), sparse_size: None };
        if kind.is_gnu_sparse() {
            (header.stored_size, header.sparse_size) = (entry.header().entry_size()?, Some(entry.size()));
        } else if kind.is_file() {
            // The pax format stores a sparse file under a made-up name, which the crate does not undo.
            for field in entry.pax_extensions()?.into_iter().flatten().flatten() {
                match field.key_bytes() {
                    b"GNU.sparse.name" => header.name = field.value_bytes().into(),
                    b"GNU.sparse.size" | b"GNU.sparse.realsize" => {
                        header.sparse_size = field.value().ok().and_then(|size| size.parse().ok());
                    }
                    _ => {}
                }
            }
        }
        Ok(Some(header))
    }
}

pub fn cut_off() -> io::Error {
    io::Error::new(ErrorKind::InvalidData, "the archive is cut off")
}

fn corrupt() -> io::Error {
    io::Error::new(ErrorKind::InvalidData, "the archive is corrupt: a member's header cannot be read")
}
