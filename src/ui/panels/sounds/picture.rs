//! What a sound looks like: its waveform and spectrogram, and small likenesses for lists.

use crate::ui::panels::sounds::SoundsView;
use keyon_session::Session;
use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::{Color32, ColorImage, Context, Painter, Rect, TextureHandle, TextureOptions, lerp, pos2};
use keyon_bank as bank;
use keyon_bank::{BankData, Equalizer, SoundBus, encode};

use crate::ui::panels::scopes::heat;
use crate::ui::theme::Colors;
use keyon_project::{Project, Sound};
use keyon_session::audio::spectrum::Analyzer;
use keyon_session::design::{Previewer, extremes};
use keyon_session::edit::Editor;

const OUTLINE_COLUMNS: usize = 700;
const SPECTROGRAM_COLUMNS: usize = 220;
const SPAN_STEP: f32 = 1.12;
const BANDS: usize = 128;
const THUMBNAIL_COLUMNS: usize = 40;
/// Dims the spectrogram, so that curves stand out on it.
const DIMMING_DB: f32 = 16.0;
const SHADES_A_DB: f32 = 2.0;

#[derive(PartialEq)]
struct Subject {
    sound: bank::Sound,
    bus: SoundBus,
    equalizer: Equalizer,
    seconds: f32,
    ground: Color32,
}

#[derive(Clone)]
pub struct Picture {
    subject: Arc<Subject>,
    /// The time that it spans.
    pub seconds: f32,
    /// The lowest and highest sample of each column.
    pub outline: Arc<[[f32; 2]]>,
    pub spectrogram: TextureHandle,
    pub peak: f32,
    pub bank_bytes: usize,
}

/// With some room to drag into, and for the start of the tails.
fn span_seconds(sound: &Sound, bus: SoundBus) -> f32 {
    let has = |send: fn(bank::Placement) -> f32| sound.layers.iter().any(|layer| send(layer.placement) > 0.0);
    let echo = if has(|it| it.echo_send) { 2.0 * bus.delay_seconds } else { 0.0 };
    let reverb = if has(|it| it.reverb_send) { 0.3 * bus.decay_seconds } else { 0.0 };
    let last_point = |layer: &keyon_project::SoundLayer| {
        layer.timing.start_seconds + layer.curves.iter().flatten().map(bank::Curve::end_seconds).fold(0.0, f32::max)
    };
    let wanted = 1.06 * sound.layers.iter().map(last_point).fold(sound.seconds() + echo.max(reverb), f32::max);
    // In steps, so that the axis stays still through small edits.
    SPAN_STEP.powf(wanted.max(0.05).log(SPAN_STEP).ceil())
}

fn outline(samples: &[f32], frames: usize, columns: usize) -> impl Iterator<Item = [f32; 2]> {
    (0..columns).map(move |column| {
        // Each column shares a sample with the next, so a smooth wave is an unbroken line.
        let [start, end] =
            [column * frames / columns, (column + 1) * frames / columns + 1].map(|it| it.min(samples.len()));
        extremes(&samples[start..end])
    })
}

fn spectrogram(samples: &[f32], frames: usize, colors: &Colors) -> ColorImage {
    let window = if frames < Previewer::RATE_HZ as usize { 1024 } else { 2048 };
    let (analyzer, silence) = (Analyzer::new(window), vec![0.0; window / 2]);
    let padded = [&silence, samples, &silence].concat();
    let shades = (0_u16..400).map(|shade| heat(colors, -f32::from(shade) / SHADES_A_DB - DIMMING_DB));
    let (palette, mut band_bins): (Vec<_>, _) = (shades.take_while(|&color| color != colors.inset).collect(), None);
    let mut image = ColorImage::filled([SPECTROGRAM_COLUMNS, BANDS], Color32::TRANSPARENT);
    for column in 0..SPECTROGRAM_COLUMNS {
        let start = (2 * column + 1) * frames / (2 * SPECTROGRAM_COLUMNS);
        let Some(part) = padded.get(start..start + window).filter(|part| part.iter().any(|&it| it != 0.0)) else {
            continue;
        };
        let spectrum = analyzer.analyze(part, Previewer::RATE_HZ);
        for (band, bins) in band_bins.get_or_insert_with(|| spectrum.band_bins(BANDS)).iter().enumerate() {
            let shade = palette.get((-spectrum.strongest_in(bins.clone()) * SHADES_A_DB) as usize);
            image[(column, BANDS - 1 - band)] = shade.copied().unwrap_or(Color32::TRANSPARENT);
        }
    }
    image
}

/// Samples are left out: they are slow to pack, and their size is plain.
fn added_bytes(sound: &bank::Sound) -> usize {
    let (mut sound, mut sample_bytes) = (sound.clone(), 0);
    for wave in sound.instrument.layers.iter_mut().flat_map(|layer| &mut layer.generators) {
        if let bank::Generator::Sample(sample) = wave {
            sample_bytes += 2 * sample.frames.len();
            *wave = bank::Generator::Table(bank::Table::Sine);
        }
    }
    let size = |sounds| encode(&BankData { sounds, ..BankData::default() }).map_or(0, |bytes| bytes.len());
    size(vec![sound]).saturating_sub(size(Vec::new())) + sample_bytes
}

impl Picture {
    /// Rendered anew whenever anything that it shows has changed.
    pub fn of_current(ctx: &Context, session: &mut Session, view: &mut SoundsView) -> Option<Self> {
        let (project, sound, colors) = (session.editor.project(), session.editor.sound()?, Colors::of(ctx));
        let old = view.picture.take();
        let is_dragging = ctx.dragged_id().is_some();
        let seconds = old
            .as_ref()
            .filter(|_| is_dragging)
            .map_or_else(|| span_seconds(sound, project.sound_bus), |old| old.seconds);
        let resolved = sound.resolve(session.editor.sound_name()?.as_str(), project);
        let subject = Subject {
            sound: resolved,
            bus: project.sound_bus,
            equalizer: project.equalizer,
            seconds,
            ground: colors.inset,
        };
        let picture = old.filter(|old| *old.subject == subject).unwrap_or_else(|| {
            let heard = session.designer.previewer.render(sound, project, seconds);
            let frames = (seconds * Previewer::RATE_HZ as f32) as usize;
            Self {
                seconds,
                outline: outline(&heard.mono, frames, OUTLINE_COLUMNS).collect(),
                spectrogram: ctx.load_texture(
                    "sound",
                    spectrogram(&heard.mono, frames, &colors),
                    TextureOptions::LINEAR,
                ),
                peak: heard.peak,
                bank_bytes: added_bytes(&subject.sound),
                subject: Arc::new(subject),
            }
        });
        view.picture = Some(picture.clone());
        Some(picture)
    }
}

/// By the address of the sound, which each entry keeps alive.
#[derive(Default)]
pub struct Thumbnails {
    known: HashMap<usize, (Arc<Sound>, Vec<f32>)>,
    /// One a frame, so that a long list never holds up the window.
    has_rendered: bool,
    version: u64,
}

fn address(sound: &Arc<Sound>) -> usize {
    Arc::as_ptr(sound).addr()
}

impl Thumbnails {
    pub fn start_frame(&mut self, editor: &Editor) {
        self.has_rendered = false;
        if std::mem::replace(&mut self.version, editor.version()) != editor.version() {
            let candidates = editor.candidates.recent.iter().map(|candidate| &candidate.sound);
            let wanted: std::collections::HashSet<_> =
                editor.project().sounds.values().chain(candidates).map(address).collect();
            self.known.retain(|address, _| wanted.contains(address));
        }
    }

    fn heights(&mut self, ctx: &Context, sound: &Arc<Sound>, project: &Project, previewer: &mut Previewer) -> &[f32] {
        const LONGEST_SECONDS: f32 = 4.0;
        // A sound that is being dragged is new in every frame, and the large picture needs the time.
        if !self.known.contains_key(&address(sound)) && ctx.dragged_id().is_none() {
            if !std::mem::replace(&mut self.has_rendered, true) {
                let heard = previewer.render(sound, project, sound.seconds().min(LONGEST_SECONDS));
                let heights =
                    outline(&heard.mono, heard.mono.len(), THUMBNAIL_COLUMNS).map(|[low, high]| (high - low) / 2.0);
                let heights = heights.map(|height| height / heard.peak.max(1e-4)).collect();
                self.known.insert(address(sound), (Arc::clone(sound), heights));
            }
            ctx.request_repaint();
        }
        self.known.get(&address(sound)).map_or(&[], |(_, heights)| heights)
    }
}

/// Its level over time, with the course of its first layer's pitch across it.
pub fn thumbnail(
    painter: &Painter,
    rect: Rect,
    session: &mut Session,
    view: &mut SoundsView,
    sound: &Arc<Sound>,
    is_current: bool,
) {
    let colors = Colors::of(painter.ctx());
    let heights =
        view.thumbnails.heights(painter.ctx(), sound, session.editor.project(), &mut session.designer.previewer);
    let x = |column: usize| lerp(rect.x_range(), column as f32 / THUMBNAIL_COLUMNS as f32);
    let fill = if is_current { colors.instrument } else { colors.dim }.gamma_multiply(0.55);
    for (column, height) in heights.iter().enumerate() {
        let reach = (height * rect.height() / 2.0).max(0.4);
        painter.rect_filled(
            Rect::from_x_y_ranges(x(column)..=x(column + 1), rect.center().y - reach..=rect.center().y + reach),
            0.0,
            fill,
        );
    }
    let layer = &sound.layers[0];
    let pitch = (0..=THUMBNAIL_COLUMNS).map(|column| {
        let seconds = sound.seconds() * column as f32 / THUMBNAIL_COLUMNS as f32 - layer.timing.start_seconds;
        let hz = super::curves::heard_value(layer, bank::CurveTarget::Pitch, seconds.max(0.0));
        pos2(x(column), lerp(rect.bottom()..=rect.top(), ((hz / 40.0).log2() / 7.0).clamp(0.0, 1.0)))
    });
    painter.line(pitch.collect(), (1.0, if is_current { colors.accent } else { colors.text }));
}
