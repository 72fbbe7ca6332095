//! Writes a tar archive whose bytes depend on nothing but its members' names and contents.

use std::io::{self, BufWriter, Write};

use super::signature::TAR_BLOCK;

/// Every member's modification time: 2024-12-15, in seconds since 1970. GNU tar warns of a time of zero.
const MODIFIED: u64 = 1_734_220_800;

/// Unlike `tar::Builder`, this writes no end marker when it is dropped, so that a run which fails
/// leaves an archive that every reader sees as cut off.
pub struct TarWriter<W: Write>(BufWriter<W>);

impl<W: Write> TarWriter<W> {
    pub fn new(out: W) -> Self {
        Self(BufWriter::with_capacity(64 << 10, out))
    }

    pub fn append(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        let mut header = tar::Header::new_ustar();
        header.set_path(name)?;
        header.set_entry_type(tar::EntryType::Regular);
        header.set_size(contents.len() as u64);
        header.set_mode(0o644);
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(MODIFIED);
        header.set_cksum();
        let padding = contents.len().next_multiple_of(TAR_BLOCK) - contents.len();
        [header.as_bytes(), contents, &[0; TAR_BLOCK][..padding]]
            .into_iter()
            .try_for_each(|bytes| self.0.write_all(bytes))
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.write_all(&[0; 2 * TAR_BLOCK])?;
        self.0.flush()
    }
}
