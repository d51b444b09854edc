//! The pad that morphs between four sounds, the sliders over a whole sound, and its variations.

use std::sync::Arc;

use keyon_bank::Variation;
use keyon_design::{Sliders, SoundKind, morphed};
use keyon_project::{Name, Sound};

use crate::commands::Command;
use crate::edit::Editor;
use crate::{Request, Session};

/// What fills the corners of a project with few sounds.
const STAND_INS: [SoundKind; 4] = [SoundKind::Coin, SoundKind::Laser, SoundKind::Jump, SoundKind::Explosion];
/// What a sound that has no variation gets, to export some.
const USUAL_VARIATION: Variation = Variation { pitch_cents: 100.0, volume_db: 1.5 };

/// A sound at a corner of the pad, as it was when it was put there.
#[derive(Clone)]
pub struct Corner {
    pub name: Name,
    pub sound: Arc<Sound>,
}

pub struct Explorer {
    /// The top left corner, the top right, the bottom left and the bottom right.
    pub corners: [Corner; 4],
    /// What the controls have made, for as long as that is the current sound.
    made: Option<Explored>,
}

#[derive(Clone)]
struct Explored {
    /// The sound before the sliders.
    base: Arc<Sound>,
    /// Where on the pad that is from, each way from 0 to 1.
    pad_place: Option<[f32; 2]>,
    sliders: Sliders,
    result: Arc<Sound>,
}

impl Explorer {
    /// Where the controls stand for the current sound. Any other edit of it sets them back.
    fn state(&self, editor: &Editor) -> Option<Explored> {
        let current = editor.sound()?;
        let untouched = || Explored {
            base: Arc::clone(current),
            pad_place: None,
            sliders: Sliders::default(),
            result: Arc::clone(current),
        };
        Some(self.made.clone().filter(|made| Arc::ptr_eq(&made.result, current)).unwrap_or_else(untouched))
    }

    pub fn sliders(&self, editor: &Editor) -> Sliders {
        self.state(editor).map(|state| state.sliders).unwrap_or_default()
    }

    pub fn pad_place(&self, editor: &Editor) -> Option<[f32; 2]> {
        self.state(editor)?.pad_place
    }

    /// How much each corner weighs at a place on the pad.
    pub fn weights_at([right, down]: [f32; 2]) -> [f32; 4] {
        let (left, up) = (1.0 - right, 1.0 - down);
        [left * up, right * up, left * down, right * down]
    }

    /// Changes the current sound, as part of a gesture.
    pub fn set_sliders(&mut self, editor: &mut Editor, sliders: Sliders) {
        let Some(state) = self.state(editor) else { return };
        let result = Arc::new(sliders.applied_to(&state.base));
        editor.set("explore", |draft| draft.project.sounds[draft.cursor.sound] = Arc::clone(&result));
        self.made = Some(Explored { sliders, result, ..state });
    }

    /// Makes the sound for a place on the pad, as part of a gesture. It replaces only the pad's own last sound.
    pub fn morph_to(&mut self, editor: &mut Editor, place: [f32; 2]) {
        let sounds = self.corners.iter().map(|corner| &*corner.sound);
        let weighted: Vec<_> = Self::weights_at(place).into_iter().zip(sounds).collect();
        let Some(base) = morphed(&weighted) else { return };

        let last_morph = self.state(editor).filter(|state| state.pad_place.is_some());
        let sliders = last_morph.as_ref().map(|state| state.sliders).unwrap_or_default();
        let result = Arc::new(sliders.applied_to(&base));
        editor.put_morph(Arc::clone(&result), last_morph.is_some());
        self.made = Some(Explored { base: base.into(), pad_place: Some(place), sliders, result });
    }
}

impl Session {
    pub(crate) fn toggle_explorer(&mut self) {
        if self.designer.explorer.take().is_some() {
            return;
        }
        let project = self.editor.project();
        let corners = std::array::from_fn(|corner| {
            let own =
                (corner < project.sounds.len()).then(|| (self.editor.cursor.sound + corner) % project.sounds.len());
            match own.and_then(|index| project.sounds.get_index(index)) {
                Some((name, sound)) => Corner { name: name.clone(), sound: Arc::clone(sound) },
                None => {
                    let kind = STAND_INS[corner];
                    let sound = kind.sound(self.designer.seed, project, &mut self.designer.previewer);
                    Corner { name: Name::from_any(&format!("some-{}", kind.name())), sound: sound.into() }
                }
            }
        });
        self.designer.explorer = Some(Explorer { corners, made: None });
    }

    /// Asks where the current sound's variations are to go. One that has none is first given some.
    pub(crate) fn export_variations(&mut self) {
        let Some(sound) = self.editor.sound() else {
            self.editor.notify_error("There is no sound to export yet");
            return;
        };
        if sound.variation == Variation::default() {
            self.editor.adjust_sound("add variation", |sound| sound.variation = USUAL_VARIATION);
            self.editor.notify("The sound now has a variation in pitch and volume");
        }
        self.request(Request::Run(Command::ExportVariations));
    }
}
