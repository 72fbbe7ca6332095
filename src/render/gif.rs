//! Draws a run as an animated GIF. Steps are sampled evenly, and each frame holds only the cells that changed.

use std::cmp::Ordering;
use std::ops::Range;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::sprite::{Colour, PALETTE, Sprite, check_size, edge_line, unit};
use crate::driver::Replay;
use crate::model::{Error, Position};

const MAX_FRAMES: usize = 200;
/// Sizes in pixels.
const MARGIN: usize = 12;
const LONGEST_SIDE: usize = 1000;
const LARGEST_CELL: usize = 24;
/// Times in hundredths of a second.
const WHOLE_RUN: usize = 1500;
const LONGEST_FRAME: usize = 40;
const PAUSE: u16 = 150;
/// The transparent palette index, which lets the previous frame show through.
const UNCHANGED: u8 = PALETTE.len() as u8;

/// An animation of the next `steps` steps of `replay`, or of as many as remain.
///
/// A long run is sampled evenly, in at most 200 frames after the first.
///
/// ```
/// let replay = gridjump::Replay::new("#####\n#@O.#\n#####\n\n>>", Default::default())?;
/// assert!(gridjump::render::gif(&replay, replay.len())?.starts_with(b"GIF89a"));
/// # Ok::<(), gridjump::Error>(())
/// ```
///
/// # Errors
/// If the board has more than 1,000 rows or columns.
pub fn gif(replay: &Replay, steps: usize) -> Result<Vec<u8>, Error> {
    check_size(replay)?;
    Ok(animate(replay.clone(), steps.min(replay.len())).expect("frames of this size encode into memory"))
}

fn animate(mut replay: Replay, steps: usize) -> Result<Vec<u8>, EncodingError> {
    let mut canvas = Canvas::new(&replay);
    let palette: Vec<u8> =
        PALETTE.iter().chain(&[0]).flat_map(|colour| colour.to_be_bytes().into_iter().skip(1)).collect();
    let mut encoder = Encoder::new(Vec::new(), canvas.width as u16, canvas.height as u16, &palette)?;
    encoder.set_repeat(Repeat::Infinite)?;

    let first = replay.steps_taken();
    let frames = steps.min(MAX_FRAMES);
    for frame in 0..=frames {
        // The product may overflow a 32-bit `usize`.
        replay.advance_to(first + (steps as u64 * frame as u64 / frames.max(1) as u64) as usize);
        canvas.draw_changes(&replay);
        canvas.draw_progress(frame, frames);
        let is_end = frame == 0 || frame == frames;
        let delay = if is_end { PAUSE } else { (WHOLE_RUN / frames).min(LONGEST_FRAME) as u16 };
        encoder.write_frame(&Frame { delay, ..canvas.take_frame() })?;
    }
    encoder.into_inner()
}

struct Canvas {
    /// The palette index of each pixel of the frame being drawn.
    pixels: Vec<u8>,
    /// The bounding box, as columns and rows, of what has been drawn in this frame.
    drawn: Option<[Range<usize>; 2]>,
    width: usize,
    height: usize,
    /// Pixels along a cell.
    cell: usize,
    /// What the frames so far show in each cell.
    shown: Vec<Sprite>,
}

impl Canvas {
    fn new(replay: &Replay) -> Self {
        let cell = (LONGEST_SIDE / replay.width().max(replay.height())).clamp(1, LARGEST_CELL);
        let (width, height) = (replay.width() * cell + 2 * MARGIN, replay.height() * cell + 3 * MARGIN);
        let shown = vec![Sprite::Blank; replay.width() * replay.height()];
        let mut canvas =
            Self { pixels: vec![UNCHANGED; width * height], drawn: None, width, height, cell, shown };
        canvas.fill(0..width, 0..height, Colour::BACKGROUND);
        for (pair, edges) in replay.glued_edges().iter().enumerate() {
            for edge in edges {
                let [from, to] = edge_line(edge, 4.0 / cell as f64, 0.0)
                    .map(|end| end.map(|at| (at * cell as f64 + MARGIN as f64).round() as usize));
                let [columns, rows] =
                    [0, 1].map(|axis| from[axis].min(to[axis]) - 2..from[axis].max(to[axis]) + 2);
                canvas.fill(columns, rows, Colour::of_edges(pair));
            }
        }
        canvas
    }

    fn fill(&mut self, columns: Range<usize>, rows: Range<usize>, colour: Colour) {
        self.paint(columns, rows, |_, _| colour);
    }

    /// Paints a rectangle. `colour` is called with the `x` and `y` of each pixel, relative to its corner.
    fn paint(&mut self, columns: Range<usize>, rows: Range<usize>, colour: impl Fn(usize, usize) -> Colour) {
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        for (y, row) in rows.clone().enumerate() {
            for (x, pixel) in self.pixels[row * self.width..][columns.clone()].iter_mut().enumerate() {
                *pixel = colour(x, y).0;
            }
        }
        let drawn = self.drawn.get_or_insert([columns.clone(), rows.clone()]);
        for (all, new) in drawn.iter_mut().zip([columns, rows]) {
            *all = all.start.min(new.start)..all.end.max(new.end);
        }
    }

    /// Ends the frame, cropped to what was drawn in it, as even transparent pixels take time to encode.
    fn take_frame(&mut self) -> Frame<'static> {
        // Decoders refuse a frame with no pixels, so a frame with no change gets one transparent pixel.
        let [columns, rows] = self.drawn.take().unwrap_or([0..1, 0..1]);
        debug_assert!(!columns.is_empty() && !rows.is_empty());
        let mut buffer = Vec::with_capacity(columns.len() * rows.len());
        for row in rows.clone() {
            let line = &mut self.pixels[row * self.width..][columns.clone()];
            buffer.extend_from_slice(line);
            line.fill(UNCHANGED);
        }
        Frame {
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: buffer.into(),
            ..Frame::default()
        }
    }

    fn draw_progress(&mut self, frame: usize, frames: usize) {
        let (length, rows) = (self.width - 2 * MARGIN, self.height - MARGIN..self.height - MARGIN + 4);
        let end = |frame: usize| MARGIN + length * frame / frames.max(1);
        match frame {
            0 => self.fill(MARGIN..MARGIN + length, rows, Colour::FLOOR),
            _ => self.fill(end(frame - 1)..end(frame), rows, Colour::TRAIL),
        }
    }

    fn draw_changes(&mut self, replay: &Replay) {
        for index in 0..self.shown.len() {
            let (row, column) = (index / replay.width(), index % replay.width());
            let sprite = Sprite::at(replay, Position { row, column });
            if std::mem::replace(&mut self.shown[index], sprite) == sprite {
                continue;
            }
            let size = self.cell;
            let [columns, rows] = [column, row].map(|at| MARGIN + at * size..MARGIN + (at + 1) * size);
            self.paint(columns, rows, |x, y| pixel(sprite, x, y, size));
        }
    }
}

/// The colour at `x`, `y` within a sprite that is `size` pixels square.
fn pixel(sprite: Sprite, x: usize, y: usize, size: usize) -> Colour {
    /// A cell needs this many pixels for a disc or an arrow. A smaller one is a plain square.
    const DETAILED: usize = 8;
    let [across, down] = [x, y].map(|at| (at as f64 + 0.5) / size as f64 - 0.5);
    // How far behind the front edge of an arrowhead this pixel is, if it lies within the arrowhead.
    let behind_tip = |facing| {
        let [forward_x, forward_y] = unit(facing);
        let (ahead, aside) =
            (across * forward_x + down * forward_y, (across * forward_y - down * forward_x).abs());
        (aside < 0.3).then_some(0.27 - ahead - aside).filter(|depth| (0.0..0.25).contains(depth))
    };
    match sprite {
        Sprite::Robot | Sprite::Walker(_) if size < DETAILED => sprite.solid_colour(),
        Sprite::Walker(facing) if behind_tip(facing).is_some() => Colour::BACKGROUND,
        Sprite::Robot | Sprite::Walker(_) if across * across + down * down < 0.48 * 0.48 => Colour::MARKER,
        Sprite::Trail(facing) if size >= DETAILED && behind_tip(facing).is_some() => Colour::TRAIL,
        Sprite::Box | Sprite::LeftHalf | Sprite::RightHalf if size < DETAILED / 2 => sprite.solid_colour(),
        Sprite::Box | Sprite::LeftHalf | Sprite::RightHalf => {
            let from_left = if sprite == Sprite::RightHalf { size } else { x };
            let from_right = if sprite == Sprite::LeftHalf { size } else { size - 1 - x };
            match from_left.min(from_right).min(y).min(size - 1 - y).cmp(&(size / DETAILED)) {
                Ordering::Less => sprite.background(),
                Ordering::Equal => Colour::BOX_RIM,
                Ordering::Greater => Colour::BOX,
            }
        }
        _ => sprite.background(),
    }
}
