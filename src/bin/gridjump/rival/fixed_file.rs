//! Guesses which file a solver reads in place of what it is given.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use gridjump::{Options, Part, Puzzle, Replay};

use super::copy_plan;
use super::process::Output;
use super::verdict::FailedCommand;

/// Limits on the search for a file whose answers the solver gave.
const MOST_DEPTH: usize = 6;
const MOST_ENTRIES: usize = 20_000;
const LARGEST_FILE: u64 = 256 << 10;

/// The last line in which a solver says that it found no file.
pub fn missing_file_line(output: &Output) -> Option<&str> {
    missing_file_lines(output).last()
}

fn missing_file_lines(output: &Output) -> impl Iterator<Item = &str> {
    let missing_file = regex!(
        "(?i)no such file|(?:FileNotFound|NoSuchFile)(?:Error|Exception)?\\b.*:|kind: NotFound|error: FileNotFound\
         |missing input|(?:file|input)\\b.* (?:not found|does not exist|doesn't exist)\
         |(?:cannot|can't|could not|couldn't|unable to|failed to|error) (?:open|read|find)(?:ing)? \
         (?:the |an? )?(?:file|input|path|\\S+\\.(?:txt|in)\\b)"
    );
    output.stdout.lines().chain(output.stderr.lines()).filter(|line| missing_file.is_match(line))
}

/// The path that the solver most likely reads, as seen from the working folder.
pub fn likely_path(run: &FailedCommand, command: &[OsString]) -> Option<PathBuf> {
    let working = std::env::current_dir().ok()?.canonicalize().ok()?;
    let sources = sources(run, command);
    let puzzle = Replay::new(&run.input, Options::default()).ok()?.puzzle();
    let path = if missing_file_line(&run.output).is_some() {
        // The name may stand on a line of its own.
        let others = run
            .output
            .stderr
            .lines()
            .filter(|line| line.contains(".txt") && !line.contains(['(', '"', '\'']));
        let named =
            missing_file_lines(&run.output).chain(others).flat_map(paths_in).find(|path| !path.exists());
        named.or_else(|| literals(&sources).find(|path| !path.exists())).or_else(|| template_path(puzzle))
    } else {
        answered_file(run, puzzle, &sources).or_else(|| literals(&sources).next())
    };
    Some(relative(&copy_plan::locate(&working, &path?, |_| {}), &working))
}

/// Where the much used Rust template by fspoettel looks. Its error names no file.
fn template_path(puzzle: Puzzle) -> Option<PathBuf> {
    let name = match puzzle {
        Puzzle::Warehouse => "15.txt",
        Puzzle::MonkeyMap => "22.txt",
    };
    Some(Path::new("data/inputs")).filter(|folder| folder.is_dir()).map(|folder| folder.join(name))
}

/// The paths in an error message: what it quotes, and what is written like a path.
fn paths_in(line: &str) -> Vec<PathBuf> {
    // The alternatives are a quoted name, the subject of an error, and a name with an input's extension.
    let path = regex!(concat!(
        r#"(?i)(?:^|[\s(:=])['"`‘]([^'"`’:]+(?::\\[^'"`’]+)?)['"`’]"#,
        r#"|([^\s'"`:]+)(?:: | \()(?:no such file|the system cannot|openFile)"#,
        r#"|([^\s'"`:(]+\.(?:txt|in|input|dat))\b|NoSuchFileException: (.+)"#,
    ));
    let paths = path.captures_iter(line).filter_map(|groups| groups.iter().skip(1).flatten().next());
    // Words with spaces between them are a sentence.
    let is_path = |text: &&str| !text.contains(' ') || text.contains(['/', '\\']) || text.ends_with(".txt");
    paths
        .map(|path| path.as_str())
        .filter(is_path)
        .filter(|&text| text != "ENOENT")
        .map(PathBuf::from)
        .collect()
}

/// The path and text of each script that the command names, and of each source file in its errors.
fn sources(run: &FailedCommand, command: &[OsString]) -> Vec<(PathBuf, String)> {
    let file_and_line = regex!(r"(\S+\.\w+):\d+");
    let blamed = file_and_line.captures_iter(&run.output.stderr).map(|groups| PathBuf::from(&groups[1]));
    let paths = command.iter().map(PathBuf::from).chain(blamed.take(8));
    paths.filter_map(|path| Some((path.clone(), String::from_utf8(read_small(&path)?).ok()?))).collect()
}

/// The strings in `sources` that look like an input's file name. Names of examples come last.
fn literals(sources: &[(PathBuf, String)]) -> impl Iterator<Item = PathBuf> {
    let literal = regex!(r#"['"`]([\w./-]*\w\.(?:txt|in|input|dat)|(?:[\w./-]*/)?input)['"`]"#);
    let uses_own_folder = regex!(r"__file__|__dirname|import\.meta|__dir__|include_");
    let mut paths = Vec::new();
    for (source, text) in sources {
        let folder = source.parent().filter(|_| uses_own_folder.is_match(text)).unwrap_or(Path::new(""));
        let code =
            text.lines().filter(|line| !["//", "# "].iter().any(|it| line.trim_start().starts_with(it)));
        // In a name that the code joins to its own folder, a leading slash is only the separator.
        let names = code.flat_map(|line| literal.captures_iter(line)).map(|groups| groups[1].to_owned());
        paths.extend(names.map(|name| match uses_own_folder.is_match(text) {
            true => folder.join(name.trim_start_matches('/')),
            false => name.into(),
        }));
    }
    paths.sort_by_key(|path| {
        ["test", "sample", "example"].iter().any(|it| path.to_string_lossy().contains(it))
    });
    paths.into_iter()
}

/// A nearby input whose answers the solver printed. Failing that, one that its source names, or one
/// that is called `input`.
fn answered_file(run: &FailedCommand, puzzle: Puzzle, sources: &[(PathBuf, String)]) -> Option<PathBuf> {
    let folders = sources.iter().filter_map(|(source, _)| source.parent()).chain([Path::new(".")]);
    let walks = folders.clone().flat_map(|folder| {
        let is_own = |path: &Path| !copy_plan::is_installed(path) && !path.ends_with("target");
        walkdir::WalkDir::new(folder)
            .max_depth(MOST_DEPTH)
            .into_iter()
            .filter_entry(move |entry| is_own(entry.path()))
    });
    // Inputs are often kept beside the folders of the days.
    let above = walkdir::WalkDir::new("..").max_depth(2).into_iter();
    let found = walks.chain(above).take(MOST_ENTRIES).flatten().map(walkdir::DirEntry::into_path);

    let is_called_input = |path: &Path| {
        let is_beside_solver = folders.clone().any(|folder| path.parent() == Some(folder));
        is_beside_solver && path.file_stem().is_some_and(|stem| stem == "input")
    };
    let named: Vec<PathBuf> = literals(sources).collect();
    let inputs = named.iter().cloned().chain(found).filter_map(|path| {
        let answers = gridjump::solve(read_small(&path)?).ok().filter(|answers| answers.puzzle == puzzle)?;
        let is_printed = |answer| run.reading.find(answer).is_some();
        let matches =
            Part::BOTH.into_iter().filter(|&part| answers.get(part).is_some_and(is_printed)).count();
        let is_named = named.contains(&path);
        let is_likely = matches > 0 || is_named || is_called_input(&path);
        is_likely.then_some(((matches, is_named), path))
    });
    inputs.min_by_key(|(evidence, _)| Reverse(*evidence)).map(|(_, path)| path)
}

fn read_small(path: &Path) -> Option<Vec<u8>> {
    path.metadata()
        .ok()
        .filter(|it| it.is_file() && it.len() <= LARGEST_FILE)
        .and_then(|_| fs::read(path).ok())
}

/// `path` relative to the `working` folder, unless that would take more than two `..`.
fn relative(path: &Path, working: &Path) -> PathBuf {
    let mut ways = working.ancestors().zip(["", "..", "../.."]).filter(|(above, _)| above.parent().is_some());
    ways.find_map(|(above, up)| Some(Path::new(up).join(path.strip_prefix(above).ok()?)))
        .unwrap_or(path.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_names_its_missing_file() {
        for (stderr, path) in [
            (
                "FileNotFoundError: [Errno 2] No such file or directory: 'my day/15.txt'",
                Some("my day/15.txt"),
            ),
            ("Error: ENOENT: no such file or directory, open './input'", Some("./input")),
            ("panic: open inputs/15: no such file or directory", Some("inputs/15")),
            ("java.io.FileNotFoundException: data/15.txt (No such file or directory)", Some("data/15.txt")),
            ("java.nio.file.NoSuchFileException: data/day15", Some("data/day15")),
            ("error: couldn't read `src/../input.txt`: No such file or directory", Some("src/../input.txt")),
            ("cat: input: No such file or directory", Some("input")),
            ("Error opening file: in.txt", Some("in.txt")),
            (r#"oops: Os { code: 2, kind: NotFound, message: "No such file or directory" }"#, None),
        ] {
            let output = Output { stderr: stderr.into(), ..Output::default() };
            assert_eq!(
                paths_in(missing_file_line(&output).unwrap()).first(),
                path.map(PathBuf::from).as_ref()
            );
        }
    }

    #[test]
    fn other_errors_are_no_missing_file() {
        for stderr in [
            "TypeError: Cannot read properties of undefined (reading 'length')",
            "ModuleNotFoundError: No module named 'numpy'",
            "Error: Cannot find module 'lodash'",
            "ValueError: robot not found",
        ] {
            assert_eq!(missing_file_line(&Output { stderr: stderr.into(), ..Output::default() }), None);
        }
    }
}
