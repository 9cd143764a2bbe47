//! Streams drawings into a looping GIF, storing only the pixels that change.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::canvas::Canvas;
use super::quantize::{ColorTable, TRANSPARENT};
use super::{Drawing, View};

/// Writes a GIF frame by frame. Its memory does not grow with the number of frames.
pub struct GifWriter<W: Write> {
    canvas: Canvas,
    view: View,
    /// Hundredths of a second, which is all that the format can count.
    frame_time: f64,
    frames: u32,
    /// The destination, until the first frame has given the colors for its header.
    unopened: Option<W>,
    stream: Option<Stream<W>>,
}

struct Stream<W: Write> {
    encoder: Encoder<W>,
    table: ColorTable,
    /// The last frame as painted, and as a viewer has it.
    painted: Vec<[u8; 4]>,
    shown: Vec<u8>,
    /// Held back so that unchanged frames can lengthen it.
    pending: Option<Frame<'static>>,
}

impl<W: Write> GifWriter<W> {
    /// Starts a GIF that plays at `frames_per_second`, which is kept from 0.1 to 50: viewers slow
    /// anything faster down.
    pub fn new(writer: W, view: View, frames_per_second: f32) -> io::Result<Self> {
        if frames_per_second.is_nan() {
            return Err(io::Error::other("a GIF's frame rate must be a number"));
        }
        let frame_time = 100.0 / f64::from(frames_per_second.clamp(0.1, 50.0));
        let canvas = Canvas::new(view)?;
        Ok(Self { canvas, view, frame_time, frames: 0, unopened: Some(writer), stream: None })
    }

    /// Adds a frame. Its level is painted again only when it differs from the last frame's.
    pub fn frame(&mut self, drawing: &Drawing) -> io::Result<()> {
        let pixels = self.canvas.render(drawing);
        if let Some(writer) = self.unopened.take() {
            self.stream = Some(Stream::open(writer, &self.view, pixels)?);
        }
        let [start, end] = [0, 1].map(|n| (f64::from(self.frames + n) * self.frame_time).round());
        self.frames += 1;
        let stream = self.stream.as_mut().ok_or_else(header_failed)?;
        let change = stream.change(pixels, self.view.width() as usize);
        stream.push(change, (end - start) as u16)
    }

    /// Ends the file, and gives back the flushed destination.
    pub fn finish(mut self) -> io::Result<W> {
        if self.unopened.is_some() {
            self.frame(&Drawing::new())?;
        }
        let mut stream = self.stream.ok_or_else(header_failed)?;
        stream.write_pending()?;
        let mut writer = stream.encoder.into_inner().map_err(io_error)?;
        writer.flush()?;
        Ok(writer)
    }
}

impl<W: Write> Stream<W> {
    fn open(writer: W, view: &View, first: &[[u8; 4]]) -> io::Result<Self> {
        let table = ColorTable::new(first);
        let (width, height) = (view.width() as u16, view.height() as u16);
        let mut encoder = Encoder::new(writer, width, height, &table.bytes()).map_err(io_error)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io_error)?;
        let (painted, shown) = (vec![[0; 4]; first.len()], vec![TRANSPARENT; first.len()]);
        Ok(Self { encoder, table, painted, shown, pending: None })
    }

    /// The smallest rectangle that holds every changed pixel, transparent elsewhere.
    fn change(&mut self, pixels: &[[u8; 4]], width: usize) -> Option<Frame<'static>> {
        const BLOCK: usize = 32;
        let mut changed = Vec::new();
        let blocks = pixels.chunks(BLOCK).zip(self.painted.chunks_mut(BLOCK)).enumerate();
        for (block, (new, old)) in blocks.filter(|(_, (new, old))| new != old) {
            let pairs = (block * BLOCK..).zip(new.iter().zip(old));
            for (at, (&pixel, old)) in pairs.filter(|(_, (new, old))| new != old) {
                *old = pixel;
                let entry = self.table.entry(pixel);
                if std::mem::replace(&mut self.shown[at], entry) != entry {
                    changed.push((at % width, at / width));
                }
            }
        }
        let (top, bottom) = (changed.first()?.1, changed.last()?.1);
        let left = changed.iter().map(|&(x, _)| x).min()?;
        let across = changed.iter().map(|&(x, _)| x).max()? - left + 1;
        let mut buffer = vec![TRANSPARENT; across * (bottom - top + 1)];
        let mut last = None;
        for (x, y) in changed {
            let (row, entry) = (&self.shown[y * width..], self.shown[y * width + x]);
            // One run of a color packs better than the same run with transparent holes.
            let from = match last.replace((x, y)) {
                Some((from, above)) if above == y && row[from..x].iter().all(|&e| e == entry) => {
                    from
                }
                _ => x,
            };
            buffer[(y - top) * across..][from - left..=x - left].fill(entry);
        }
        Some(patch(left, top, across, buffer))
    }

    fn push(&mut self, change: Option<Frame<'static>>, delay: u16) -> io::Result<()> {
        if let (None, Some(pending)) = (&change, &mut self.pending)
            && let Some(longer) = pending.delay.checked_add(delay)
        {
            pending.delay = longer;
            return Ok(());
        }
        self.write_pending()?;
        let frame = change.unwrap_or_else(|| patch(0, 0, 1, vec![TRANSPARENT]));
        self.pending = Some(Frame { delay, ..frame });
        Ok(())
    }

    fn write_pending(&mut self) -> io::Result<()> {
        match self.pending.take() {
            Some(frame) => self.encoder.write_frame(&frame).map_err(io_error),
            None => Ok(()),
        }
    }
}

fn patch(left: usize, top: usize, width: usize, buffer: Vec<u8>) -> Frame<'static> {
    Frame {
        left: left as u16,
        top: top as u16,
        width: width as u16,
        height: (buffer.len() / width) as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(TRANSPARENT),
        buffer: buffer.into(),
        ..Frame::default()
    }
}

/// Keeps an I/O error's kind, by which a caller tells a closed pipe.
fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

fn header_failed() -> io::Error {
    io::Error::other("the GIF's header could not be written")
}
