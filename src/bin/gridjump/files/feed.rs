//! The paths that `solve` is given: those on the command line, then a list's as they arrive.

use std::path::{Path, PathBuf};

use gridjump::files::Source;

use super::list::{List, Separator};
use super::streams;
use crate::failure::Failure;

pub struct Feed {
    named: Vec<PathBuf>,
    list: Option<(Source, List)>,
    has_started: bool,
    stdin_uses: usize,
}

impl Feed {
    /// With neither `paths` nor a `list`, the one path is that of standard input.
    pub fn open(paths: &[PathBuf], list: Option<(&Path, Separator)>) -> Result<Self, Failure> {
        let mut feed = Self { named: paths.to_vec(), list: None, has_started: false, stdin_uses: 0 };
        match list {
            None if paths.is_empty() => feed.named.push("-".into()),
            None => {}
            Some((path, separator)) => {
                let source = streams::source(path);
                let list =
                    List::open(&source, separator).map_err(|error| Failure::file(source.path(), error))?;
                feed.stdin_uses += usize::from(source.is_stdin());
                feed.list = Some((source, list));
            }
        }
        Ok(feed)
    }

    /// Waits for more paths. An empty list means that there are no more. The first call always returns at
    /// least one.
    pub fn next_paths(&mut self) -> Result<Vec<PathBuf>, Failure> {
        let mut paths = std::mem::take(&mut self.named);
        if let (true, Some((source, list))) = (paths.is_empty(), &mut self.list) {
            let listed = list.next().unwrap_or(Ok(Vec::new()));
            paths = listed.map_err(|error| Failure::file(source.path(), error))?;
            if paths.is_empty() && !self.has_started {
                return Err(Failure::file(source.path(), "it lists no inputs"));
            }
        }
        self.has_started = true;
        self.stdin_uses += paths.iter().filter(|path| path.as_os_str() == "-").count();
        if self.stdin_uses > 1 {
            return Err(Failure::Usage("standard input (-) can be read only once".into()));
        }
        Ok(paths)
    }
}
