//! Holds back the records of a tar.gz until its checksum, which comes last, has passed.

use std::collections::VecDeque;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use tempfile::SpooledTempFile;

use crate::files::{Problem, Record, Source, paths};
use crate::{Answers, PerPart, Puzzle};

/// Beyond this many bytes, the records go to a temporary file.
const MOST_IN_MEMORY: usize = 8 << 20;

/// Each record is stored as these numbers, any of which may be absent, and then its path and its bytes.
/// The numbers are the puzzle's index, the two answers, and the lengths of the path and of the bytes.
type Numbers = [[u64; 2]; 5];

pub struct HeldRecords {
    stored: BufWriter<SpooledTempFile>,
    count: usize,
    /// The problems of the records that have no answers. These stay in memory.
    problems: VecDeque<Problem>,
}

impl HeldRecords {
    pub fn new() -> Self {
        let stored = BufWriter::new(SpooledTempFile::new(MOST_IN_MEMORY));
        Self { stored, count: 0, problems: VecDeque::new() }
    }

    pub fn push(&mut self, Record { source, result, bytes, .. }: Record) -> io::Result<()> {
        let answers = result.map_err(|problem| self.problems.push_back(problem)).ok();
        let path = source.path().as_os_str().as_encoded_bytes();
        let numbers = [
            answers.map(|it| it.puzzle as u64),
            answers.and_then(|it| it.part1),
            answers.and_then(|it| it.part2),
            Some(path.len() as u64),
            bytes.as_ref().map(|bytes| bytes.len() as u64),
        ];
        let numbers: Numbers = numbers.map(|number| [number.is_some().into(), number.unwrap_or(0)]);
        self.count += 1;
        let pieces = [bytemuck::bytes_of(&numbers), path, bytes.as_deref().unwrap_or_default()];
        pieces.into_iter().try_for_each(|piece| self.stored.write_all(piece))
    }

    /// The records in the order in which they were pushed. Their files count as found below `root`.
    pub fn release(mut self, root: &Source) -> io::Result<impl Iterator<Item = io::Result<Record>>> {
        self.stored.rewind()?;
        let mut stored = BufReader::new(self.stored.into_inner()?);
        Ok((0..self.count).map(move |_| {
            let mut numbers = Numbers::default();
            stored.read_exact(bytemuck::bytes_of_mut(&mut numbers))?;
            let [puzzle, part1, part2, path, bytes] =
                numbers.map(|[is_some, it]| (is_some == 1).then_some(it));
            let mut read = |length: u64| {
                let mut bytes = vec![0; length as usize];
                stored.read_exact(&mut bytes).map(|()| bytes)
            };
            let source = root.found(paths::from_bytes(&read(path.unwrap_or(0))?));
            let answers = puzzle.map(|at| Answers::new(Puzzle::ALL[at as usize], PerPart { part1, part2 }));
            let result = answers.ok_or_else(|| self.problems.pop_front().expect("its problem was kept"));
            Ok(Record::new(source, result, bytes.map(read).transpose()?))
        }))
    }
}
