//! Renders the frames that a plan describes.

use std::io;
use std::ops::Range;

use super::audio_file::{Render, TakeBlock};
use super::plan::{Plan, Tail};
use super::seam::Seam;
use super::stream::{BLOCK_FRAMES, Stream, is_audible};
use crate::format::audio::StereoFrame;
use crate::job::JobContext;

const SILENCE: StereoFrame = [0.0; 2];

/// Some channels alone, for as many frames as the mix has.
#[derive(Clone, Copy)]
pub struct Stem {
    /// It has a bit for each strip of the mixer.
    pub strips: u64,
    pub frames: u64,
}

/// A window on the planned audio of the mix, or of one stem.
pub struct Mixdown<'a> {
    pub plan: &'a Plan,
    pub stem: Option<Stem>,
    pub window: Range<u64>,
}

impl Mixdown<'_> {
    /// The loop points counted from the start of the window, if the loop is inside it.
    pub fn loop_frames(&self) -> Option<Range<u64>> {
        let frames = self.plan.loop_frames().filter(|frames| frames.end <= self.window.end)?;
        Some(frames.start - self.window.start..frames.end - self.window.start)
    }

    /// Renders the frames before `end`, and gives those inside the window to `take`.
    async fn render_known(
        &self,
        stream: &mut Stream,
        end: u64,
        job: &JobContext,
        take: TakeBlock<'_>,
    ) -> io::Result<()> {
        let mut crossfade = self.plan.seam.as_ref().map(Seam::crossfade);
        let mut done = 0;
        while done < end {
            job.report(done, end);
            job.pause().await;

            let is_in_window = done >= self.window.start;
            let block_limit = if is_in_window { end } else { self.window.start };
            let block = stream.next_block(block_limit - done);
            if let Some(crossfade) = &mut crossfade {
                crossfade.apply(done, block);
            }
            fade_out(&self.plan.fade_frames, done, block);
            if is_in_window {
                take(block)?;
            }
            done += block.len() as u64;
        }
        Ok(())
    }
}

impl Render for Mixdown<'_> {
    async fn render(&self, job: &JobContext, take: TakeBlock<'_>) -> io::Result<u64> {
        let opened = match self.stem {
            Some(stem) => self.plan.open_stem(stem.strips),
            None => self.plan.open_mix(),
        };
        let mut stream = opened.map_err(io::Error::other)?;
        stream.skip_to(self.plan.skipped_frames, job).await;

        let known_frames = self.stem.map_or(self.plan.known_frames, |stem| stem.frames).min(self.window.end);
        self.render_known(&mut stream, known_frames, job, take).await?;

        // The length of a stem already has the tail of the mix in it.
        let tail = if self.stem.is_some() { Tail::None } else { self.plan.tail };
        let tail_frames = match tail {
            Tail::None => 0,
            Tail::Audible => render_tail(&mut stream, 0, job, take).await?,
            Tail::ToZero { layer_frames } => {
                let frames = render_tail(&mut stream, layer_frames, job, take).await?;
                take(&mut [SILENCE])?;
                frames + 1
            }
        };
        job.finish_stage();
        Ok(known_frames + tail_frames)
    }
}

/// Fades the part of `block` that is within `fade`, by the square of a straight line: that sounds even and ends at zero.
fn fade_out(fade: &Range<u64>, first_frame: u64, block: &mut [StereoFrame]) {
    for (number, frame) in (first_frame..).zip(block) {
        if fade.contains(&number) {
            let remaining = (fade.end - 1 - number) as f32 / (fade.end - fade.start) as f32;
            *frame = frame.map(|sample| sample * remaining * remaining);
        }
    }
}

/// Gives `take` the rest of the stream up to its last audible frame, and returns how many frames that is.
/// Before the stream's frame `layer_frames`, anything but exact silence counts as audible.
async fn render_tail(stream: &mut Stream, layer_frames: u64, job: &JobContext, take: TakeBlock<'_>) -> io::Result<u64> {
    // Quiet frames are held back until it is known whether anything audible follows them.
    let mut held = Vec::new();
    let mut taken = 0;
    while !stream.is_silent() {
        // How long the echoes go on after the layers is not known, so they count as nearly done.
        job.report(stream.frames_rendered, layer_frames);
        job.pause().await;

        let layer_frames_left = layer_frames.saturating_sub(stream.frames_rendered);
        let is_in_layers = layer_frames_left > 0;
        let block = stream.next_block(if is_in_layers { layer_frames_left } else { BLOCK_FRAMES });
        let last_kept = block.iter().rposition(|frame| is_audible(frame) || is_in_layers && *frame != SILENCE);
        let kept = last_kept.map_or(0, |index| held.len() + index + 1);

        held.extend_from_slice(block);
        take(&mut held[..kept])?;
        held.drain(..kept);
        taken += kept as u64;
    }
    Ok(taken)
}
