//! Makes the archives that tests read.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::{DeflateEncoder, GzEncoder};
use rawzip::{CompressionMethod, ZipArchiveWriter};
use tar::{EntryType, Header};

use super::*;

/// One member, with its name written as it is.
pub fn entry(kind: EntryType, name: &str, contents: impl AsRef<[u8]>) -> Vec<u8> {
    let (mut header, contents) = (Header::new_gnu(), contents.as_ref());
    header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
    header.set_entry_type(kind);
    header.set_size(contents.len() as u64);
    header.set_cksum();
    let mut bytes = [header.as_bytes(), contents].concat();
    bytes.resize(bytes.len().next_multiple_of(512), 0);
    bytes
}

pub fn file(name: &str, contents: impl AsRef<[u8]>) -> Vec<u8> {
    entry(EntryType::Regular, name, contents)
}

/// Extended attributes for the next member.
pub fn pax(fields: &[(&str, &str)]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    builder.append_pax_extensions(fields.iter().map(|(key, value)| (*key, value.as_bytes()))).unwrap();
    builder.get_ref().clone()
}

pub fn tar_of(entries: &[Vec<u8>]) -> Vec<u8> {
    [entries.concat(), vec![0; 1024]].concat()
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn two_inputs() -> Vec<u8> {
    tar_of(&[file("w.txt", WAREHOUSE), file("a/m.txt", MONKEY_MAP)])
}

/// Runs a command on `bytes`, saved as a file named `x`.
pub fn run_on(bytes: impl AsRef<[u8]>, arguments: &str) -> Assert {
    let folder = folder_with(&[("w.txt", WAREHOUSE)]);
    fs::write(folder.path().join("x"), bytes).unwrap();
    run_in(&folder, arguments)
}

pub fn names(run: &Assert) -> Vec<String> {
    json_lines(run).iter().map(|record| record["input"].as_str().unwrap().into()).collect()
}

/// A zip archive as `zip -` writes it to a pipe, with each member's sizes after its data.
pub fn zip_of(method: CompressionMethod, members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, text) in members {
        let (mut entry, config) = archive.new_file(*name).compression_method(method).start().unwrap();
        let mut measured = config.wrap(io::sink());
        measured.write_all(text.as_bytes()).unwrap();
        if method == CompressionMethod::DEFLATE {
            DeflateEncoder::new(&mut entry, Compression::fast()).write_all(text.as_bytes()).unwrap();
        } else {
            entry.write_all(text.as_bytes()).unwrap();
        }
        entry.finish(measured.finish().unwrap().1).unwrap();
    }
    archive.finish().unwrap()
}

/// The same members as a tar, a tar.gz, a stored zip and a deflated zip.
pub fn every_kind(members: &[(&str, &str)]) -> [Vec<u8>; 4] {
    let tar = tar_of(&Vec::from_iter(members.iter().map(|(name, text)| file(name, text))));
    [
        tar.clone(),
        gzip(tar),
        zip_of(CompressionMethod::STORE, members),
        zip_of(CompressionMethod::DEFLATE, members),
    ]
}

/// So many small inputs of both puzzles, with their names.
pub fn corpus(count: u64) -> Vec<(String, String)> {
    let input = |seed: u64| match seed % 2 {
        0 => gridjump::WarehouseGenerator::default().width(12).height(9).moves(300).generate(seed),
        _ => gridjump::MonkeyMapGenerator::default().side(8).moves(60).generate(seed),
    };
    (0..count).map(|seed| (format!("d{}/{seed:04}.txt", seed / 50), input(seed).unwrap())).collect()
}

pub fn borrowed(files: &[(String, String)]) -> Vec<(&str, &str)> {
    files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect()
}
