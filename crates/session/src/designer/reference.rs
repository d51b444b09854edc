//! The recording that a sound is to be like: hearing it, and matching it.

use std::path::Path;
use std::sync::Arc;

use keyon_bank::Sample;
use keyon_design::{Clip, ClipError, LONGEST_MATCH_SECONDS, PitchPoint, match_clip, trace_pitch};
use keyon_formats::file_name;
use keyon_project::{Name, Sound};

use crate::Session;
use crate::error::FileError;
use crate::jobs::{JobEnd, RunningJob};
use crate::workspace::Workspace;

/// A recording beside the current sound.
pub struct Reference {
    pub name: Name,
    pub clip: Arc<Clip>,
    pub pitch: Vec<PitchPoint>,
    /// Whether it is played and pictured in place of the sound.
    pub is_chosen: bool,
    /// All of the recording, for use as a layer.
    sample: Arc<Sample>,
}

impl Session {
    pub fn open_reference(&mut self, path: &Path) -> Result<(), FileError> {
        let recording = self.read_recording(path)?;
        self.enter(Workspace::Sounds);
        self.set_reference(Name::from_any(&file_name::stem(path)), recording.sample)
            .map_err(|source| FileError::Unmatchable { path: path.to_owned(), source })
    }

    /// Puts a recording beside the sound, and plays it.
    pub(crate) fn set_reference(&mut self, name: Name, sample: Arc<Sample>) -> Result<(), ClipError> {
        let clip = Clip::of_sample(&sample, LONGEST_MATCH_SECONDS)?;
        self.close_reference();
        self.editor.notify(format!("Press Match to build a sound like {name}"));
        self.designer.reference =
            Some(Reference { name, pitch: trace_pitch(&clip), clip: clip.into(), is_chosen: true, sample });
        self.play_reference();
        Ok(())
    }

    pub(crate) fn close_reference(&mut self) {
        self.designer.reference = None;
        self.jobs.matching = None;
    }

    /// Returns the reference. If there is none, the status line says how to get one.
    fn needed_reference(&mut self) -> Option<&mut Reference> {
        if self.designer.reference.is_none() {
            self.editor.notify_error("There is no recording yet; drop one here, or use the microphone");
        }
        self.designer.reference.as_mut()
    }

    pub(crate) fn is_reference_chosen(&self) -> bool {
        self.designer.reference.as_ref().is_some_and(|reference| reference.is_chosen)
    }

    /// Goes from the recording to the sound or back, and plays it.
    pub(crate) fn switch_reference(&mut self) {
        let has_sound = self.editor.sound().is_some();
        let Some(reference) = self.needed_reference() else { return };
        reference.is_chosen = !reference.is_chosen || !has_sound;
        if reference.is_chosen {
            self.play_reference();
        } else {
            self.live.silence();
            self.play_sound_once();
        }
    }

    pub(crate) fn play_reference(&mut self) {
        let Some(reference) = &self.designer.reference else { return };
        let frames: Vec<[f32; 2]> = reference.clip.samples.iter().map(|&sample| [sample; 2]).collect();
        self.audition.forget_playing();
        self.live.play_frames(&frames, Clip::RATE_HZ);
    }

    pub(crate) fn use_reference_as_layer(&mut self) {
        let Some(reference) = self.needed_reference() else { return };
        reference.is_chosen = false;
        let (name, sample) = (reference.name.clone(), Arc::clone(&reference.sample));
        self.editor.add_sample_layer(name.as_str(), &sample);
    }

    /// Starts to match the recording, or cancels the match that is under way.
    pub(crate) fn match_or_cancel(&mut self) {
        if self.jobs.matching.take().is_some() {
            self.editor.notify("The match was cancelled");
        } else if let Some(reference) = self.needed_reference() {
            let clip = Arc::clone(&reference.clip);
            self.jobs.matching = Some(RunningJob::start(self.platform.jobs.as_mut(), || match_clip(clip)));
        }
    }

    pub(crate) fn take_matches(&mut self, end: JobEnd<Vec<Sound>>) {
        let (JobEnd::Finished(sounds), Some(reference)) = (end, &mut self.designer.reference) else {
            self.editor.notify_error("The match stopped unexpectedly");
            return;
        };
        reference.is_chosen = false;
        self.editor.offer_matches(&reference.name, sounds);
    }
}
