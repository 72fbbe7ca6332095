//! The result of a race: one record that feeds every format.

use serde::Serialize;

use super::entrant::{Attempt, Entrant};
use super::setback::Setback;
use super::statistics::Timing;
use crate::rival::process::Memory;
use crate::rival::referee::Terms;

#[derive(Serialize)]
pub struct Standings {
    pub inputs: usize,
    pub runs: usize,
    pub clock: Clock,
    /// As they were given, and then gridjump.
    pub solvers: Vec<Row>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Clock {
    WholeProcess,
    SelfReported,
}

/// Only a solver that was always right has a rank and times.
#[derive(Serialize)]
pub struct Row {
    pub command: String,
    pub right: usize,
    pub wrong: usize,
    pub failed: usize,
    pub median_ns: Option<f64>,
    pub spread_ns: Option<f64>,
    /// To the fastest, unless that reports no time at all.
    pub ratio: Option<f64>,
    pub rank: Option<usize>,
    /// The ranks of the solvers that it cannot be told from.
    pub within_noise_of: Vec<usize>,
    pub peak_memory_bytes: Option<u64>,
    /// Whether the true peak may be lower.
    pub peak_memory_is_bound: bool,
    pub first_failure: Option<Setback>,
}

impl Standings {
    /// Over the first `inputs`.
    pub fn new(entrants: &[Entrant], inputs: usize, runs: usize, terms: &Terms) -> Self {
        let mut ranking: Vec<(usize, Timing)> = entrants
            .iter()
            .enumerate()
            .filter_map(|(index, it)| Some((index, timing(it, inputs)?)))
            .collect();
        ranking.sort_by(|(_, one), (_, other)| one.median.total_cmp(&other.median));

        let mut solvers: Vec<Row> = entrants.iter().map(|entrant| Row::unranked(entrant, inputs)).collect();
        let fastest = ranking.first().map(|(_, timing)| timing.median).filter(|&median| median > 0.0);
        for (rank, (index, timing)) in (1..).zip(&ranking) {
            let others = (1..).zip(&ranking).filter(|&(other, _)| other != rank);
            let alike = others.filter(|(_, (_, other))| timing.is_within_noise_of(other));
            let row = &mut solvers[*index];
            (row.rank, row.ratio) = (Some(rank), fastest.map(|fastest| timing.median / fastest));
            (row.median_ns, row.spread_ns) = (Some(timing.median), Some(timing.spread));
            row.within_noise_of = alike.map(|(other, _)| other).collect();
        }
        let clock = if terms.patterns.time.is_some() { Clock::SelfReported } else { Clock::WholeProcess };
        Self { inputs, runs, clock, solvers }
    }

    pub fn unranked(&self) -> usize {
        self.solvers.iter().filter(|row| row.rank.is_none()).count()
    }
}

fn timing(entrant: &Entrant, inputs: usize) -> Option<Timing> {
    let times = entrant.attempts()[..inputs].iter().map(|attempt| match attempt {
        Attempt::Right(times) => Some(&times[..]),
        Attempt::Wrong | Attempt::Failed => None,
    });
    times.collect::<Option<Vec<_>>>().filter(|_| entrant.setback().is_none()).map(|times| Timing::of(&times))
}

impl Row {
    fn unranked(entrant: &Entrant, inputs: usize) -> Self {
        let count =
            |is: fn(&Attempt) -> bool| entrant.attempts()[..inputs].iter().filter(|it| is(it)).count();
        let memory = entrant.memory().filter(|_| entrant.setback().is_none());
        Self {
            command: entrant.command().into(),
            right: count(|attempt| matches!(attempt, Attempt::Right(_))),
            wrong: count(|attempt| matches!(attempt, Attempt::Wrong)),
            failed: count(|attempt| matches!(attempt, Attempt::Failed)),
            median_ns: None,
            spread_ns: None,
            ratio: None,
            rank: None,
            within_noise_of: Vec::new(),
            peak_memory_bytes: memory.map(|(Memory::AtMost(bytes) | Memory::Exactly(bytes))| bytes),
            peak_memory_is_bound: matches!(memory, Some(Memory::AtMost(_))),
            first_failure: entrant.setback().cloned(),
        }
    }
}
