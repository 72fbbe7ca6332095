use super::*;

fn nanos(text: &str, pattern: &str) -> Option<u128> {
    total(&[text], &Regex::new(pattern).unwrap()).map(|time| time.as_nanos())
}

#[test]
fn a_time_is_read_whole_however_little_of_it_is_captured() {
    for (time, expected) in [
        ("12 us", 12_000),
        ("20.0µs", 20_000),
        ("20μs", 20_000),
        ("12 microseconds", 12_000),
        ("3 Millis", 3_000_000),
        ("3 msecs", 3_000_000),
        ("1,250 ns", 1250),
        ("1,5 ms", 1_500_000),
        ("0,250 s", 250_000_000),
        ("1,2345 s", 1_234_500_000),
        ("2.5e-05", 25_000),
        ("0.0012345678901234 seconds.", 1_234_568),
        ("0:01:00.25", 60_250_000_000),
        ("0m1.250s", 1_250_000_000),
        ("0m1,250s", 1_250_000_000),
        ("0:01.25", 1_250_000_000),
        ("0:01.25elapsed 99%CPU", 1_250_000_000),
        ("1m2.5s", 62_500_000_000),
        ("1h2m3s", 3_723_000_000_000),
        ("1s 250ms", 1_250_000_000),
        ("1 minute and 2 seconds", 62_000_000_000),
        ("PT1M2.5S", 62_500_000_000),
        (".5", 500_000_000),
        ("1.5ms @ 100 samples", 1_500_000),
    ] {
        for pattern in [r"took (.*)", r"took .*", r"took (\S+)", r"took \D*(\d)"] {
            assert_eq!(nanos(&format!("took {time}\n55"), pattern), Some(expected), "{time}, {pattern}");
        }
    }
}

#[test]
fn a_pattern_may_mark_several_times_or_hold_the_unit() {
    for (text, pattern, expected) in [
        ("Part 1: 55 (1.5ms)\nPart 2: 66 (20.0µs) (done)", r"\((.*?)\)", 1_520_000),
        ("12ms 15ms", r"\d+ms", 27_000_000),
        ("1s 250ms", r"\d+m?s", 1_250_000_000),
        ("time_ns=120 answer=5", r"time_ns=(\d+)", 120),
        ("Time (ms): 3", r"Time \(ms\): (\d+)", 3_000_000),
        ("Part 1:2ms", r":(\d+)ms", 2_000_000),
        ("55,12ms", r",(\d+)ms", 12_000_000),
        ("0.01s user 0.503 total", r"(\S+) total", 503_000_000),
        ("solving...5ms", r"solving(.*)", 5_000_000),
    ] {
        assert_eq!(nanos(text, pattern), Some(expected), "{text}, {pattern}");
    }
}

#[test]
fn a_time_that_is_partly_understood_is_no_time() {
    for time in ["long", "1e999", "12 ticks", "12ps", "1m30", "1 min 30", "1.2.3s", "1 250 ns", "1'250 ns"]
        .into_iter()
        .chain(["1:30 h", "1:2", "0:00:01:250", "1 day, 0:00:01", "1ms\ntook 3 ticks"])
    {
        for pattern in [r"took (.*)", r"took (\d)"] {
            assert_eq!(nanos(&format!("took {time}\n55"), pattern), None, "{time}, {pattern}");
        }
    }
    for (text, pattern) in [
        ("1m2.5s", r"([\d.]+)s"),
        ("1 min 2 s", r"(\d+) s"),
        ("1.5ms", r"(\d+)ms"),
        ("1,5 ms", r"(\d+) ms"),
        ("took 125ms", r"took .*(\d+)ms"),
        ("1:01.25", r"\d+:([\d.]+)"),
        ("2.5e-05s", r"(\d+)s"),
        ("Part 1 took 5ms", r"Part \d took .*"),
        ("Part 1: 0.5", r"Part.*"),
        ("Duration { secs: 0, nanos: 5 }", r"Duration (.*)"),
        ("took 5ms, then 7ms", r"took (.*)"),
    ] {
        assert_eq!(nanos(text, pattern), None, "{text}, {pattern}");
    }
}

#[test]
fn the_digits_of_a_time_are_blanked_out_even_if_it_is_not_understood() {
    let pattern = Regex::new(r"in (\S+)").unwrap();
    assert_eq!(blank_out("55 in 1m2s, 66 in 1.2.3 77", &pattern), "55 in ____, 66 in _____ 77");
}
