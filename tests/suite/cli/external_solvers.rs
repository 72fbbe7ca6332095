//! The commands that run other people's solvers. The runs themselves are tested in `tests/duel`.

use super::*;

#[test]
fn help_lists_every_flag() {
    insta::assert_snapshot!(help(&["", "duel", "race"]));
}

#[test]
fn a_race_needs_inputs_and_whole_commands() {
    for arguments in [
        "race inputs",
        "race --solver true",
        "race inputs --solver=",
        "race inputs --solver 'open",
        "race inputs --solver true --runs 0",
        "race inputs --solver true --count 2",
    ] {
        gridjump(arguments).assert().code(2).stdout("");
    }
}
