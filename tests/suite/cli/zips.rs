//! What is particular to zip archives.

use rawzip::CompressionMethod;

use super::packing::*;
use super::*;

const MEMBERS: [(&str, &str); 2] = [("a.txt", WAREHOUSE), ("b.txt", MONKEY_MAP)];

/// Changes the bytes at `offset` in the central directory's record of the first member.
fn with_field(mut archive: Vec<u8>, offset: usize, bytes: &[u8]) -> Vec<u8> {
    let record = archive.windows(4).position(|start| start == b"PK\x01\x02").unwrap();
    archive[record + offset..][..bytes.len()].copy_from_slice(bytes);
    archive
}

#[test]
fn a_member_that_cannot_be_read_gets_its_own_error() {
    let (flags, method, checksum, size, name) = (8, 10, 16, 24, 46);
    for (offset, bytes, said) in [
        (flags, &[9][..], "is encrypted"),
        (method, &[12], "only stored and deflated ones are read"),
        (checksum, &[0, 0], "its checksum fails"),
        (size, &[0, 0, 0, 0x20], "larger than the limit of 256 MiB"),
        (name, b"c", "stored under another name"),
    ] {
        let archive = with_field(zip_of(CompressionMethod::DEFLATE, &MEMBERS), offset, bytes);
        let run = run_on(archive, "solve x --part 2 --skip-unrelated").code(1);
        assert_says(&run, said);
        assert!(
            stdout(&run).ends_with(".txt:  error\nx/b.txt: monkey-map  Part 2: 5031\n"),
            "{}",
            stdout(&run)
        );
    }
}

#[test]
fn a_member_is_not_inflated_beyond_its_stated_size() {
    use flate2::{Compress, Compression, FlushCompress};

    // After a full flush, the same bytes inflate to the same mebibyte again.
    let mut mebibyte = Vec::with_capacity(1 << 16);
    Compress::new(Compression::fast(), false)
        .compress_vec(&vec![b' '; 1 << 20], &mut mebibyte, FlushCompress::Full)
        .unwrap();
    let (bomb, filler) = (mebibyte.repeat(300), "x".repeat(mebibyte.len() * 300));
    let mut archive = zip_of(CompressionMethod::STORE, &[("a.txt", &filler), MEMBERS[1]]);
    let start = archive.windows(4).position(|start| start == b"xxxx").unwrap();
    archive[start..][..bomb.len()].copy_from_slice(&bomb);
    let run = run_on(with_field(archive, 10, &[8]), "solve x").code(1);
    assert_says(&run, "x/a.txt: this member of the zip archive is corrupt");
    assert!(stdout(&run).contains("Part 2: 5031"));
}

#[test]
fn a_zip_on_standard_input_is_refused_in_one_line() {
    let run = gridjump("solve").write_stdin(zip_of(CompressionMethod::STORE, &MEMBERS)).assert().code(1);
    run.stdout("")
        .stderr("error: <stdin>: a zip archive cannot be read from a pipe; save it, and name the file\n");
}

#[cfg(unix)]
#[test]
fn a_backslash_separates_folders_only_in_a_name_that_is_utf8() {
    let mut archive = zip_of(CompressionMethod::STORE, &[("QQ.txt", WAREHOUSE), ("dQQm.txt", MONKEY_MAP)]);
    // In Shift-JIS, the first name is 表.txt.
    for (written, stored) in [(b"QQ.txt", b"\x95\\.txt"), (b"dQQm.t", b"dd\\m.t")] {
        while let Some(at) = archive.windows(written.len()).position(|name| name == written) {
            archive[at..][..stored.len()].copy_from_slice(stored);
        }
    }
    let run = run_on(archive, "solve x --format jsonl").success();
    assert_eq!(names(&run), ["x/\\x95\\.txt", "x/dd/m.txt"]);
}
