//! Keys steer the music, and a saucer circles the head. It draws nothing, and tells the rest in its window's title.
//!
//!     keyon export songs/invaders.keyon -o crates/bevy/assets/bank.kob
//!     cargo run --example play --features hot_reload,window

use bevy::prelude::*;
use bevy_keyon::{Boundary, EventKind, KeyonEvent, KeyonListener, KeyonPlugin, KeyonRequest, KeyonSound};

const HELP: &str = "Space shoots; 1, 2 and 3 change the section";
const SECTIONS: [(KeyCode, &str); 3] =
    [(KeyCode::Digit1, "calm"), (KeyCode::Digit2, "danger"), (KeyCode::Digit3, "won")];

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, KeyonPlugin::new("bank.kob")))
        .add_systems(Startup, start)
        .add_systems(Update, (read_keys, circle, show_section))
        .run()
}

fn start(mut commands: Commands, mut keyon: MessageWriter<KeyonRequest>) {
    keyon.write(KeyonRequest::PlaySong("invaders".into()));
    commands.spawn(KeyonListener);
    commands.spawn(KeyonSound::new("saucer"));
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, mut keyon: MessageWriter<KeyonRequest>) {
    if keys.just_pressed(KeyCode::Space) {
        keyon.write(KeyonRequest::PlaySound("shot".into()));
    }
    for (key, section) in SECTIONS {
        if keys.just_pressed(key) {
            keyon.write(KeyonRequest::EnterSection(section.into(), Boundary::Bar));
        }
    }
}

fn circle(time: Res<Time>, mut saucer: Single<&mut Transform, With<KeyonSound>>) {
    let (sin, cos) = time.elapsed_secs().sin_cos();
    saucer.translation = 3.0 * Vec3::new(sin, 0.0, -cos);
}

fn show_section(mut events: MessageReader<KeyonEvent>, mut window: Single<&mut Window>) {
    for event in events.read().filter(|event| event.kind() == EventKind::Section) {
        window.title = format!("{}: {HELP}", event.name());
    }
}
