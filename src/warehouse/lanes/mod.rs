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

mod address;
mod group;
mod lockstep;
mod moves;
mod pushes;
mod robots;
mod slots;

use self::address::Address;
use self::group::{GROUP, LANES};
use self::lockstep::Lockstep;
use self::slots::{CAPACITY, SMALL_SLOT, Slots};
use super::board::{self, Boards};
use super::long_push::LongPushes;
use super::moves::{BLOCK, Block};
use super::{ThreadLimit, Warehouse, single};
use crate::model::{OutOfMemory, PerPart};
use crate::simd::{self, low_bits, ones};

/// With fewer inputs left than this, running them one by one is faster.
const FEWEST_LANES: usize = 16;
/// The waiting moves take about this many bytes at most.
const MOST_MOVE_BYTES: usize = 16 << 20;
/// At least this many slots fit in the capacity. With fewer, full lanes would gain little.
const FEWEST_SLOTS: usize = 24;
/// Large boards leave the cache while they wait, and must be fetched again. One move in the lanes saves about as
/// much time as fetching this many bytes takes, so a large input needs enough moves to make up for its slot.
const BYTES_PER_MOVE: usize = 32;
/// How many blocks ahead each lane's moves are prefetched: one cache line of 64 bytes.
const PREFETCH_DISTANCE: usize = 64 / size_of::<Block>();

/// Inputs that wait to be run together.
pub struct Lanes {
    /// The most bytes that the slots may take.
    capacity: usize,
    /// The lanes count as full once this many blocks of moves wait in them.
    most_blocks: usize,
    slots: Slots,
    long_pushes: LongPushes,
    blocks: Vec<Block>,
    /// The input in each lane.
    inputs: Vec<WaitingInput>,
}

struct WaitingInput {
    input_index: usize,
    boards: Boards,
    first_block: usize,
    moves: usize,
}

impl Lanes {
    /// Empty lanes, for a thread that may work on inputs of up to `share` bytes without a memory permit.
    ///
    /// Solving one such input may take ten times that much memory, and the slots get the same allowance.
    /// Even the smallest share of a [`Budget`](crate::Budget) has room for [`FEWEST_SLOTS`] small slots, which
    /// [`accepts`](Self::accepts) relies on.
    pub fn within(share: usize) -> Self {
        let capacity = share.saturating_mul(10).min(CAPACITY);
        let most_blocks = share.min(MOST_MOVE_BYTES) / size_of::<Block>();
        let (slots, long_pushes, blocks, inputs) = Default::default();
        Self { capacity, most_blocks, slots, long_pushes, blocks, inputs }
    }

    /// Whether `warehouse` may be added. If not, a [`SingleSolver`](super::SingleSolver) should solve it at once.
    pub fn accepts(&self, warehouse: &Warehouse, threads: ThreadLimit) -> bool {
        let moves = warehouse.moves.len;
        let largest_slot =
            moves.saturating_mul(BYTES_PER_MOVE).clamp(SMALL_SLOT, self.capacity / FEWEST_SLOTS);
        // Without vectors, lockstep is slower at any number of lanes. An input with too many moves would fill
        // the lanes before enough others had joined it.
        simd::has_vectors()
            && slots::lay_out(warehouse, 0).is_some_and(|(_, size)| size <= largest_slot)
            && (BLOCK..=self.most_blocks / FEWEST_LANES * BLOCK).contains(&moves)
            && !(threads == ThreadLimit::UpToTwo && warehouse.is_large())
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
        self.long_pushes.reserve(warehouse.boxes)?;
        self.blocks.try_reserve(warehouse.moves.blocks.len())?;

        let both = self.slots.take(warehouse)?;
        let boards = PerPart::from_fn(|part| parts[part].then_some(both[part]));
        board::build_tables(warehouse, boards, self.slots.cells());
        self.inputs.push(WaitingInput {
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

    /// Whether the lanes must be run before another input is added. They are full, at the latest, once the
    /// largest slot that they accept would no longer fit.
    ///
    /// Inputs of about 170 x 170 or more fill only one group of lanes, because a second would cost them more
    /// in cache misses than it saves.
    pub fn is_full(&self) -> bool {
        self.inputs.len() == LANES
            || self.inputs.len() == GROUP && self.slots.used > CAPACITY / 3
            || self.blocks.len() >= self.most_blocks
            || self.slots.used + self.capacity / FEWEST_SLOTS > self.capacity
    }

    /// Solves and removes every input.
    pub fn run(&mut self, mut report: impl FnMut(usize, PerPart<Option<u64>>)) {
        // No slot is smaller than a small one, so this tests whether any is larger.
        if self.slots.used > self.inputs.len() * SMALL_SLOT {
            self.run_in_lockstep::<u32>(&mut report);
        } else if !self.is_empty() {
            self.run_in_lockstep::<u16>(&mut report);
        }
    }

    #[inline(never)] // So that profiles show this phase by name.
    fn run_in_lockstep<A: Address>(&mut self, report: &mut dyn FnMut(usize, PerPart<Option<u64>>)) {
        let Self { slots, long_pushes, blocks, inputs, .. } = self;
        let (mut lockstep, mut next) = (Lockstep::<A>::new(slots.cells()), [Block::default(); LANES]);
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
                let WaitingInput { input_index, boards, first_block, moves } = inputs[lane];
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
        slots.used = 0;
    }
}
