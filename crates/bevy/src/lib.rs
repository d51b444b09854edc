//! Plays Keyon banks in Bevy. `docs/bevy.md` is its guide.
//!
//! Add a [`KeyonPlugin`]. Then write [`KeyonRequest`]s, read [`KeyonEvent`]s, and give entities a [`KeyonSound`]. For
//! all else, the resource [`Keyon`] is the engine's own handle.

mod asset;
mod messages;
mod output;
mod space;

use bevy::audio::AddAudioSource;
use bevy::prelude::*;

pub use asset::KeyonBank;
pub use keyon_engine as engine;
pub use keyon_engine::{Boundary, EventKind};
pub use messages::{KeyonEvent, KeyonRequest};
pub use output::KeyonOutput;
pub use space::{KeyonListener, KeyonSound};

/// Plays one bank. Add it after Bevy's `DefaultPlugins`.
pub struct KeyonPlugin {
    path: String,
}

impl KeyonPlugin {
    /// `path` is that of a `.kob` file among the assets.
    pub fn new(path: impl Into<String>) -> Self {
        Self { path: path.into() }
    }
}

/// The engine's handle. It is there once the bank has loaded, so take it as an `If<ResMut<Keyon>>`.
#[derive(Resource, Deref, DerefMut)]
pub struct Keyon(keyon_engine::Handle);

/// The bank that the plugin was given.
#[derive(Resource)]
struct FirstBank(Handle<KeyonBank>);

impl Plugin for KeyonPlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<KeyonBank>()
            .init_asset_loader::<asset::BankLoader>()
            .add_audio_source::<output::RendererSource>()
            .add_message::<KeyonRequest>()
            .add_message::<KeyonEvent>()
            .add_systems(PreUpdate, (open_or_reload, messages::write_events).chain())
            .add_systems(PostUpdate, (messages::carry_out_requests, space::follow.after(TransformSystems::Propagate)))
            .add_observer(space::release_loop);

        let bank = app.world().resource::<AssetServer>().load(self.path.clone());
        app.insert_resource(FirstBank(bank));
    }
}

fn open_or_reload(
    mut commands: Commands,
    mut changes: MessageReader<AssetEvent<KeyonBank>>,
    first: Res<FirstBank>,
    banks: Res<Assets<KeyonBank>>,
    keyon: Option<ResMut<Keyon>>,
    mut sources: ResMut<Assets<output::RendererSource>>,
) {
    let change_count =
        changes.read().filter(|change| change.is_added(&first.0) || change.is_modified(&first.0)).count();
    let Some(bank) = banks.get(&first.0).filter(|_| change_count > 0) else { return };

    let outcome = match keyon {
        Some(mut keyon) => keyon.replace_bank(bank),
        None => output::open(bank).map(|(handle, source)| {
            commands.insert_resource(Keyon(handle));
            commands.spawn((KeyonOutput, AudioPlayer(sources.add(source))));
        }),
    };
    if let Err(error) = outcome {
        error!("Keyon: {error}");
    }
}
