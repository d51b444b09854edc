//! The current sound as it renders, and the recording beside it: their waveforms and spectrograms.
//!
//! A job draws them, so that a drag never waits for a render. Until it ends, the last picture stays.

mod measure;
mod signal;

use std::ops::Range;
use std::sync::Arc;

use eframe::egui::{Color32, Context};
use keyon_bank::{self as bank, Equalizer, SoundBus};
use keyon_design::{Clip, Previewer};
use keyon_formats::AsyncJob;
use keyon_project::{Project, Sound};
use keyon_session::Session;
use keyon_session::jobs::{JobEnd, RunningJob, take_end};

use super::zoom::TimeZoom;
use crate::ui::theme::Colors;
use crate::ui::widgets::chart::Axis;
pub use signal::{SignalPicture, outline};

/// Everything that a picture depends on.
#[derive(PartialEq)]
struct PictureInputs {
    sound: Option<bank::Sound>,
    /// Whether mute and solo let each layer be heard.
    heard_layers: Vec<bool>,
    bus: SoundBus,
    equalizer: Equalizer,
    /// The address of the recording's clip, which the picture keeps alive.
    clip_address: Option<usize>,
    span_seconds: f32,
    seconds: Range<f32>,
    /// The plots' background, which stands for the whole theme.
    background: Color32,
}

/// What the plots and the header show.
pub struct SoundPicture {
    inputs: PictureInputs,
    /// The times at the plots' left edge and their right. They follow a zoom at once, while the signals may lag.
    pub seconds: Range<f32>,
    pub sound: SignalPicture,
    pub reference: Option<SignalPicture>,
    _clip: Option<Arc<Clip>>,
    pub peak: f32,
    /// How many bytes the sound adds to a bank.
    pub bank_bytes: usize,
}

impl SoundPicture {
    pub fn time_axis(&self) -> Axis {
        Axis::seconds(self.seconds.start..=self.seconds.end)
    }
}

/// All that drawing a picture takes, to be sent to a job.
struct PictureOrder {
    inputs: PictureInputs,
    heard_sound: Option<Sound>,
    project: Project,
    clip: Option<Arc<Clip>>,
    ctx: Context,
    colors: Colors,
}

impl PictureOrder {
    fn draw(self, previewer: &mut Previewer) -> SoundPicture {
        let Self { inputs, heard_sound, project, clip, ctx, colors } = self;
        let rendering = heard_sound.map(|sound| previewer.render(&sound, &project, inputs.span_seconds));
        let mono = rendering.as_ref().map_or(&[][..], |rendering| &rendering.mono);
        let picture_of =
            |samples: &[f32], rate_hz| SignalPicture::new(&ctx, &colors, samples, rate_hz, &inputs.seconds);
        SoundPicture {
            seconds: inputs.seconds.clone(),
            sound: picture_of(mono, Previewer::RATE_HZ),
            reference: clip.as_ref().map(|clip| picture_of(&clip.samples, Clip::RATE_HZ)),
            _clip: clip,
            peak: rendering.map_or(0.0, |rendering| rendering.peak),
            bank_bytes: inputs.sound.as_ref().map_or(0, measure::added_bytes),
            inputs,
        }
    }
}

/// Keeps the last picture until the next is drawn.
#[derive(Default)]
pub struct PictureCache {
    last: Option<SoundPicture>,
    /// The time that the plots span, before any zoom.
    span_seconds: f32,
    drawing: Option<RunningJob<(SoundPicture, Previewer)>>,
    /// The engine that renders, which a job takes along and brings back.
    previewer: Option<Previewer>,
}

impl PictureCache {
    /// Returns the newest picture, and has another drawn if that is out of date.
    pub fn refresh(&mut self, ctx: &Context, session: &mut Session, zoom: &TimeZoom) -> Option<&SoundPicture> {
        self.take_drawn();
        let inputs = self.inputs(ctx, session, zoom);
        let seconds = inputs.seconds.clone();
        self.span_seconds = inputs.span_seconds;
        if self.drawing.is_none() && self.last.as_ref().is_none_or(|last| last.inputs != inputs) {
            let order = PictureOrder {
                inputs,
                heard_sound: session.editor.heard_sound(),
                project: session.editor.project().clone(),
                clip: session.designer.reference.as_ref().map(|reference| Arc::clone(&reference.clip)),
                ctx: ctx.clone(),
                colors: Colors::of(ctx),
            };
            self.draw(order, session);
        }
        if self.drawing.is_some() {
            ctx.request_repaint();
        }
        let picture = self.last.as_mut()?;
        picture.seconds = seconds;
        Some(picture)
    }

    fn inputs(&self, ctx: &Context, session: &Session, zoom: &TimeZoom) -> PictureInputs {
        let editor = &session.editor;
        let project = editor.project();
        let clip = session.designer.reference.as_ref().map(|reference| &reference.clip);
        let span_seconds = match &self.last {
            // The axis holds still under a drag.
            Some(_) if ctx.dragged_id().is_some() => self.span_seconds,
            _ => {
                let sound_seconds =
                    editor.sound().map_or(0.0, |sound| measure::shown_seconds(sound, project.sound_bus));
                measure::span_for(sound_seconds.max(clip.map_or(0.0, |clip| clip.seconds())))
            }
        };
        PictureInputs {
            sound: project
                .sounds
                .get_index(editor.cursor.sound)
                .map(|(name, sound)| sound.resolve(name.as_str(), project)),
            heard_layers: (0..editor.layer_switches().len()).map(|layer| editor.is_layer_heard(layer)).collect(),
            bus: project.sound_bus,
            equalizer: project.equalizer,
            clip_address: clip.map(|clip| Arc::as_ptr(clip).addr()),
            span_seconds,
            seconds: zoom.shown_of(span_seconds),
            background: Colors::of(ctx).inset,
        }
    }

    fn draw(&mut self, order: PictureOrder, session: &mut Session) {
        let mut previewer = self.previewer.take().unwrap_or_default();
        // The first picture has no other to stand in for it.
        if self.last.is_none() {
            self.last = Some(order.draw(&mut previewer));
            self.previewer = Some(previewer);
            return;
        }
        let job = || AsyncJob::new(async move |_| (order.draw(&mut previewer), previewer));
        self.drawing = Some(RunningJob::start(session.platform.jobs.as_mut(), job));
    }

    fn take_drawn(&mut self) {
        if let Some(JobEnd::Finished((picture, previewer))) = take_end(&mut self.drawing) {
            self.last = Some(picture);
            self.previewer = Some(previewer);
        }
    }
}
