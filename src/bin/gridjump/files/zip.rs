//! The members of a zip archive. Its central directory lists them, so any thread can read any one.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;

use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, FileReader, ZipArchive, ZipArchiveEntryWayfinder};

use super::read::{self, Opened};

#[derive(Clone)]
pub struct Member {
    archive: Arc<ZipArchive<FileReader>>,
    /// The name as it is stored.
    pub name: Box<[u8]>,
    pub is_link: bool,
    is_encrypted: bool,
    method: CompressionMethod,
    checksum: u32,
    header_offset: u64,
    wayfinder: ZipArchiveEntryWayfinder,
}

/// Passes every member that is no folder to `take`, in the order of the central directory.
pub fn list(file: File, mut take: impl FnMut(Member)) -> io::Result<()> {
    let unlisted =
        |error| explain(error, "the zip archive is cut off or corrupt: its directory cannot be read");
    let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
    let archive = Arc::new(ZipArchive::from_file(file, &mut buffer).map_err(unlisted)?);
    let (mut entries, mut count) = (archive.entries(&mut buffer), 0_u64);
    while let Some(entry) = entries.next_entry().map_err(unlisted)? {
        count += 1;
        if !entry.is_dir() {
            take(Member {
                archive: Arc::clone(&archive),
                name: entry.file_path().as_bytes().into(),
                is_link: entry.mode().is_symlink(),
                is_encrypted: entry.flags().is_encrypted(),
                method: entry.compression_method(),
                checksum: entry.crc32(),
                header_offset: entry.local_header_offset(),
                wayfinder: entry.wayfinder(),
            });
        }
    }
    // Tools without zip64 let the count wrap round, so it may be smaller than the truth but not larger.
    if count < archive.entries_hint() {
        return Err(io::Error::other("the zip archive is corrupt: its directory lacks some members"));
    }
    Ok(())
}

impl Member {
    /// Reads the member as [`read::file`] reads a file, and verifies its checksum.
    pub fn open<'a>(&self, buffer: &'a mut Vec<u8>, most: usize) -> io::Result<Opened<'a>> {
        const CORRUPT: &str = "this member of the zip archive is corrupt";
        if self.is_encrypted {
            return Err(io::Error::other("this member of the zip archive is encrypted; unzip it first"));
        }
        let size = read::within_limit(self.wayfinder.uncompressed_size_hint())?;
        let entry = self.archive.get_entry(self.wayfinder).map_err(|error| explain(error, CORRUPT))?;
        // No checksum covers a name, but each is stored twice.
        buffer.resize((entry.compressed_data_range().0 - self.header_offset) as usize, 0);
        let header = entry.local_header(buffer).map_err(|error| explain(error, CORRUPT))?;
        if header.file_path().as_bytes() != &*self.name {
            return Err(io::Error::other(format!("{CORRUPT}: it is stored under another name")));
        }

        let stored_size = self.wayfinder.compressed_size_hint();
        if self.method == CompressionMethod::DEFLATE && stored_size.max(size as u64) <= most as u64 {
            buffer.resize(size + stored_size as usize, 0);
            let (contents, stored) = buffer.split_at_mut(size);
            if entry.reader().read_exact(stored).is_ok() && self.inflates_to(stored, contents) {
                return Ok(Opened::Whole(&buffer[..size]));
            }
        }

        let contents: &mut dyn Read = match self.method {
            CompressionMethod::STORE => &mut entry.reader(),
            CompressionMethod::DEFLATE => &mut DeflateDecoder::new(entry.reader()),
            method => {
                return Err(io::Error::other(format!(
                    "this member's compression method is {method}, and only stored and deflated ones are \
                     read; unzip it first"
                )));
            }
        };
        let mut checked = CrcReader::new(contents);
        buffer.clear();
        buffer.try_reserve(size.min(most) + 1)?;
        let opened =
            read::rest_of_unknown_size(&mut checked, buffer, most).map_err(|error| match error.kind() {
                io::ErrorKind::InvalidInput | io::ErrorKind::UnexpectedEof => io::Error::other(CORRUPT),
                _ => error,
            })?;
        if (checked.crc().sum(), checked.crc().amount() as usize) != (self.checksum, size) {
            return Err(io::Error::other(format!("{CORRUPT}: its checksum fails")));
        }
        Ok(opened)
    }

    /// Whether `stored` fills `contents` exactly, and with the right checksum. libdeflate needs both whole in
    /// memory, and is much faster for it. If it fails, reading the member as a stream finds out why.
    fn inflates_to(&self, stored: &[u8], contents: &mut [u8]) -> bool {
        let size = libdeflater::Decompressor::new().deflate_decompress(stored, contents);
        size == Ok(contents.len()) && libdeflater::crc32(contents) == self.checksum
    }
}

/// Keeps an error of the operating system, and gives any other the plain `message`.
fn explain(error: rawzip::Error, message: &'static str) -> io::Error {
    match error.into_kind() {
        rawzip::ErrorKind::IO(error) if error.raw_os_error().is_some() => error,
        _ => io::Error::other(message),
    }
}
