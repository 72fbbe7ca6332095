//! Takes paired samples of several timers.
//!
//! A machine's speed drifts within milliseconds, so two times can be compared only if they were taken at the
//! same moment and on the same inputs. In each round every timer takes one sample. The samples are cut into
//! short slices, and the slices of all timers are interleaved in random order.
//!
//! Each timer starts a round at a different slice. Otherwise a function would get the input that another has
//! just solved, and whatever code the two share would find its branches already learnt.

use std::time::{Duration, Instant};

use super::inputs::DISTINCT;
use super::statistics::Samples;
use super::timer::Timer;
use crate::generate::Random;

/// The rounds for a ranking or a table.
pub const ROUNDS: usize = 21;
const SAMPLE_TIME: Duration = Duration::from_millis(8);
const SLICES: usize = 16;

/// Checks each timer on all of its inputs, of which there must be some, and then takes its samples.
///
/// `rounds` must be odd, so that there is a median. If they leave the order of any two timers in doubt, about
/// as many more are taken.
pub fn interleave(timers: &mut [Timer], rounds: usize) -> Result<Vec<Samples>, String> {
    timers.iter_mut().try_for_each(Timer::check_every_input)?;
    let sizes = sample_sizes(timers)?;
    // Each round starts this much further on in the rotation, at the same input for every timer.
    let stride = sizes.iter().copied().min().unwrap_or(0);
    let mut samples = vec![Samples(Vec::new()); timers.len()];
    let (mut order, mut random) = (Vec::from_iter(0..timers.len()), Random::new(0));
    for round in 0..2 * rounds - 1 {
        if round == rounds && samples.iter().all(|a| samples.iter().all(|b| a.over(b).is_settled())) {
            break;
        }
        samples.iter_mut().for_each(|samples| samples.0.push(0.0));
        for step in 0..SLICES {
            order.sort_by_cached_key(|_| random.up_to(u64::MAX));
            for &index in &order {
                let slice = (step + (index + round) * SLICES / order.len()) % SLICES;
                // A batch takes its whole sample in its first slice.
                let slices = if timers[index].is_batch { 1 } else { SLICES };
                let start_of = |slice: usize| round * stride + sizes[index] * slice.min(slices) / slices;
                if start_of(slice) < start_of(slice + 1) {
                    let elapsed = timers[index].time(start_of(slice)..start_of(slice + 1))?;
                    samples[index].0[round] += elapsed.as_secs_f64() / sizes[index] as f64;
                }
            }
        }
    }
    Ok(samples)
}

/// How many inputs each timer solves in a sample.
///
/// Inputs differ in cost, which would blur a small difference between two timers. So timers of similar speed
/// get the same number, and where time allows a sample takes every input equally often.
fn sample_sizes(timers: &mut [Timer]) -> Result<Vec<usize>, String> {
    let fitting = timers.iter_mut().map(inputs_that_fit).collect::<Result<Vec<_>, _>>()?;
    let size = |(timer, &own): (&Timer, &usize)| {
        // A timer takes the size of any other that is up to half as fast again.
        let similar = fitting.iter().copied().filter(|&other| other <= own + own.div_ceil(2));
        let (size, distinct) = (similar.fold(own, usize::max), timer.cases.len());
        // A batch needs enough inputs to fill its lanes several times.
        let size = if timer.is_batch { size.max(distinct.min(DISTINCT)) } else { size };
        if 2 * size >= distinct { size.next_multiple_of(distinct) } else { size }
    };
    Ok(timers.iter().zip(&fitting).map(size).collect())
}

/// How many inputs `timer` solves in the time of a sample, counting any work that it does not time.
pub(super) fn inputs_that_fit(timer: &mut Timer) -> Result<usize, String> {
    let mut count = 1;
    loop {
        let mut time = || {
            let started = Instant::now();
            timer.time(0..count).map(|_| started.elapsed())
        };
        // Taking the lesser time keeps one disturbance from making every sample too short.
        let elapsed = time()?.min(time()?);
        if elapsed >= SAMPLE_TIME / 2 {
            return Ok((count as f64 * SAMPLE_TIME.div_duration_f64(elapsed)).ceil() as usize);
        }
        count *= 2;
    }
}
