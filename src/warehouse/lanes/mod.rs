//! Runs up to 64 inputs in lockstep, one to a lane.
//!
//! When one input runs alone, nearly every box causes a mispredicted branch. Here all the robots step
//! together in vectors, and one loop makes the pushes of all of them. An input leaves the lanes and is
//! finished alone when it has less than a block of moves left, when it meets a jam, or when too few other
//! inputs remain.

/// Writes out the body of `for index in 0..count` once for each index, for a constant `count` of at most 8.
///
/// The compiler would unroll such a loop itself, but only after the pass that removes bounds checks, which
/// needs each index to be a constant. The `%` keeps the copies that never run from indexing out of bounds.
macro_rules! unrolled {
    ($index:ident in $count:ident $body:block) => {
        const { assert!($count <= 8) };
        unrolled!(@each [0 1 2 3 4 5 6 7] $index $count $body)
    };
    (@each [$($value:literal)+] $index:ident $count:ident $body:block) => {
        $(#[allow(unused_assignments)]
        if const { $value < $count } {
            let $index: usize = $value % $count;
            $body
        })+
    };
}

mod group;
mod lockstep;
mod moves;
mod pushes;
mod robots;
mod slots;

use self::lockstep::Lockstep;
use self::slots::{LANES, Slots};
use super::board::{self, Boards};
use super::long_push::LongPushes;
use super::moves::{BLOCK, Block};
use super::{Threads, Warehouse, single};
use crate::model::{OutOfMemory, PerPart};
use crate::simd::{self, low_bits, ones};

/// With fewer inputs left than this, running them one by one is faster.
const FEWEST_LANES: usize = 16;
/// The lanes count as full once this many blocks of moves wait in them, which take 16 MiB.
const MOST_BLOCKS: usize = 1 << 20;
/// How many blocks ahead each lane's moves are prefetched: one cache line of 64 bytes.
const PREFETCH_DISTANCE: usize = 64 / size_of::<Block>();

/// Inputs that wait to be run together.
#[derive(Default)]
pub struct Lanes {
    slots: Slots,
    long_pushes: LongPushes,
    blocks: Vec<Block>,
    /// The input in each lane.
    inputs: Vec<Input>,
}

struct Input {
    input_index: usize,
    boards: Boards,
    first_block: usize,
    moves: usize,
}

impl Lanes {
    /// Whether `warehouse` may be added. If not, a [`Runner`](super::Runner) should solve it at once.
    pub fn accepts(warehouse: &Warehouse, threads: Threads) -> bool {
        // Without vectors, lockstep is slower at any number of lanes. An input with too many moves would fill
        // the lanes before enough others had joined it.
        simd::has_vectors()
            && slots::boards(0, warehouse).is_some()
            && (BLOCK..=MOST_BLOCKS / FEWEST_LANES * BLOCK).contains(&warehouse.moves.len)
            && !(threads == Threads::UpToTwo && warehouse.is_large())
    }

    /// Adds an input that the lanes [accept](Self::accepts). [`run`](Self::run) reports its answers with
    /// `input_index`.
    pub fn add(
        &mut self,
        input_index: usize,
        warehouse: &Warehouse,
        parts: PerPart<bool>,
    ) -> Result<(), OutOfMemory> {
        debug_assert!(!self.is_full());
        let lane = self.inputs.len();
        self.slots.reserve()?;
        self.long_pushes.reserve(warehouse.boxes)?;
        self.blocks.try_reserve(warehouse.moves.blocks.len())?;

        let both = slots::boards(lane, warehouse).expect("the lanes accept the warehouse");
        let boards = PerPart::from_fn(|part| both[part].filter(|_| parts[part]));
        board::build_tables(warehouse, boards, self.slots.cells());
        self.inputs.push(Input {
            input_index,
            boards,
            first_block: self.blocks.len(),
            moves: warehouse.moves.len,
        });
        self.blocks.extend_from_slice(&warehouse.moves.blocks);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.inputs.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.inputs.len() == LANES || self.blocks.len() >= MOST_BLOCKS
    }

    /// Solves and removes every input.
    pub fn run(&mut self, mut report: impl FnMut(usize, PerPart<Option<u64>>)) {
        if !self.is_empty() {
            self.run_in_lockstep(&mut report);
        }
    }

    #[inline(never)] // So that profiles show this phase by name.
    fn run_in_lockstep(&mut self, report: &mut dyn FnMut(usize, PerPart<Option<u64>>)) {
        let Self { slots, long_pushes, blocks, inputs } = self;
        let (mut lockstep, mut next) = (Lockstep::new(), [Block::default(); LANES]);
        for (lane, input) in inputs.iter().enumerate() {
            lockstep.enter(lane, input.boards);
        }
        // These are sets of lanes, a bit for each. `done` counts the blocks that every running lane has made.
        let (mut running, mut leaving) = (low_bits(inputs.len()), 0);
        for done in 0.. {
            for lane in ones(running) {
                let at = inputs[lane].first_block + done;
                next[lane] = blocks[at];
                // Each lane reads its moves from another place, and the processor's own prefetcher cannot
                // follow so many at once.
                blocks.get(at + PREFETCH_DISTANCE).inspect(|&later| simd::prefetch_line(later));
                if inputs[lane].moves / BLOCK == done {
                    leaving |= 1 << lane;
                }
            }
            if ((running & !leaving).count_ones() as usize) < FEWEST_LANES {
                leaving = running;
            }
            for lane in ones(leaving) {
                let Input { input_index, boards, first_block, moves } = inputs[lane];
                let (boards, rest) = (lockstep.leave(lane, boards), &blocks[first_block + done..]);
                report(
                    input_index,
                    single::finish(slots.cells(), long_pushes, boards, rest, moves - done * BLOCK),
                );
            }
            running &= !leaving;
            if running == 0 {
                break;
            }
            leaving = lockstep.run_block(slots.cells(), long_pushes, &next);
        }
        inputs.clear();
        blocks.clear();
    }
}
