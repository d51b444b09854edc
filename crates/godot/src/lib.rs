//! Keyon as an add-on for Godot 4. `docs/godot.md` is its guide, and the comments on its classes are Godot's own help.

mod bank;
mod hints;
mod loader;
mod player;
mod sound;
mod stream;

use godot::prelude::*;

struct KeyonExtension;

// SAFETY: It keeps no object of Godot's beyond the stage that made it.
#[gdextension]
unsafe impl ExtensionLibrary for KeyonExtension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            loader::register();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            loader::unregister();
        }
    }
}
