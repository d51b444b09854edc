//! Decides how much of a song or sound its audio holds, and renders that.

use std::io;
use std::ops::Range;

use keyon_bank::{BankData, Equalizer, Pass};
use keyon_engine::Bank;
use keyon_engine::authoring::Authoring;
use keyon_engine::authoring::IntoBank;

use super::seam::{Seam, longest_delay_seconds};
use super::stream::Stream;
use super::{AudioOptions, INAUDIBLE, LONGEST_SECONDS, Placement, Progress, Shape, first_records};

/// What follows the frames that are known beforehand.
#[derive(Clone, Copy, PartialEq)]
enum Tail {
    None,
    /// For as long as anything can be heard.
    Audible,
    /// All that a sound's layers play, however faint, then what is audible and a last frame of zero.
    ToZero {
        layer_frames: u64,
    },
}

pub struct Plan {
    bank: Bank,
    /// For stems, which come before the master.
    bank_without_equalizer: Option<Bank>,
    variant: u32,
    rate_hz: u32,
    placement: Option<Placement>,
    /// Before the first that counts.
    skipped_frames: u64,
    known_frames: u64,
    tail: Tail,
    seam: Option<Seam>,
    fade: Range<u64>,
}

/// One channel alone, for as many frames as the mix has.
#[derive(Clone, Copy)]
pub struct Stem {
    pub channel: usize,
    pub frames: u64,
}

fn is_audible(frame: &[f32; 2]) -> bool {
    frame.iter().any(|sample| sample.abs() >= INAUDIBLE)
}

/// The frames to leave out before a sound, or None if it is never heard. The rise of an attack stays.
fn leading_silence(mut stream: Stream, most_frames: u64, rate_hz: u32) -> Option<u64> {
    while stream.frames_rendered <= most_frames && !stream.is_silent() {
        let silent = stream.frames_rendered;
        if let Some(first) = stream.next_block(u64::MAX).iter().position(is_audible) {
            let frames = silent + first as u64;
            return Some(if frames > u64::from(rate_hz / 1000) { frames - 1 } else { 0 });
        }
    }
    None
}

impl Plan {
    /// For the first song of `data`, or else a variant of its first sound.
    pub fn new(data: &BankData, variant: u32, options: AudioOptions, progress: &Progress) -> Result<Self, String> {
        let (rate_hz, song, is_sound) = (options.format.rate_hz, &*first_records(data), data.songs.is_empty());
        let (frames_in, subject) = (
            |seconds: f64| (seconds * f64::from(rate_hz)).round() as u64,
            format!("{} `{}`", if is_sound { "sound" } else { "song" }, song.name),
        );
        let checked = |data: BankData| data.into_bank().map_err(|error| error.to_string());
        let (mut pass, mut placement) = (Pass::new(song).frames(song, rate_hz), options.placement);
        let seamless_from =
            pass.loop_start.filter(|_| matches!(options.shape, Shape::Whole | Shape::LoopOnly | Shape::Split));
        if let (Some(start), Some(placement)) = (seamless_from, &mut placement) {
            let (passes, fitted) = placement.fitted_to((pass.length - start) as f64 / f64::from(rate_hz));
            (pass.length, *placement) = (start.saturating_add(passes.saturating_mul(pass.length - start)), fitted);
        }
        let mut plan = Self {
            bank: checked(data.clone())?,
            bank_without_equalizer: options
                .stems
                .then(|| checked(BankData { equalizer: Equalizer::default(), ..data.clone() }))
                .transpose()?,
            variant,
            rate_hz,
            placement,
            skipped_frames: 0,
            known_frames: pass.length,
            tail: Tail::None,
            seam: None,
            fade: 0..0,
        };
        match (options.shape, pass.loop_start) {
            (Shape::Seconds(seconds), _) => plan.known_frames = frames_in(seconds),
            (Shape::Passes { count, fade_seconds }, Some(start)) => {
                let passes_end = start.saturating_add((pass.length - start).saturating_mul(count.into()));
                plan.known_frames = passes_end.saturating_add(frames_in(fade_seconds));
                plan.fade = passes_end..plan.known_frames;
            }
            (_, Some(_)) => {}
            (Shape::Whole, None) if is_sound => {
                let layers = data.sounds[0].instrument.layers.iter();
                let ends = layers.map(|it| it.timing.release_starts_seconds() + it.envelope.release_seconds);
                (plan.known_frames, plan.tail) =
                    (0, Tail::ToZero { layer_frames: frames_in(ends.fold(0.0, f32::max).into()) });
            }
            (Shape::Whole, None) => plan.tail = Tail::Audible,
            (_, None) => return Err(format!("{subject} has no loop")),
        }
        if plan.known_frames > frames_in(LONGEST_SECONDS) {
            return Err(format!("{subject} is longer than the limit of 2 hours for an export"));
        }
        if plan.known_frames > options.format.most_frames() {
            return Err("the audio would be larger than the limit of 4 GiB".into());
        }

        let open = || plan.open(&plan.bank).map_err(|error| error.to_string());
        let (mut seam, mut skipped_frames) = (None, 0);
        if let Some(start) = seamless_from {
            let delay_seconds =
                if is_sound { data.sound_bus.delay_seconds.into() } else { longest_delay_seconds(song) };
            let found =
                seam.insert(Seam::find([open()?, open()?], start..pass.length, delay_seconds, rate_hz, progress));
            if options.shape == Shape::LoopOnly {
                found.start_with_a_pass(start);
            }
            if is_sound {
                found.match_phase(open()?, rate_hz);
            }
        }
        if is_sound && matches!(options.shape, Shape::Whole | Shape::Split) {
            let silence =
                leading_silence(open()?, 2 * pass.length, rate_hz).ok_or_else(|| format!("{subject} is silent"))?;
            skipped_frames = seam.as_mut().map_or(silence, |seam| seam.drop_start(silence));
        }
        Ok(Self {
            known_frames: seam.as_ref().map_or(plan.known_frames, |seam| seam.frames.end),
            seam,
            skipped_frames,
            ..plan
        })
    }

    fn open(&self, bank: &Bank) -> Result<Stream, keyon_engine::Error> {
        Stream::new(bank, self.rate_hz, self.variant)?.placed(self.placement, self.rate_hz)
    }

    pub fn loop_frames(&self) -> Option<Range<u64>> {
        self.seam.as_ref().map(|seam| seam.frames.clone())
    }

    /// Gives `take` the frames inside `window`, block by block. Returns how many there are up to the window's end.
    pub fn render(
        &self,
        stem: Option<Stem>,
        window: Range<u64>,
        progress: &Progress,
        mut take: impl FnMut(&mut [[f32; 2]]) -> io::Result<()>,
    ) -> io::Result<u64> {
        let bank = stem.and(self.bank_without_equalizer.as_ref()).unwrap_or(&self.bank);
        let mut stream = self.open(bank).map_err(io::Error::other)?;
        stream.handle.set_muted(stem.map_or(0, |stem| !(1 << stem.channel))).map_err(io::Error::other)?;
        stream.skip(self.skipped_frames);
        let (known, tail) = stem.map_or((self.known_frames, self.tail), |stem| (stem.frames, Tail::None));
        let (known, mut seam, mut done) = (known.min(window.end), self.seam.clone(), 0);
        while done < known {
            progress.reach(done, known)?;
            let block = stream.next_block(if done < window.start { window.start } else { known } - done);
            seam.iter_mut().for_each(|seam| seam.smooth(block));
            for (frame, samples) in (done..).zip(block.iter_mut()).filter(|(frame, _)| self.fade.contains(frame)) {
                // The square of a straight line, which sounds even and ends at zero.
                let left = (self.fade.end - 1 - frame) as f32 / (self.fade.end - self.fade.start) as f32;
                *samples = samples.map(|sample| sample * left * left);
            }
            if done >= window.start {
                take(block)?;
            }
            done += block.len() as u64;
        }
        done += Self::render_tail(stream, tail, progress, take)?;
        progress.finish_step();
        Ok(done)
    }

    fn render_tail(
        mut stream: Stream,
        tail: Tail,
        progress: &Progress,
        mut take: impl FnMut(&mut [[f32; 2]]) -> io::Result<()>,
    ) -> io::Result<u64> {
        // Quiet frames are held back until it is known whether anything audible follows them.
        let (mut held, mut taken) = (Vec::new(), 0);
        while tail != Tail::None && !stream.is_silent() {
            progress.reach(1, 1)?;
            let layer_frames = if let Tail::ToZero { layer_frames } = tail { layer_frames } else { 0 };
            let faint_frames = layer_frames.saturating_sub(stream.frames_rendered);
            let block = stream.next_block(if faint_frames > 0 { faint_frames } else { u64::MAX });
            let last_audible = block.iter().rposition(|it| is_audible(it) || faint_frames > 0 && *it != [0.0; 2]);
            let audible = last_audible.map_or(0, |last| held.len() + last + 1);
            held.extend_from_slice(block);
            take(&mut held[..audible])?;
            taken += held.drain(..audible).len() as u64;
        }
        if let Tail::ToZero { .. } = tail {
            take(&mut [[0.0; 2]])?;
            taken += 1;
        }
        Ok(taken)
    }
}
