//! Draws samples as a waveform and a spectrogram. It needs no window, and so can be done off the frame.

use std::ops::Range;

use eframe::egui::{Color32, ColorImage, Context, TextureHandle, TextureOptions};
use keyon_design::Extremes;
use keyon_session::audio::spectrogram::SpectrogramArea;

use crate::ui::panels::scopes::heat;
use crate::ui::theme::Colors;

const OUTLINE_COLUMNS: usize = 700;
const SPECTROGRAM_COLUMNS: usize = 220;
const SPECTROGRAM_BANDS: usize = 192;
/// How much the spectrogram is dimmed, so that curves stand out on it.
const DIMMING_DB: f32 = 16.0;
const SHADES_PER_DB: f32 = 2.0;
const MOST_SHADES: u16 = 400;

/// A stretch of a signal, for the plots.
pub struct SignalPicture {
    pub seconds: Range<f32>,
    /// The lowest and the highest sample in each column of the waveform.
    pub outline: Vec<Extremes>,
    pub spectrogram: TextureHandle,
}

impl SignalPicture {
    pub fn new(ctx: &Context, colors: &Colors, samples: &[f32], rate_hz: u32, seconds: &Range<f32>) -> Self {
        let frame_at = |seconds: f32| (seconds * rate_hz as f32) as usize;
        let shown = samples.get(frame_at(seconds.start)..).unwrap_or_default();
        let image = spectrogram(colors, samples, rate_hz, seconds);
        Self {
            seconds: seconds.clone(),
            outline: outline(shown, frame_at(seconds.end - seconds.start), OUTLINE_COLUMNS).collect(),
            spectrogram: ctx.load_texture("sound", image, TextureOptions::LINEAR),
        }
    }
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

fn spectrogram(colors: &Colors, samples: &[f32], rate_hz: u32, seconds: &Range<f32>) -> ColorImage {
    let area = SpectrogramArea { seconds: seconds.clone(), columns: SPECTROGRAM_COLUMNS, bands: SPECTROGRAM_BANDS };
    let shades = shades(colors);
    let mut image = ColorImage::filled([SPECTROGRAM_COLUMNS, SPECTROGRAM_BANDS], Color32::TRANSPARENT);

    for (column, levels_db) in area.measure(samples, rate_hz).iter().enumerate() {
        for (band, level_db) in levels_db.iter().enumerate() {
            if let Some(&shade) = shades.get((-level_db * SHADES_PER_DB) as usize) {
                image[(column, SPECTROGRAM_BANDS - 1 - band)] = shade;
            }
        }
    }
    image
}

/// Returns the colours for levels from 0 dB downwards, as far as they differ from the background.
fn shades(colors: &Colors) -> Vec<Color32> {
    let levels_db = (0..MOST_SHADES).map(|shade| -f32::from(shade) / SHADES_PER_DB - DIMMING_DB);
    levels_db.map(|db| heat(colors, db)).take_while(|&color| color != colors.inset).collect()
}
