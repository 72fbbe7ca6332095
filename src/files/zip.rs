//! The members of a zip archive. Its central directory lists them, so any thread can read any one.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;

use bstr::ByteSlice;
use rawzip::{CompressionMethod, FileReader, ZipArchive, ZipArchiveEntryWayfinder};

use super::claim::{Claim, Storage};
use super::members::Members;
use super::read::{self, Opened};
use super::{LeftOut, Problem};

const CORRUPT: &str = "this member of the zip archive is corrupt";

pub struct Member {
    archive: Arc<ZipArchive<FileReader>>,
    /// The name as it is stored.
    name: Box<[u8]>,
    is_encrypted: bool,
    method: CompressionMethod,
    checksum: u32,
    header_offset: u64,
    wayfinder: ZipArchiveEntryWayfinder,
}

/// Adds a claim for each member that is chosen, in the order of the central directory.
pub fn list(file: File, members: &mut Members, claims: &mut Vec<Claim>) -> io::Result<()> {
    let unlisted =
        |error| explain(error, "the zip archive is cut off or corrupt: its directory cannot be read");
    let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
    let archive = Arc::new(ZipArchive::from_file(file, &mut buffer).map_err(unlisted)?);
    let (mut entries, mut count) = (archive.entries(&mut buffer), 0_u64);
    while let Some(entry) = entries.next_entry().map_err(unlisted)? {
        count += 1;
        let stored_name: Box<[u8]> = entry.file_path().as_bytes().into();
        // Some tools on Windows separate folders with backslashes, against the format's rules. But in an older
        // encoding such as Shift-JIS, the same byte can be the second half of a character.
        let is_utf8 = stored_name.is_utf8();
        let name =
            Vec::from_iter(stored_name.iter().map(|&it| if is_utf8 && it == b'\\' { b'/' } else { it }));
        let by_kind = entry.mode().is_symlink().then_some(LeftOut::Link);
        match if name.ends_with(b"/") { None } else { members.choose(&name, by_kind) } {
            None => {}
            Some((source, Some(why))) => claims.push(Claim::refused(source, Problem::LeftOut(why))),
            Some((source, None)) => {
                let member = Member {
                    archive: Arc::clone(&archive),
                    name: stored_name,
                    is_encrypted: entry.flags().is_encrypted(),
                    method: entry.compression_method(),
                    checksum: entry.crc32(),
                    header_offset: entry.local_header_offset(),
                    wayfinder: entry.wayfinder(),
                };
                claims.push(Claim { source, storage: Storage::Zip(member.into()) });
            }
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
    pub fn open<'a>(self: &Arc<Self>, buffer: &'a mut Vec<u8>, most: usize) -> io::Result<Opened<'a>> {
        if self.is_encrypted {
            return Err(io::Error::other("this member of the zip archive is encrypted; unzip it first"));
        }
        let size = read::within_limit(self.wayfinder.uncompressed_size_hint())?;
        let room = match self.method {
            CompressionMethod::STORE => size,
            CompressionMethod::DEFLATE => size + read::within_limit(self.wayfinder.compressed_size_hint())?,
            method => {
                return Err(io::Error::other(format!(
                    "this member's compression method is {method}, and only stored and deflated ones are \
                     read; unzip it first"
                )));
            }
        };
        let member = Arc::clone(self);
        read::now_or_later(buffer, room, most, move |bytes| member.read_into(bytes, size, room))
    }

    /// Leaves the member's `size` bytes in `buffer`. libdeflate is much faster than a streaming decoder, but it
    /// needs the deflated bytes whole in memory too, and `room` includes those.
    fn read_into(&self, buffer: &mut Vec<u8>, size: usize, room: usize) -> io::Result<()> {
        let entry = self.archive.get_entry(self.wayfinder).map_err(|error| explain(error, CORRUPT))?;
        // No checksum covers a name, but each is stored twice.
        buffer.resize((entry.compressed_data_range().0 - self.header_offset) as usize, 0);
        let header = entry.local_header(buffer).map_err(|error| explain(error, CORRUPT))?;
        if header.file_path().as_bytes() != &*self.name {
            return Err(io::Error::other(format!("{CORRUPT}: it is stored under another name")));
        }

        buffer.try_reserve(room.saturating_sub(buffer.len()))?;
        buffer.resize(room, 0);
        let (contents, deflated) = buffer.split_at_mut(size);
        let is_deflated = self.method == CompressionMethod::DEFLATE;
        let read = entry.reader().read_exact(if is_deflated { deflated } else { contents });
        read.map_err(|error| explain(error.into(), CORRUPT))?;
        if is_deflated && libdeflater::Decompressor::new().deflate_decompress(deflated, contents) != Ok(size)
        {
            return Err(io::Error::other(CORRUPT));
        }
        if libdeflater::crc32(contents) != self.checksum {
            return Err(io::Error::other(format!("{CORRUPT}: its checksum fails")));
        }
        buffer.truncate(size);
        Ok(())
    }
}

/// Keeps an error of the operating system, and gives any other the plain `message`.
fn explain(error: rawzip::Error, message: &'static str) -> io::Error {
    match error.into_kind() {
        rawzip::ErrorKind::IO(error) if error.raw_os_error().is_some() => error,
        _ => io::Error::other(message),
    }
}
