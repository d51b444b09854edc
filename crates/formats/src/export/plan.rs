//! Decides how much of a song or a sound its audio holds, and where it loops.

use super::direction::Direction;
use std::ops::Range;

use keyon_bank::{BankData, Equalizer, Module, Pass, PassFrames, Sound, vgs};
use keyon_engine::Bank;
use keyon_engine::authoring::IntoBank;

use super::binaural::SpatialPlacement;
use super::options::{ExportLength, ExportOptions};
use super::seam::{Seam, SeamSearch, longest_delay_seconds};
use super::stream::{BLOCK_FRAMES, Stream, first_records, is_audible};
use crate::error::{ExportError, PlayableKind};
use crate::format::audio::{AudioSpec, LONGEST_SECONDS};
use crate::job::JobContext;

/// What follows the frames whose number is known beforehand.
#[derive(Clone, Copy)]
pub enum Tail {
    None,
    /// Whatever can still be heard.
    Audible,
    /// All that a sound's layers play, however faint, then what is audible and a last frame of zero.
    ToZero {
        layer_frames: u64,
    },
}

/// All that has to be known before the audio of a song or a sound can be rendered.
pub struct Plan {
    bank: Bank,
    /// The bank without its equalizer, as stems are taken before the master.
    stem_bank: Option<Bank>,
    variant: u32,
    spec: AudioSpec,
    direction: Direction,
    placement: Option<SpatialPlacement>,
    /// The silence that is left out at the start. The other frames are counted from its end.
    pub skipped_frames: u64,
    /// The length of the audio without its tail.
    pub known_frames: u64,
    pub tail: Tail,
    pub seam: Option<Seam>,
    pub fade_frames: Range<u64>,
}

impl Plan {
    /// Plans the first song of `data`, or else a variant of its first sound.
    pub async fn new(
        data: &BankData,
        variant: u32,
        direction: &Direction,
        options: ExportOptions,
        job: &JobContext,
    ) -> Result<Self, ExportError> {
        let song = first_records(data);
        let sound = if data.songs.is_empty() { data.sounds.first() } else { None };
        let mut pass = Pass::new(&song).frames(&song, options.spec.rate_hz);
        let mut plan = Self::load(data, variant, options)?;
        plan.direction = direction.clone();

        let loop_start = if options.length.keeps_loop() { pass.loop_start } else { None };
        if let Some(start) = loop_start {
            pass.length = plan.fit_orbit(start..pass.length);
        }
        plan.choose_length(options.length, pass, sound, &song.name)?;

        if let Some(start) = loop_start {
            let delay_seconds =
                if sound.is_some() { data.sound_bus.delay_seconds.into() } else { longest_delay_seconds(&song) };
            let is_resampled = song.module == Module::Vgs && !options.spec.rate_hz.is_multiple_of(vgs::RATE_HZ);
            let mut seam = if is_resampled {
                let settling_seconds = Self::console_settling_seconds(data, options, job).await?;
                Seam::of_resampled(start..pass.length, settling_seconds, options.spec)
            } else {
                plan.find_seam(start..pass.length, delay_seconds, job).await?
            };
            if options.length == ExportLength::LoopOnly {
                seam.align_to_pass(start);
            }
            if sound.is_some() {
                seam.match_phase(plan.open_mix()?, options.spec.rate_hz, job).await;
            }
            plan.seam = Some(seam);
        }
        if sound.is_some() && matches!(options.length, ExportLength::Whole | ExportLength::Split) {
            let silence = plan.leading_silence(2 * pass.length, job).await?;
            plan.skip_start(silence.ok_or_else(|| ExportError::Silent { sound: song.name.clone() })?);
        }
        if let Some(seam) = &mut plan.seam {
            if options.has_lead_in && seam.loop_frames.start == 0 {
                seam.loop_frames = 1..seam.loop_frames.end + 1;
            }
            plan.known_frames = seam.loop_frames.end;
        }
        Ok(plan)
    }

    /// A plan that can open streams, but has no frames yet.
    fn load(data: &BankData, variant: u32, options: ExportOptions) -> Result<Self, ExportError> {
        let bank = data.clone().into_bank()?;
        let mut stem_bank = None;
        if options.stems {
            stem_bank = Some(BankData { equalizer: Equalizer::default(), ..data.clone() }.into_bank()?);
        }
        Ok(Self {
            bank,
            stem_bank,
            variant,
            spec: options.spec,
            placement: options.placement,
            direction: Direction::default(),
            skipped_frames: 0,
            known_frames: 0,
            tail: Tail::None,
            seam: None,
            fade_frames: 0..0,
        })
    }

    /// Makes an orbit come back to its start when the loop does. Returns the loop's end, which may be passes later.
    fn fit_orbit(&mut self, first_pass: Range<u64>) -> u64 {
        let Some(placement) = self.placement else { return first_pass.end };
        let pass_frames = first_pass.end - first_pass.start;
        let fit = placement.fit_to_loop(pass_frames as f64 / f64::from(self.spec.rate_hz));
        self.placement = Some(fit.placement);
        first_pass.start.saturating_add(fit.passes.saturating_mul(pass_frames))
    }

    /// Sets the known frames, the tail and the fade. `sound` is `None` for a song.
    fn choose_length(
        &mut self,
        length: ExportLength,
        pass: PassFrames,
        sound: Option<&Sound>,
        name: &str,
    ) -> Result<(), ExportError> {
        let kind = if sound.is_some() { PlayableKind::Sound } else { PlayableKind::Song };
        match (length, pass.loop_start, sound) {
            (ExportLength::Seconds(seconds), ..) => self.known_frames = self.spec.frames_in(seconds),
            (ExportLength::Passes { count, fade_seconds }, Some(loop_start), _) => {
                let looped_frames = (pass.length - loop_start).saturating_mul(count.into());
                let fade_start = loop_start.saturating_add(looped_frames);
                self.known_frames = fade_start.saturating_add(self.spec.frames_in(fade_seconds));
                self.fade_frames = fade_start..self.known_frames;
            }
            (_, Some(_), _) => self.known_frames = pass.length,
            (ExportLength::Whole, None, Some(sound)) => {
                self.tail = Tail::ToZero { layer_frames: self.spec.frames_in(last_layer_end_seconds(sound).into()) };
            }
            (ExportLength::Whole, None, None) => {
                self.known_frames = pass.length;
                self.tail = Tail::Audible;
            }
            (_, None, _) => return Err(ExportError::NoLoop { kind, name: name.to_owned() }),
        }

        if self.known_frames > self.spec.frames_in(LONGEST_SECONDS) {
            return Err(ExportError::TooLong { kind, name: name.to_owned() });
        }
        if self.known_frames > self.spec.most_frames() {
            return Err(ExportError::TooLarge);
        }
        Ok(())
    }

    async fn find_seam(
        &self,
        first_pass: Range<u64>,
        delay_seconds: f64,
        job: &JobContext,
    ) -> Result<Seam, ExportError> {
        let search = SeamSearch {
            earlier: self.open_mix()?,
            later: self.open_mix()?,
            first_pass,
            delay_seconds,
            rate_hz: self.spec.rate_hz,
        };
        Ok(search.find(job).await)
    }

    /// The time that a console's song takes until its passes agree at the console's own rate.
    ///
    /// At another rate they never quite do, as each begins at another point between two frames.
    async fn console_settling_seconds(
        data: &BankData,
        options: ExportOptions,
        job: &JobContext,
    ) -> Result<f64, ExportError> {
        let spec = AudioSpec { rate_hz: vgs::RATE_HZ, ..options.spec };
        let plan = Self::load(data, 0, ExportOptions { spec, ..ExportOptions::default() })?;
        let song = &data.songs[0];
        let pass = Pass::new(song).frames(song, spec.rate_hz);
        let start = pass.loop_start.unwrap_or(0);

        let seam = plan.find_seam(start..pass.length, longest_delay_seconds(song), job).await?;
        Ok((seam.loop_frames.start - start) as f64 / f64::from(spec.rate_hz))
    }

    /// The frames to leave out before a sound, or `None` if it is not heard within `most_frames`.
    async fn leading_silence(&self, most_frames: u64, job: &JobContext) -> Result<Option<u64>, ExportError> {
        // Up to a millisecond of quiet is the rise of an attack, which stays.
        let attack_frames = u64::from(self.spec.rate_hz / 1000);
        let mut stream = self.open_mix()?;
        while stream.frames_rendered <= most_frames && !stream.is_silent() {
            let block_start = stream.frames_rendered;
            if let Some(index) = stream.next_block(BLOCK_FRAMES).iter().position(is_audible) {
                let quiet_frames = block_start + index as u64;
                return Ok(Some(if quiet_frames > attack_frames { quiet_frames - 1 } else { 0 }));
            }
            job.pause().await;
        }
        Ok(None)
    }

    /// Leaves out the first frames, as far as the loop can do without them.
    fn skip_start(&mut self, frames: u64) {
        self.skipped_frames = match &mut self.seam {
            Some(seam) => seam.drop_start(frames),
            None => frames,
        };
    }

    pub fn loop_frames(&self) -> Option<Range<u64>> {
        self.seam.as_ref().map(|seam| seam.loop_frames.clone())
    }

    /// Starts a stream of all the channels.
    pub fn open_mix(&self) -> Result<Stream, keyon_engine::Error> {
        self.open(&self.bank)
    }

    /// Starts a stream of the strips whose bits are set.
    pub fn open_stem(&self, strips: u64) -> Result<Stream, keyon_engine::Error> {
        let mut stream = self.open(self.stem_bank.as_ref().unwrap_or(&self.bank))?;
        stream.solo(strips)?;
        Ok(stream)
    }

    fn open(&self, bank: &Bank) -> Result<Stream, keyon_engine::Error> {
        let mut stream = Stream::new(bank, self.spec.rate_hz, self.variant)?;
        stream.direct(&self.direction)?;
        if let Some(placement) = self.placement {
            stream.place(placement, self.spec.rate_hz)?;
        }
        Ok(stream)
    }
}

/// When the last of a sound's layers has been released to silence.
fn last_layer_end_seconds(sound: &Sound) -> f32 {
    let layers = sound.instrument.layers.iter();
    let ends = layers.map(|layer| layer.timing.release_starts_seconds() + layer.envelope.release_seconds);
    ends.fold(0.0, f32::max)
}
