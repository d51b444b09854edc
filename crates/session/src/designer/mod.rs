//! The ways to design a sound without its knobs: by chance, from a recording, and by exploring.

mod explorer;
mod reference;

use crate::Session;
use keyon_design::{Locks, Previewer, SoundKind};

pub use explorer::{Corner, Explorer};
pub use reference::Reference;

/// What designing keeps from one sound to the next.
pub struct Designer {
    /// The seed of the last generated or mutated sound.
    pub seed: u64,
    pub locks: Locks,
    pub previewer: Previewer,
    /// The recording that the user is working towards. It is neither saved nor undone.
    pub reference: Option<Reference>,
    /// The pad and the sliders, while they are in sight.
    pub explorer: Option<Explorer>,
}

impl Default for Designer {
    fn default() -> Self {
        Self {
            seed: fastrand::u32(..).into(),
            locks: Locks::default(),
            previewer: Previewer::default(),
            reference: None,
            explorer: None,
        }
    }
}

impl Session {
    pub(crate) fn generate(&mut self, kind: SoundKind) {
        self.designer.seed += 1;
        self.editor.generate(kind, self.designer.seed, &mut self.designer.previewer);
    }

    pub(crate) fn mutate(&mut self) {
        self.designer.seed += 1;
        self.editor.mutate(self.designer.locks, self.designer.seed, &mut self.designer.previewer);
    }

    /// Sets the current sound's gain so that it is as loud as a generated one.
    pub(crate) fn match_loudness(&mut self) {
        let project = self.editor.project().clone();
        self.editor.edit("match loudness", |draft| {
            self.designer.previewer.set_loudness(draft.sound()?, &project, SoundKind::LOUDNESS_DB);
            Ok(())
        });
    }
}
