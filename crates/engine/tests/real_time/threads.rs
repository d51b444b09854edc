//! Which of the engine's types can go to other threads, and be shared between them.

use std::sync::RwLock;
use std::thread;

use keyon_engine::{Bank, Event, Feed, Handle};

use super::banks::bank;
use super::{RATE_HZ, peak, render};

/// A Bevy resource must be both `Send` and `Sync`.
const _: () = {
    const fn is_send_and_sync<T: Send + Sync>() {}
    is_send_and_sync::<Handle>();
    is_send_and_sync::<Bank>();
    is_send_and_sync::<Feed>();
    is_send_and_sync::<Event>();
};

#[test]
fn a_handle_can_be_shared_between_threads() {
    let (handle, mut renderer) = keyon_engine::open(&bank(0), RATE_HZ).unwrap();
    let resource = RwLock::new(handle);
    thread::scope(|scope| {
        scope.spawn(|| resource.write().unwrap().play_song("main").unwrap()).join().unwrap();
        scope.spawn(|| assert!(peak(&render(&mut renderer)) > 0.05));
        scope.spawn(|| assert!(resource.read().unwrap().is_song_playing()));
    });
}
