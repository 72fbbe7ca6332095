//! Users store generated inputs by their seeds, and parse records, so these bytes never change.

use std::hash::Hasher;

use super::*;

#[test]
fn stored_outputs_keep_their_bytes() {
    let mut commands = vec![
        "gen warehouse --seed 9".to_owned(),
        "gen warehouse --width 7 --height 90 --walls 0.2 --boxes 0.5 --moves 1500".into(),
        "gen monkey-map --seed 9".into(),
        "gen monkey-map --side 3 --net random --walls 0.3 --moves 40 --max-count 999 --seed 4".into(),
    ];
    for format in ["text", "jsonl", "csv"] {
        for options in ["", " --part 1", " --part 2"] {
            commands.push(format!("solve inputs/examples/warehouse.txt --format {format}{options}"));
            commands.push(format!("solve inputs/examples inputs/generated --format {format}{options}"));
        }
    }
    for input in [
        "examples/warehouse",
        "examples/monkey-map",
        "generated/monkey-map-000001",
        "edge-cases/monkey-map/many-laps",
        "edge-cases/monkey-map/turns-and-zeros-anywhere",
    ] {
        commands.extend([1, 2].map(|part| format!("trace --format jsonl inputs/{input}.txt --part {part}")));
    }
    let digest = |command: &String| {
        let printed = stdout(&gridjump(command).assert().success()).to_owned();
        let printed = if command.starts_with("solve") { with_slashes(&printed) } else { printed };
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(printed.as_bytes());
        format!("{:016x} {:>7} bytes  {command}\n", hasher.finish(), printed.len())
    };
    insta::assert_snapshot!(commands.iter().map(digest).collect::<String>());
}

/// Windows joins paths with backslashes, which JSON doubles.
fn with_slashes(text: &str) -> String {
    text.replace("\\\\", "/").replace('\\', "/")
}
