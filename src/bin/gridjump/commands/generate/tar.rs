//! Writes a tar archive whose bytes depend on nothing but its members' names and contents.
//!
//! `tar::Builder` would write the end marker when it is dropped. Here the caller does, so that a run which
//! fails leaves an archive that every reader sees as cut off.

const TAR_BLOCK: usize = size_of::<tar::Header>();

pub const END_MARKER: [u8; 2 * TAR_BLOCK] = [0; _];

/// Every member's modification time: 2024-12-15, in seconds since 1970. GNU tar warns of a time of zero.
const MODIFIED: u64 = 1_734_220_800;

/// Appends a member to `archive`, which must hold only whole members.
pub fn append(archive: &mut Vec<u8>, name: &str, contents: String) {
    let mut header = tar::Header::new_ustar();
    header.set_path(name).expect("a generated name is short and relative");
    header.set_entry_type(tar::EntryType::Regular);
    header.set_size(contents.len() as u64);
    header.set_mode(0o644);
    header.set_uid(0);
    header.set_gid(0);
    header.set_mtime(MODIFIED);
    header.set_cksum();
    archive.reserve(contents.len() + 2 * TAR_BLOCK);
    archive.extend_from_slice(header.as_bytes());
    archive.extend_from_slice(contents.as_bytes());
    archive.resize(archive.len().next_multiple_of(TAR_BLOCK), 0);
}
