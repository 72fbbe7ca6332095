//! Runs up to 64 inputs in lockstep, one to a lane.
//!
//! Alone, an input mispredicts a branch at nearly every box. Here all the robots step together, in
//! vectors, and those that met a box come out as a mask of bits. The loop over that mask mispredicts
//! once, however many boxes it pushes.

use std::cmp::Reverse;

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, mask32x16, u8x64};

use super::board::{Boards, Floor, PADDING};
use super::cell::{FLOOR, STAY};
use super::frontier::Frontier;
use super::moves::{BLOCK, Block, GROUP};
use super::outcome::Outcome;
use super::{Threads, Warehouse, push, single};
use crate::model::{OutOfMemory, Part, PerPart};
use crate::simd::{self, ones, transpose};

const LANES: usize = 64;
/// With fewer inputs left than this, running them one by one is faster.
const FEWEST_LANES: usize = 12;
/// Boards and moves stop gathering at this size, which also keeps positions within 32 bits.
const MOST_BYTES: usize = 32 << 20;

/// Inputs that wait to be run together.
#[derive(Default)]
pub struct Lanes {
    floor: Floor,
    blocks: Vec<Block>,
    inputs: Vec<Input>,
}

struct Input {
    ticket: usize,
    boards: Boards,
    first_block: usize,
    moves: usize,
}

impl Lanes {
    /// Whether `warehouse` is worth adding. If not, a [`Runner`](super::Runner) should solve it at once.
    pub fn suits(warehouse: &Warehouse, threads: Threads) -> bool {
        let bytes = warehouse.cells.len() + size_of_val(&warehouse.moves.blocks[..]);
        bytes <= MOST_BYTES / FEWEST_LANES / 3 && !(threads == Threads::UpToTwo && warehouse.is_large())
    }

    /// Adds an input, whose answers [`run`](Self::run) will report with `ticket`.
    pub fn add(
        &mut self,
        ticket: usize,
        warehouse: &Warehouse,
        parts: PerPart<bool>,
    ) -> Result<(), OutOfMemory> {
        self.blocks.try_reserve(warehouse.moves.blocks.len())?;
        let boards = self.floor.lay_boards(warehouse, parts)?;
        self.inputs.push(Input {
            ticket,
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
        self.inputs.len() == LANES || self.floor.cells.len() + size_of_val(&self.blocks[..]) >= MOST_BYTES
    }

    /// Solves and removes every input.
    #[inline(never)] // So that profiles show this phase by name.
    pub fn run(&mut self, mut report: impl FnMut(usize, PerPart<Option<u64>>)) {
        // Longest first, so that the lanes still running are always the lowest ones.
        self.inputs.sort_unstable_by_key(|input| Reverse(input.moves));
        // Without vectors, lockstep is slower at any number of lanes.
        let (mut done, has_vectors) = (0, simd::has_vectors());
        while let Some(shortest) = self.inputs.last() {
            let together = shortest.moves / BLOCK;
            if has_vectors && self.inputs.len() >= FEWEST_LANES && together > done {
                simd::dispatch!(simd => run_in_lockstep(simd, self, done, together));
                done = together;
            }
            if let Some(Input { ticket, boards, first_block, moves }) = self.inputs.pop() {
                let rest = &self.blocks[first_block + done..];
                report(ticket, single::finish(&mut self.floor, boards, rest, moves - done * BLOCK));
            }
        }
        self.floor.clear();
        self.blocks.clear();
    }
}

/// Makes the moves of blocks `from..to` in every input.
#[inline(always)]
fn run_in_lockstep<S: Simd>(simd: S, lanes: &mut Lanes, from: usize, to: usize) {
    let Lanes { floor, blocks, inputs } = lanes;
    let (cells, frontier) = (&mut floor.cells[..], &mut floor.frontier);
    let (mut narrow, mut wide) = (Robots::new(inputs, Part::One), Robots::new(inputs, Part::Two));
    for block in from..to {
        let (mut vertical, mut backward) = ([0; LANES], [0; LANES]);
        for (lane, input) in inputs.iter().enumerate() {
            Block { vertical: vertical[lane], backward: backward[lane] } = blocks[input.first_block + block];
        }
        // From a word of moves per lane to a word of lanes per move.
        transpose(&mut vertical);
        transpose(&mut backward);

        // Each part's pushes run while the other part's loads are in flight.
        for (vertical, backward) in vertical.into_iter().zip(backward) {
            let moves = Block { vertical, backward };
            narrow.step(simd, cells, moves);
            wide.push_wide(simd, cells, frontier);
            narrow.read_jumps(simd);
            wide.step(simd, cells, moves);
            narrow.push_narrow(cells);
            wide.read_jumps(simd);
        }
    }
    wide.push_wide(simd, cells, frontier);
    narrow.store(inputs, Part::One);
    wide.store(inputs, Part::Two);
}

/// One part's robots. Each steps first, and steps back with its next move if it was blocked.
#[repr(C, align(64))]
struct Robots {
    positions: [i32; LANES],
    /// The last step.
    offsets: [i32; LANES],
    widths: [i32; LANES],
    /// The cell that each stepped onto.
    entered: [u8; LANES],
    /// The last move, a bit to a lane.
    moves: Block,
    blocked: u64,
    pushing: u64,
    /// Groups of lanes in use.
    groups: usize,
}

impl Robots {
    fn new(inputs: &[Input], part: Part) -> Self {
        // A lane with no board stands in the padding, where every move is blocked.
        let mut robots = Self {
            positions: [PADDING as i32 / 2; LANES],
            offsets: [0; LANES],
            widths: [1; LANES],
            entered: [STAY; LANES],
            moves: Block::default(),
            blocked: 0,
            pushing: 0,
            groups: 0,
        };
        for (lane, input) in inputs.iter().enumerate() {
            if let Some(board) = input.boards[part] {
                robots.positions[lane] = board.robot as i32;
                robots.widths[lane] = board.width as i32;
                robots.groups = lane / GROUP + 1;
            }
        }
        robots
    }

    fn store(&self, inputs: &mut [Input], part: Part) {
        for (lane, input) in inputs.iter_mut().enumerate() {
            if let Some(board) = &mut input.boards[part] {
                let undo = if self.blocked >> lane & 1 != 0 { self.offsets[lane] } else { 0 };
                board.robot = (self.positions[lane] - undo) as usize;
            }
        }
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, cells: &[u8], moves: Block) {
        self.moves = moves;
        for group in 0..self.groups.min(LANES / GROUP) {
            let lanes = group * GROUP..(group + 1) * GROUP;
            let load = |array: &[i32; LANES]| i32x16::from_slice(simd, &array[lanes.clone()]);
            let (blocked, stepped) =
                (mask32x16::from_bitmask(simd, self.blocked >> lanes.start), load(&self.positions));
            let positions = blocked.select(stepped - load(&self.offsets), stepped);
            let offsets = moves.offsets(simd, lanes.start, load(&self.widths));
            offsets.store_slice(&mut self.offsets[lanes.clone()]);
            (positions + offsets).store_slice(&mut self.positions[lanes]);
        }
        // Plain loads: as fast as a gather instruction, and in every instruction set.
        let positions = self.positions.as_chunks::<GROUP>().0.iter().take(self.groups);
        for (positions, entered) in positions.zip(self.entered.as_chunks_mut::<GROUP>().0) {
            for lane in 0..GROUP {
                entered[lane] = cells[positions[lane] as usize];
            }
        }
    }

    /// Sorts the lanes by the jump that they read: stay, step or push.
    #[inline(always)]
    fn read_jumps<S: Simd>(&mut self, simd: S) {
        let rooms = self.moves.rooms(simd);
        let jumps = u8x64::load_array(simd, self.entered) & (rooms | FLOOR);
        self.blocked = jumps.simd_eq(STAY).to_bitmask();
        self.pushing = jumps.simd_eq(rooms).to_bitmask();
    }

    #[inline(always)]
    fn push_narrow(&mut self, cells: &mut [u8]) {
        self.push_each(
            self.pushing,
            #[inline(always)]
            |first, offset| push::narrow(cells, first, offset),
        );
    }

    #[inline(always)]
    fn push_wide<S: Simd>(&mut self, simd: S, cells: &mut [u8], frontier: &mut Frontier) {
        let (vertical, sideways) = (self.pushing & self.moves.vertical, self.pushing & !self.moves.vertical);
        self.push_each(
            vertical,
            #[inline(always)]
            |first, offset| frontier.push(simd, cells, first, offset),
        );
        self.push_each(
            sideways,
            #[inline(always)]
            |first, offset| push::sideways(cells, first, offset),
        );
    }

    #[inline(always)]
    fn push_each(&mut self, lanes: u64, mut push: impl FnMut(usize, isize) -> Outcome) {
        let mut blocked = self.blocked;
        for lane in ones(lanes) {
            let outcome = push(self.positions[lane] as usize, self.offsets[lane] as isize);
            blocked |= u64::from(!outcome.moved) << lane;
        }
        self.blocked = blocked;
    }
}
