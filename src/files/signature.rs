//! Recognises archives and compressed files by their first bytes, whatever they are named.

/// The size of a tar header, and so the most bytes that [`Signature::of`] looks at.
pub const TAR_BLOCK: usize = 512;

#[derive(Clone, Copy)]
pub enum Signature {
    Tar,
    Gzip,
    Zip,
    /// A format that gridjump does not read, with a message that says what to do.
    Unsupported(&'static str),
}

const UNSUPPORTED: [(&[u8], &str); 6] = [
    (b"PK\x07\x08", "a split zip archive; join it first, as in: zip -s 0 FILE --out whole.zip"),
    (b"PK\x05\x06", "an empty zip archive"),
    (b"7z\xbc\xaf\x27\x1c", "a 7z archive; unpack it and name the folder, or use .tar, .tar.gz or .zip"),
    (b"\xfd7zXZ\0", "compressed with xz; decompress it first, as in: xz -dc FILE | gridjump solve"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd; decompress it first, as in: zstd -dc FILE | gridjump solve"),
    (b"BZh", "compressed with bzip2; decompress it first, as in: bzip2 -dc FILE | gridjump solve"),
];

impl Signature {
    pub fn of(start: &[u8]) -> Option<Self> {
        // A tar archive starts with a member's name, which may look like any other signature.
        if is_tar(start) {
            return Some(Self::Tar);
        }
        if start.starts_with(b"\x1f\x8b") {
            return Some(Self::Gzip);
        }
        if start.starts_with(b"PK\x03\x04") {
            return Some(Self::Zip);
        }
        let known = UNSUPPORTED.iter().find(|(magic, _)| start.starts_with(magic));
        known.map(|(_, message)| Self::Unsupported(message))
    }
}

fn is_tar(start: &[u8]) -> bool {
    let magic = start.get(257..).unwrap_or_default();
    if magic.starts_with(b"ustar\0") || magic.starts_with(b"ustar  \0") {
        return true;
    }
    // The oldest format has no magic bytes, nor has a volume label. Such a header ends in NULs.
    start.get(..TAR_BLOCK).is_some_and(|block| block.ends_with(&[0; 8]) && has_tar_checksum(block))
}

/// Whether `block` holds the checksum that makes it a tar header.
pub fn has_tar_checksum(block: &[u8]) -> bool {
    let mut header = tar::Header::from_byte_slice(block).clone();
    let stored = header.cksum().ok();
    header.set_cksum();
    stored == header.cksum().ok()
}
