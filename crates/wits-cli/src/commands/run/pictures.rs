//! Draws a run as a PNG of its last moment, or as a GIF of all of it.

use std::path::Path;

use wits_sandbox::Run;
use wits_sandbox::picture::{self, Drawing, Floor, GifWriter, View};

use crate::failure::{Outcome, failure};
use crate::output::Output;

const PNG_PIXELS: u32 = 1200;
const GIF_PIXELS: u32 = 720;
const FRAMES_A_SECOND: u32 = 10;
/// A longer run is sped up to fit.
const MOST_FRAMES: u64 = 400;

fn view(run: &Run, pixels: u32) -> View {
    let (min, max) = run.bounds();
    View::framed(min, max, pixels)
}

pub fn write_png(run: &Run, floor: Option<Floor>, mut file: Output) -> Outcome<()> {
    let mut drawing = Drawing::new();
    run.draw_floor(floor, &mut drawing);
    file.bytes(
        &picture::png(&drawing, &view(run, PNG_PIXELS))
            .map_err(|why| failure!("cannot draw: {why}"))?,
    )?;
    file.finish()
}

pub struct FrameRecorder {
    file: Output,
    gif: GifWriter<Vec<u8>>,
    drawing: Drawing,
    floor: Option<Floor>,
    ticks_a_frame: u64,
}

impl FrameRecorder {
    /// Starts a film of the next `ticks`, with the present moment as its first frame.
    pub fn new(path: &Path, run: &Run, ticks: u64, floor: Option<Floor>) -> Outcome<Self> {
        let real_time =
            u32::from(run.stage.world.tick_rate().per_second()).div_ceil(FRAMES_A_SECOND);
        let gif = GifWriter::new(Vec::new(), view(run, GIF_PIXELS), FRAMES_A_SECOND as f32);
        let mut film = Self {
            file: Output::create(path)?,
            gif: gif.map_err(|why| failure!("cannot draw: {why}"))?,
            drawing: Drawing::new(),
            floor,
            ticks_a_frame: u64::from(real_time).max(ticks.div_ceil(MOST_FRAMES)),
        };
        film.add_frame(run)?;
        Ok(film)
    }

    /// Adds a frame, if one is due on this tick.
    pub fn shoot(&mut self, run: &Run) -> Outcome<()> {
        if run.stage.world.tick().0.is_multiple_of(self.ticks_a_frame) {
            self.add_frame(run)
        } else {
            Ok(())
        }
    }

    fn add_frame(&mut self, run: &Run) -> Outcome<()> {
        run.draw_floor(self.floor, &mut self.drawing);
        self.gif.frame(&self.drawing).map_err(|why| failure!("cannot draw: {why}"))
    }

    pub fn finish(mut self) -> Outcome<()> {
        self.file.bytes(&self.gif.finish().map_err(|why| failure!("cannot draw: {why}"))?)?;
        self.file.finish()
    }
}
