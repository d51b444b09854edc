//! Plays the script of `tests/engines/README.md` with no window, for `scripts/engines`. It runs in the assets' folder.

use std::time::Duration;

use bevy::app::ScheduleRunnerPlugin;
use bevy::audio::AudioPlugin;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy_keyon::{Boundary, EventKind, Keyon, KeyonEvent, KeyonListener, KeyonPlugin, KeyonRequest, KeyonSound};

#[derive(Default)]
struct Progress {
    first_frame: Option<u64>,
    loops: u32,
}

fn main() -> AppExit {
    let folder = std::env::current_dir().unwrap().display().to_string();
    App::new()
        .add_plugins(MinimalPlugins.set(ScheduleRunnerPlugin::run_loop(Duration::from_millis(10))))
        .add_plugins((LogPlugin::default(), TransformPlugin, AssetPlugin { file_path: folder, ..default() }))
        .add_plugins((AudioPlugin::default(), KeyonPlugin::new("bank.kob")))
        .add_systems(Startup, |mut requests: MessageWriter<KeyonRequest>| {
            requests.write(KeyonRequest::PlaySong("main".into()));
        })
        .add_systems(Update, (follow_script, end_with_the_hum))
        .run()
}

fn follow_script(
    mut commands: Commands,
    mut events: MessageReader<KeyonEvent>,
    mut requests: MessageWriter<KeyonRequest>,
    mut progress: Local<Progress>,
) {
    for event in events.read() {
        let frame = event.frame() - *progress.first_frame.get_or_insert(event.frame());
        match (event.kind(), event.name()) {
            (EventKind::Section, name) => println!("section {name} {frame}"),
            (EventKind::Cue, "reloaded") => {
                println!("reloaded");
                requests.write(KeyonRequest::FadeOutSong { seconds: 0.0 });
                // The listener faces +x, so +z is at its right.
                commands.spawn((KeyonListener, Transform::default().looking_at(Vec3::X, Vec3::Y)));
                commands.spawn((KeyonSound::new("hum"), Transform::from_translation(Vec3::Z)));
            }
            (EventKind::Loop, _) => {
                progress.loops += 1;
                if progress.loops == 2 {
                    requests.write(KeyonRequest::EnterSection("danger".into(), Boundary::Bar));
                } else if progress.loops == 5 {
                    std::fs::copy("next.kob", "bank.kob").unwrap();
                }
            }
            _ => {}
        }
    }
}

/// Despawns the hum after a while. The program ends only if that releases it.
fn end_with_the_hum(
    mut commands: Commands,
    hum: Option<Single<Entity, With<KeyonSound>>>,
    keyon: If<Res<Keyon>>,
    mut updates: Local<u32>,
    mut exit: MessageWriter<AppExit>,
) {
    if let Some(hum) = hum {
        *updates += 1;
        if *updates == 100 {
            commands.entity(*hum).despawn();
        }
    } else if *updates == 100 && keyon.is_silent() {
        exit.write(AppExit::Success);
    }
}
