//! The sources that `solve` is given: those on the command line, then a list's as they arrive.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::discover;
use super::filter::Filter;
use super::list::{List, Separator};
use super::source::Source;
use crate::failure::Failure;

/// How long to wait to see whether a list's first path is its only one.
const END_OF_LIST_WAIT: Duration = Duration::from_millis(250);

pub struct Feed {
    named: Vec<Source>,
    list: Option<(Source, List)>,
    has_started: bool,
    stdin_uses: usize,
}

impl Feed {
    /// With neither `paths` nor a `list`, the one source is standard input.
    pub fn open(
        paths: &[PathBuf],
        list: Option<(&Path, Separator)>,
        filter: &mut Filter,
    ) -> Result<Self, Failure> {
        let mut feed =
            Self { named: discover::inputs(paths, filter), list: None, has_started: false, stdin_uses: 0 };
        match list {
            None if feed.named.is_empty() => feed.named.push(Source::Stdin),
            None => {}
            Some((path, separator)) => {
                let source = Source::named(path);
                let list =
                    List::open(&source, separator).map_err(|error| Failure::file(source.path(), error))?;
                feed.stdin_uses += usize::from(matches!(source, Source::Stdin));
                feed.list = Some((source, list));
            }
        }
        Ok(feed)
    }

    /// Waits for more sources. An empty list means that there are no more. The first call always
    /// returns at least one.
    pub fn next_sources(&mut self, filter: &mut Filter) -> Result<Vec<Source>, Failure> {
        let mut sources = std::mem::take(&mut self.named);
        if let (true, Some((source, list))) = (sources.is_empty(), &mut self.list) {
            let paths = list.next().transpose().map_err(|error| Failure::file(source.path(), error))?;
            sources = discover::inputs(paths.unwrap_or_default(), filter);
            if sources.is_empty() && !self.has_started {
                return Err(Failure::file(source.path(), "it lists no inputs"));
            }
        }
        self.has_started = true;
        self.stdin_uses += sources.iter().filter(|source| matches!(source, Source::Stdin)).count();
        if self.stdin_uses > 1 {
            return Err(Failure::Usage("standard input (-) can be read only once".into()));
        }
        Ok(sources)
    }

    /// Whether no more sources will come. This may wait briefly for a list's writer.
    pub fn has_ended(&mut self) -> bool {
        self.list.as_mut().is_none_or(|(_, list)| list.has_ended(END_OF_LIST_WAIT))
    }
}
