//! A sound in a 2D scene.

use godot::prelude::*;
use godot::register::info::PropertyInfo;
use keyon_engine::PlayOptions;

use super::{Plays, SoundChoice, is_in_game};
use crate::bank::KeyonBank;
use crate::hints::{MASTER_BUS, offer_names};

/// Plays a sound that is panned by its place on the screen, and fades with its distance from the listener.
///
/// It plays through the `KeyonPlayer` that has the same bank and bus, and adds one to the tree if there is none.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
struct KeyonSound2D {
    #[export]
    #[var(set = set_bank)]
    bank: Option<Gd<KeyonBank>>,
    #[export]
    sound: GString,
    #[export]
    #[init(val = MASTER_BUS.into())]
    bus: StringName,
    /// Whether it plays when it is ready.
    #[export]
    autoplay: bool,
    #[export(range = (0.0, 4.0, 0.01))]
    #[init(val = 1.0)]
    volume: f32,
    #[export(range = (-48.0, 48.0, 0.01, suffix = "st"))]
    pitch: f32,
    /// The distance from which it is silent.
    #[export(range = (1.0, 4096.0, 1.0, or_greater, suffix = "px"))]
    #[init(val = 2000.0)]
    max_distance: f32,
    /// The pan of a sound at the edge of the screen.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 0.5)]
    panning: f32,

    plays: Plays,
    base: Base<Node2D>,
}

#[godot_api]
impl KeyonSound2D {
    #[func]
    fn set_bank(&mut self, bank: Option<Gd<KeyonBank>>) {
        self.bank = bank;
        self.base_mut().notify_property_list_changed();
    }

    /// Plays the sound, over its earlier plays.
    #[func]
    fn play(&mut self) -> bool {
        let node = self.to_gd().upcast();
        let sound = SoundChoice { bank: self.bank.as_ref(), name: self.sound.to_string(), bus: &self.bus };
        let options = self.options();
        self.plays.start(&node, sound, |handle, name| handle.play_sound_with(name, options))
    }

    /// Lets its plays go into their release. This is how a loop is ended.
    #[func]
    fn release(&mut self) {
        self.plays.release();
    }

    /// Cuts its plays.
    #[func]
    fn stop(&mut self) {
        self.plays.stop();
    }

    #[func]
    fn is_playing(&self) -> bool {
        !self.plays.is_empty()
    }
}

#[godot_api]
impl INode2D for KeyonSound2D {
    fn ready(&mut self) {
        if self.autoplay && is_in_game() {
            self.play();
        }
    }

    fn process(&mut self, _seconds: f64) {
        if !self.plays.is_empty() {
            let options = self.options();
            self.plays.update(|player, play| player.request(|handle| handle.adjust_sound(play.id, options)));
        }
    }

    fn exit_tree(&mut self) {
        self.plays.leave();
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        offer_names(property, self.bank.as_ref(), "");
    }
}

impl KeyonSound2D {
    /// The listener is the viewport's own, or else the middle of what it shows.
    fn options(&self) -> PlayOptions {
        let options = PlayOptions::default().pitch(self.pitch);
        let node = self.base();
        let Some(viewport) = node.get_viewport() else { return options.volume(self.volume) };

        let half_screen = viewport.get_visible_rect().size / 2.0;
        let to_screen = node.get_canvas_transform();
        let listener = match viewport.get_audio_listener_2d() {
            Some(listener) => listener.get_global_position(),
            None => to_screen.affine_inverse() * half_screen,
        };

        let offset = node.get_global_position() - listener;
        let nearness = (1.0 - offset.length() / self.max_distance.max(1.0)).max(0.0);
        let side = (to_screen.basis_xform(offset).x / half_screen.x.max(1.0)).clamp(-1.0, 1.0);
        options.volume(self.volume * nearness).pan(self.panning * side)
    }
}
