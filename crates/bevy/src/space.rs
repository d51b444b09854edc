//! Sounds that follow their entities.

use bevy::prelude::*;
use keyon_engine::{Error, Handle, PlayId, PlayOptions, Pose, Source};

use crate::Keyon;

/// Marks the entity, usually the camera, at which placed sounds are heard.
#[derive(Component, Default)]
#[require(Transform)]
pub struct KeyonListener;

/// Plays a sound at its entity, and is removed when that is over. A loop is released when this is removed.
#[derive(Component)]
#[require(Transform)]
pub struct KeyonSound {
    pub options: PlayOptions,
    /// How it carries. Its pose is replaced by the entity's.
    pub source: Source,
    /// In metres a second, for the Doppler shift.
    pub velocity: Vec3,
    name: String,
    play: Option<PlayId>,
}

impl KeyonSound {
    pub fn new(name: impl Into<String>) -> Self {
        let source = Source::new(Pose::default());
        Self { options: PlayOptions::default(), source, velocity: Vec3::ZERO, name: name.into(), play: None }
    }

    fn play_at(&mut self, pose: Pose, handle: &mut Handle) -> Result<(), Error> {
        let source = self.source.at(pose);
        let play = match self.play {
            Some(play) => play,
            None => *self.play.insert(handle.play_sound_at(&self.name, source, self.options)?),
        };
        handle.place_sound(play, source)?;
        handle.adjust_sound(play, self.options)?;
        handle.set_sound_velocity(play, [self.velocity.x, self.velocity.y, -self.velocity.z])
    }
}

pub fn follow(
    mut commands: Commands,
    mut keyon: If<ResMut<Keyon>>,
    listener: Option<Single<&GlobalTransform, With<KeyonListener>>>,
    sounds: Query<(Entity, &mut KeyonSound, &GlobalTransform)>,
) {
    if let Some(Err(error)) = listener.map(|listener| keyon.set_listener(pose_of(&listener))) {
        error_once!("Keyon: the listener: {error}");
    }
    for (entity, mut sound, transform) in sounds {
        let Err(error) = sound.play_at(pose_of(transform), &mut keyon) else { continue };
        if error != Error::StalePlay {
            error!("Keyon: {error}");
        }
        commands.entity(entity).try_remove::<KeyonSound>();
    }
}

/// Other sounds ring out, as an enemy's last one should.
pub fn release_loop(removed: On<Discard, KeyonSound>, sounds: Query<&KeyonSound>, keyon: Option<ResMut<Keyon>>) {
    if let Some(mut keyon) = keyon
        && let Ok(KeyonSound { name, play: Some(play), .. }) = sounds.get(removed.entity)
        && keyon.banks().any(|bank| bank.sound_loops(name))
    {
        // It may be over already.
        _ = keyon.release_sound(*play);
    }
}

fn pose_of(transform: &GlobalTransform) -> Pose {
    // An entity that is scaled to nothing has no rotation.
    let rotation = Some(transform.rotation()).filter(|rotation| rotation.is_finite()).unwrap_or_default();
    Pose::right_handed(transform.translation().to_array(), rotation.to_array())
}
