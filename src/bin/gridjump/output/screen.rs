//! Standard output, for commands that print boards.

use std::io::{self, BufWriter, Write};

use anstream::{AutoStream, ColorChoice};
use gridjump::render::Text;

/// Buffered standard output, which prints boards in colour if it is a terminal.
pub struct Screen {
    out: BufWriter<Box<dyn Write>>,
    coloured: bool,
}

impl Screen {
    pub fn new() -> Self {
        let coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        // Without colour there are no escapes to strip or translate.
        let out: Box<dyn Write> =
            if coloured { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
        Self { out: BufWriter::with_capacity(64 << 10, out), coloured }
    }

    pub fn is_coloured(&self) -> bool {
        self.coloured
    }

    pub fn board(&mut self, text: Text) -> io::Result<()> {
        write!(self.out, "{}", text.coloured(self.coloured))
    }
}

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
