//! The current sound as it renders: its waveform, spectrogram, peak and size.

use std::ops::Range;

use eframe::egui::{Color32, ColorImage, Context, TextureHandle, TextureOptions};
use keyon_bank::{self as bank, BankData, Curve, Equalizer, Generator, SoundBus, Table};
use keyon_project::{Sound, SoundLayer};
use keyon_session::audio::spectrogram::SpectrogramArea;
use keyon_session::design::{Extremes, Previewer, Rendering};
use keyon_session::edit::Editor;

use super::zoom::TimeZoom;
use crate::ui::panels::scopes::heat;
use crate::ui::theme::Colors;
use crate::ui::widgets::chart::Axis;

const OUTLINE_COLUMNS: usize = 700;

const SHORTEST_SPAN_SECONDS: f32 = 0.05;
/// The span is this many times the sound's length, to leave room to drag into.
const SPAN_MARGIN: f32 = 1.06;
/// The span is a power of this, so that the axis stays still through small edits.
const SPAN_STEP: f32 = 1.12;
const SHOWN_ECHOES: f32 = 2.0;
const SHOWN_SHARE_OF_REVERB: f32 = 0.3;

const SPECTROGRAM_COLUMNS: usize = 220;
const SPECTROGRAM_BANDS: usize = 192;
/// How much the spectrogram is dimmed, so that curves stand out on it.
const DIMMING_DB: f32 = 16.0;
const SHADES_PER_DB: f32 = 2.0;
const MOST_SHADES: u16 = 400;

/// Everything that a picture depends on.
#[derive(PartialEq)]
struct PictureInputs {
    sound: bank::Sound,

    /// Whether mute and solo let each layer be heard.
    heard_layers: Vec<bool>,
    bus: SoundBus,
    equalizer: Equalizer,
    span_seconds: f32,
    /// The plots' background, which stands for the whole theme.
    background: Color32,
}

/// What the plots and the header show of a rendered sound.
pub struct SoundPicture {
    inputs: PictureInputs,
    mono: Vec<f32>,

    /// The times at the left edge and the right.
    pub seconds: Range<f32>,

    /// The lowest and the highest sample in each column of the waveform.
    pub outline: Vec<Extremes>,
    pub spectrogram: TextureHandle,
    pub peak: f32,
    /// How many bytes the sound adds to a bank.
    pub bank_bytes: usize,
}

impl SoundPicture {
    fn new(ctx: &Context, inputs: PictureInputs, rendering: Rendering, seconds: Range<f32>) -> Self {
        Self {
            outline: outline_of(&rendering.mono, &seconds),
            spectrogram: spectrogram(ctx, &rendering.mono, &seconds),
            peak: rendering.peak,
            bank_bytes: added_bytes(&inputs.sound),
            mono: rendering.mono,
            seconds,
            inputs,
        }
    }

    fn zoom_to(&mut self, ctx: &Context, seconds: Range<f32>) {
        self.outline = outline_of(&self.mono, &seconds);
        self.spectrogram = spectrogram(ctx, &self.mono, &seconds);
        self.seconds = seconds;
    }

    pub fn time_axis(&self) -> Axis {
        Axis::seconds(self.seconds.start..=self.seconds.end)
    }

    /// Returns the time that the whole picture spans, before any zoom.
    pub fn span_seconds(&self) -> f32 {
        self.inputs.span_seconds
    }
}

/// Keeps the last picture until something that it shows changes.
#[derive(Default)]
pub struct PictureCache {
    last: Option<SoundPicture>,
}

impl PictureCache {
    /// Returns the picture of the current sound, if there is a current sound.
    pub fn refresh(
        &mut self,
        ctx: &Context,
        editor: &Editor,
        previewer: &mut Previewer,
        zoom: &TimeZoom,
    ) -> Option<&SoundPicture> {
        let project = editor.project();
        let sound = editor.sound()?;
        let span_seconds = match &self.last {
            // The axis holds still under a drag.
            Some(last) if ctx.dragged_id().is_some() => last.span_seconds(),
            _ => fitting_span_seconds(sound, project.sound_bus),
        };
        let inputs = PictureInputs {
            sound: sound.resolve(editor.sound_name()?.as_str(), project),
            heard_layers: (0..sound.layers.len()).map(|layer| editor.is_layer_heard(layer)).collect(),
            bus: project.sound_bus,
            equalizer: project.equalizer,
            span_seconds,
            background: Colors::of(ctx).inset,
        };

        let seconds = zoom.shown_of(span_seconds);
        let is_up_to_date = self.last.as_ref().is_some_and(|last| last.inputs == inputs);
        if !is_up_to_date {
            let rendering =
                editor.heard_sound().map(|heard| previewer.render(&heard, project, span_seconds)).unwrap_or_default();
            self.last = Some(SoundPicture::new(ctx, inputs, rendering, seconds));
        } else if let Some(last) = self.last.as_mut().filter(|last| last.seconds != seconds) {
            last.zoom_to(ctx, seconds);
        }
        self.last.as_ref()
    }
}

/// Returns a span that holds the sound, every point of its curves, and the start of its echo and reverb.
fn fitting_span_seconds(sound: &Sound, bus: SoundBus) -> f32 {
    let has_echo = sound.layers.iter().any(|layer| layer.placement.echo_send > 0.0);
    let has_reverb = sound.layers.iter().any(|layer| layer.placement.reverb_send > 0.0);
    let echo_seconds = if has_echo { SHOWN_ECHOES * bus.delay_seconds } else { 0.0 };
    let reverb_seconds = if has_reverb { SHOWN_SHARE_OF_REVERB * bus.decay_seconds } else { 0.0 };

    let heard_seconds = sound.seconds() + echo_seconds.max(reverb_seconds);
    let shown_seconds = sound.layers.iter().map(last_point_seconds).fold(heard_seconds, f32::max);
    let wanted_seconds = (SPAN_MARGIN * shown_seconds).max(SHORTEST_SPAN_SECONDS);
    SPAN_STEP.powf(wanted_seconds.log(SPAN_STEP).ceil())
}

fn last_point_seconds(layer: &SoundLayer) -> f32 {
    let curve_ends = layer.curves.iter().flatten().map(Curve::end_seconds);
    layer.timing.start_seconds + curve_ends.fold(0.0, f32::max)
}

/// Divides `frames` into columns, and measures the samples in each. Past the last sample there is silence.
pub fn outline(samples: &[f32], frames: usize, columns: usize) -> impl Iterator<Item = Extremes> {
    (0..columns).map(move |column| {
        let start = column * frames / columns;
        // Each column shares a sample with the next, so a smooth wave is an unbroken line.
        let end = (column + 1) * frames / columns + 1;
        Extremes::of(&samples[start.min(samples.len())..end.min(samples.len())])
    })
}

fn outline_of(samples: &[f32], seconds: &Range<f32>) -> Vec<Extremes> {
    let frame_at = |seconds: f32| (seconds * Previewer::RATE_HZ as f32) as usize;
    let shown = samples.get(frame_at(seconds.start)..).unwrap_or_default();
    outline(shown, frame_at(seconds.end - seconds.start), OUTLINE_COLUMNS).collect()
}

fn spectrogram(ctx: &Context, samples: &[f32], seconds: &Range<f32>) -> TextureHandle {
    let area = SpectrogramArea { seconds: seconds.clone(), columns: SPECTROGRAM_COLUMNS, bands: SPECTROGRAM_BANDS };
    let shades = shades(&Colors::of(ctx));
    let mut image = ColorImage::filled([SPECTROGRAM_COLUMNS, SPECTROGRAM_BANDS], Color32::TRANSPARENT);

    for (column, levels_db) in area.measure(samples, Previewer::RATE_HZ).iter().enumerate() {
        for (band, level_db) in levels_db.iter().enumerate() {
            if let Some(&shade) = shades.get((-level_db * SHADES_PER_DB) as usize) {
                image[(column, SPECTROGRAM_BANDS - 1 - band)] = shade;
            }
        }
    }
    ctx.load_texture("sound", image, TextureOptions::LINEAR)
}

/// Returns the colours for levels from 0 dB downwards, as far as they differ from the background.
fn shades(colors: &Colors) -> Vec<Color32> {
    let levels_db = (0..MOST_SHADES).map(|shade| -f32::from(shade) / SHADES_PER_DB - DIMMING_DB);
    levels_db.map(|db| heat(colors, db)).take_while(|&color| color != colors.inset).collect()
}

/// Returns how much a bank grows by the sound. Samples are counted, not encoded, which would be slow.
fn added_bytes(sound: &bank::Sound) -> usize {
    let mut sound = sound.clone();
    let mut sample_bytes = 0;
    for generator in sound.instrument.layers.iter_mut().flat_map(|layer| &mut layer.generators) {
        if let Generator::Sample(sample) = generator {
            sample_bytes += size_of::<i16>() * sample.frames.len();
            *generator = Generator::Table(Table::Sine);
        }
    }
    bank_bytes(vec![sound]).saturating_sub(bank_bytes(Vec::new())) + sample_bytes
}

fn bank_bytes(sounds: Vec<bank::Sound>) -> usize {
    bank::encode(&BankData { sounds, ..BankData::default() }).map_or(0, |bytes| bytes.len())
}
