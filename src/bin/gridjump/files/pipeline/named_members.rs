//! Inputs that are named as their records are, such as `corpus.zip/day15/input.txt`.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use super::job::{Handled, Job};
use crate::failure::Failure;
use crate::files::claim::{Claim, Place};
use crate::files::problem::InputProblem;
use crate::files::source::Source;

/// Handles those of `claims` that lie in archives, and returns them in order. `read_archive` is called once
/// for each archive, with a job that takes only the members wanted from it.
pub fn read(
    claims: &[Claim],
    job: Job,
    mut read_archive: impl FnMut(&Claim, Job) -> Result<Vec<Handled>, Failure>,
) -> Result<Vec<Handled>, Failure> {
    let members = claims.iter().filter_map(|claim| match &claim.place {
        Place::Archive(archive) => Some((&claim.source, archive)),
        _ => None,
    });
    let mut wanted = BTreeMap::<_, HashSet<_>>::new();
    members
        .clone()
        .for_each(|(member, archive)| _ = wanted.entry(archive).or_default().insert(member.path()));

    // An archive's own record, if it has one, says why a member was not found.
    let mut found = HashMap::<PathBuf, Handled>::new();
    for (archive, paths) in &wanted {
        let mut job = Job { prepare: &|_| {}, ..job };
        job.filter.only = Some(paths);
        let archive = Claim { source: Source::named_file(archive), place: Place::File };
        for mut file in read_archive(&archive, job)? {
            // As for tar itself, the last copy of a name is the one that counts.
            file.replaces_a_copy = found.contains_key(file.source.path());
            found.insert(file.source.path().to_owned(), file);
        }
    }

    let members = Vec::from_iter(members);
    job.threads.map(&members, |&(member, archive)| {
        let failed = |problem| Handled::new(member.clone(), Err(problem), None);
        let mut file = match (found.get(member.path()), found.get(archive).map(|archive| &archive.outcome)) {
            (Some(Handled { outcome: Err(problem @ InputProblem::LeftOut(_)), .. }), _) => {
                failed(io::Error::other(problem.to_string()).into())
            }
            (Some(file), _) => Handled { source: member.clone(), ..file.clone() },
            (None, Some(Err(InputProblem::Unlisted(error) | InputProblem::Unreadable(error)))) => {
                failed(InputProblem::Unreadable(error.clone()))
            }
            (None, None | Some(Err(InputProblem::NoInputs))) => {
                failed(io::Error::new(ErrorKind::NotFound, "the archive has no such input").into())
            }
            (None, Some(_)) => failed(io::Error::from(ErrorKind::NotADirectory).into()),
        };
        (job.prepare)(&mut file);
        file
    })
}
