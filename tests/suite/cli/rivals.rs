//! The commands that run other people's solvers. The runs themselves are tested in `tests/duel`.

#[test]
fn help_lists_every_flag() {
    insta::assert_snapshot!(super::help(&["", "duel"]));
}
