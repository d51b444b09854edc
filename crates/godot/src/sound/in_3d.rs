//! A sound in a 3D scene.

use godot::prelude::*;
use godot::register::info::PropertyInfo;
use keyon_engine::{PlayOptions, Pose, Rolloff, Source};

use super::{Plays, SoundChoice, is_in_game};
use crate::bank::KeyonBank;
use crate::hints::{MASTER_BUS, offer_names};

/// Plays a sound at its place, for the viewport's audio listener or else its camera. A unit is a metre.
///
/// It plays through the `KeyonPlayer` that has the same bank and bus, and adds one to the tree if there is none.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
struct KeyonSound3D {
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
    /// The distance up to which it has its full volume. From there it loses 6 dB for each doubling.
    #[export(range = (0.1, 100.0, 0.1, or_greater, suffix = "m"))]
    #[init(val = 5.0)]
    min_distance: f32,
    /// The distance from which it is silent.
    #[export(range = (1.0, 4096.0, 1.0, or_greater, suffix = "m"))]
    #[init(val = 500.0)]
    max_distance: f32,
    /// From 0, in the open, to 1, behind a wall.
    #[export(range = (0.0, 1.0, 0.01))]
    occlusion: f32,
    /// From 0, as loud all around, to 1, silent straight behind it.
    #[export(range = (0.0, 1.0, 0.01))]
    directivity: f32,
    /// How much goes to the reverb that all sounds share.
    #[export(range = (0.0, 1.0, 0.01))]
    reverb: f32,
    /// Whether its pitch rises as it comes nearer.
    #[export]
    doppler: bool,

    /// Its place as seen from the listener in the last frame, and how quickly that changes.
    last_offset: Option<Vector3>,
    velocity: Vector3,
    plays: Plays,
    base: Base<Node3D>,
}

#[godot_api]
impl KeyonSound3D {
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
        let listener = pose_of(self.listener());
        let source = self.source();
        let options = self.options();
        let has_started = self.plays.start(&node, sound, |handle, name| {
            handle.set_listener(listener)?;
            handle.play_sound_at(name, source, options)
        });
        self.follow();
        has_started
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
impl INode3D for KeyonSound3D {
    fn ready(&mut self) {
        if self.autoplay && is_in_game() {
            self.play();
        }
    }

    fn process(&mut self, seconds: f64) {
        if self.plays.is_empty() || !self.doppler {
            self.last_offset = None;
            self.velocity = Vector3::ZERO;
        } else {
            self.measure_velocity(seconds as f32);
        }
        self.follow();
    }

    fn exit_tree(&mut self) {
        self.plays.leave();
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        offer_names(property, self.bank.as_ref(), "");
    }
}

impl KeyonSound3D {
    fn listener(&self) -> Transform3D {
        let Some(viewport) = self.base().get_viewport() else { return Transform3D::IDENTITY };
        match viewport.get_audio_listener_3d() {
            Some(listener) => listener.get_listener_transform(),
            None => viewport.get_camera_3d().map_or(Transform3D::IDENTITY, |camera| camera.get_camera_transform()),
        }
    }

    fn source(&self) -> Source {
        Source::new(pose_of(self.base().get_global_transform()))
            .rolloff(Rolloff::Inverse, self.min_distance, self.max_distance.max(self.min_distance))
            .occlusion(self.occlusion)
            .directivity(self.directivity)
            .reverb(self.reverb)
    }

    fn options(&self) -> PlayOptions {
        PlayOptions::default().volume(self.volume).pitch(self.pitch)
    }

    fn measure_velocity(&mut self, seconds: f32) {
        /// What is moved in physics steps stands still in some frames, so the velocity is averaged over this time.
        const SMOOTHING_SECONDS: f32 = 0.1;

        let offset = self.base().get_global_position() - self.listener().origin;
        if let Some(last) = self.last_offset.replace(offset)
            && seconds > 0.0
        {
            self.velocity = self.velocity.lerp((offset - last) / seconds, (seconds / SMOOTHING_SECONDS).min(1.0));
        }
    }

    /// Tells the engine where the listener and the plays are now.
    fn follow(&mut self) {
        if self.plays.is_empty() {
            return;
        }
        let listener = pose_of(self.listener());
        let source = self.source();
        let options = self.options();
        let velocity = [self.velocity.x, self.velocity.y, -self.velocity.z];

        self.plays.update(|player, play| {
            let has_speakers = !player.headphones;
            player.request(|handle| {
                handle.set_speaker_mode(has_speakers)?;
                handle.set_listener(listener)?;
                handle.place_sound(play.id, source)?;
                handle.set_sound_velocity(play.id, velocity)?;
                handle.adjust_sound(play.id, options)
            })
        });
    }
}

fn pose_of(transform: Transform3D) -> Pose {
    // A node that is scaled to nothing has no rotation.
    let basis = if transform.basis.determinant() > 0.0 { transform.basis.orthonormalized() } else { Basis::IDENTITY };
    let Quaternion { x, y, z, w } = basis.get_quaternion();
    Pose::right_handed(transform.origin.to_array(), [x, y, z, w])
}
