//! Paths that lead into an archive, such as `corpus.zip/day15/input.txt` and `corpus.zip/day15`.
//!
//! Each archive is first read once for all the members that are named. That also shows which of the paths
//! are folders. Each of those is then read like an archive of its own, so that its records stream.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, ErrorKind};
use std::ops::ControlFlow::{self, Continue};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::{Job, Pipeline};
use crate::files::claim::{Claim, Storage};
use crate::files::filter::Filter;
use crate::files::{Event, LeftOut, Problem, Record, Source, paths};

pub struct NamedMembers<'a> {
    /// An archive has a record too, which says why a member was not found.
    records: HashMap<PathBuf, Record>,
    /// For each archive, whether each of the paths that lead into it is a folder.
    is_folder: BTreeMap<&'a Path, HashMap<&'a Path, AtomicBool>>,
}

impl Pipeline<'_> {
    pub(super) fn read_named_members<'a>(
        &mut self,
        claims: &'a [Claim],
    ) -> ControlFlow<(), NamedMembers<'a>> {
        let (mut records, mut is_folder) = (HashMap::new(), BTreeMap::<_, HashMap<_, _>>::new());
        for (member, archive) in in_archives(claims) {
            is_folder.entry(archive).or_default().insert(member.path(), AtomicBool::new(false));
        }
        for (archive, members) in &is_folder {
            let job = Job { filter: Filter { named_members: Some(members), ..self.job.filter }, ..self.job };
            let mut keep = |mut record: Record| {
                // As for tar itself, the last copy of a name is the one that counts.
                record.replaces_a_copy = records.contains_key(record.path());
                records.insert(record.path().to_owned(), record);
            };
            let archive = Claim { source: Source::new(archive), storage: Storage::File };
            self.divert(job, &mut keep, |pipeline| pipeline.run_alone(&archive))?;
        }
        Continue(NamedMembers { records, is_folder })
    }

    pub(super) fn write_named_members(&mut self, claims: &[Claim], named: &NamedMembers) -> ControlFlow<()> {
        let mut records = Vec::new();
        for (member, archive) in in_archives(claims) {
            if named.is_folder[archive][member.path()].load(Relaxed) {
                self.emit(Event::Records(std::mem::take(&mut records)))?;
                self.run_folder(member, archive)?;
            } else if self.job.filter.is_for_other_shard(member) {
                let left_out = Problem::LeftOut(LeftOut::OtherShard);
                records.push(self.job.conclude(member.clone(), Err(left_out), None));
            } else {
                records.push(self.job.formatted(named.record(member, archive)));
            }
        }
        self.emit(Event::Records(records))
    }

    fn run_folder(&mut self, folder: &Source, archive: &Path) -> ControlFlow<()> {
        let inside = folder.path().strip_prefix(archive).expect("the archive is one of its ancestors");
        let parts = Vec::from_iter(paths::parts(inside.as_os_str().as_encoded_bytes()));
        let job = Job { filter: Filter { folder: &parts, ..self.job.filter }, ..self.job };
        let claim = Claim { source: folder.clone(), storage: Storage::Archive(archive.into()) };
        Pipeline::new(job, self.on_event).run_alone(&claim)
    }
}

impl NamedMembers<'_> {
    fn record(&self, member: &Source, archive: &Path) -> Record {
        let of_archive = self.records.get(archive).map(|record| &record.result);
        let problem = match (self.records.get(member.path()), of_archive) {
            (Some(Record { result: Err(problem @ Problem::LeftOut(_)), bytes: None, .. }), _) => {
                io::Error::other(problem.to_string()).into()
            }
            (Some(record), _) => return Record { source: member.clone(), ..record.clone() },
            (None, Some(Err(Problem::Unlisted(error) | Problem::Unreadable(error)))) => {
                Problem::Unreadable(error.clone())
            }
            (None, Some(Err(Problem::NoInputs))) => {
                io::Error::new(ErrorKind::NotFound, "the archive has no such input").into()
            }
            (None, _) => io::Error::from(ErrorKind::NotADirectory).into(),
        };
        Record::new(member.clone(), Err(problem), None)
    }
}

/// The source of each claim that leads into an archive, and that archive's path.
fn in_archives(claims: &[Claim]) -> impl Iterator<Item = (&Source, &Path)> {
    claims.iter().filter_map(|claim| match &claim.storage {
        Storage::Archive(archive) => Some((&claim.source, archive.as_path())),
        _ => None,
    })
}
