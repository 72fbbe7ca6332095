//! Duels on the user's own input: which step is wrong, and how the input was saved.

use gridjump::duel::internal::{Formatting, MistakeCause, Quirk};
use gridjump::{Action, MonkeyMapGenerator};

use super::*;

#[test]
fn the_step_is_named_in_the_whole_input() {
    let input = short_warehouse();
    for wrong_step in [2, 137, 299, 300] {
        let finding = finding_on(&input, wrong_after(|step| step.number == wrong_step));
        assert_says(&finding, &[&format!("goes wrong at step {wrong_step} of the 300 in your input.")]);
    }
}

#[test]
fn a_bug_whose_effect_is_gone_by_the_last_step_is_found() {
    let bug = "edge-not-reversed";
    let is_right = |input: &str| planted::solve(input, bug)[1] as u64 == right(input);
    let cut = |input: &str, length| {
        let path: String = steps(input).take(length).map(|step| step.action.to_string()).collect();
        format!("{}\n\n{path}\n", input.split_once("\n\n").unwrap().0)
    };
    // In this input the walker goes astray, and walls bring it back before the end.
    let mut inputs = (0..500).map(|seed| MonkeyMapGenerator::default().generate(seed).unwrap());
    let input = inputs.find(|input| is_right(input) && !is_right(&cut(input, 2001))).unwrap();

    let finding = Duel::from_input(&input).unwrap().run(with_bug(bug)).unwrap_err();
    assert_says(&finding, &["though its answer to the whole input is right", "crosses edge"]);
    let report = finding.to_string();
    let step =
        report.split_once("goes wrong at step ").unwrap().1.split(' ').next().unwrap().parse().unwrap();
    assert!(is_right(&cut(&input, step - 2)) && !is_right(&cut(&input, step)), "{report}");
}

#[test]
fn a_path_is_cut_only_after_a_count() {
    let input = EXAMPLE_MAP.replace("10R5L5", "10R0LL5");
    let mut lengths = Vec::new();
    let recording = |input: &str| {
        assert!(matches!(steps(input).last().unwrap().action, Action::Forward(_)));
        lengths.push(steps(input).len());
        right(input)
    };
    Duel::from_input(&input).unwrap().run_part(Part::Two, recording).unwrap();
    assert_eq!(lengths, [1, 14, 3, 6, 8, 10, 12]);
}

#[test]
fn an_invalid_input_is_an_error() {
    assert!(Duel::from_input("hello").is_err());
    assert!(Duel::from_input("######\n#@[].#\n######\n\n>").is_err());
}

#[test]
fn the_quirk_that_matters_is_singled_out() {
    use Quirk::{BlankLastLine, ByteOrderMark, Crlf, NoFinalNewline};
    let formatting = |quirks: &[Quirk]| quirks.iter().copied().collect::<Formatting>();
    let cases: [(&[Quirk], &[Quirk]); 7] = [
        (&[Crlf, ByteOrderMark], &[Crlf]),
        (&[Crlf, ByteOrderMark], &[ByteOrderMark]),
        (&[Crlf, ByteOrderMark], &[]),
        (&[BlankLastLine], &[]),
        (&[NoFinalNewline], &[]),
        (&[], &[NoFinalNewline]),
        (&[], &[Crlf]),
    ];
    for (from, to) in cases.map(|(from, to)| (formatting(from), formatting(to))) {
        let input = String::from_utf8(from.apply(short_warehouse())).unwrap();
        let finding =
            finding_on(&input, |input| if Formatting::of(input.as_bytes()) == to { right(input) } else { 0 });
        assert_eq!(finding.input(), input);
        assert_says(&finding, &[&MistakeCause::Formatting { from, to }.to_string()]);
    }
}

#[test]
fn a_bug_is_shrunk_in_a_formatting_that_the_solver_reads() {
    let (buggy, crlf) = (wrong_after(|step| step.number == 51), Formatting::from_iter([Quirk::Crlf]));
    for (saved, needed) in [(crlf.clone(), Formatting::default()), (Formatting::default(), crlf)] {
        let input = String::from_utf8(saved.apply(short_warehouse())).unwrap();
        let finding =
            finding_on(
                &input,
                |input| if Formatting::of(input.as_bytes()) == needed { buggy(input) } else { 0 },
            );
        assert_eq!(Formatting::of(finding.input().as_bytes()), needed);
        assert_eq!(steps(finding.input()).len(), 51);
    }
}
