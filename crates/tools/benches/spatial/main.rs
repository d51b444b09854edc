//! How many moving sources one core carries, with Keyon and with its peers.

mod hrtf_crate;
mod openal;
mod scene;

use std::array;

use assert_no_alloc::{AllocDisabler, assert_no_alloc, violation_count};
use keyon_engine::authoring::spatial::{Emitter, Hrtf, Scene};
use keyon_engine::{Bank, Feed, Room, Source};
use keyon_tools::race::{Runner, race};

use scene::{BLOCK_FRAMES, PROBE, RATE_HZ, SOURCES, position, signal};

#[global_allocator]
static ALLOCATOR: AllocDisabler = AllocDisabler;

fn keyon(name: &str, hrtf_limit: u32, room: Option<Room>) -> Runner {
    let (mut handle, mut renderer) = keyon_engine::open(&Bank::default(), RATE_HZ).unwrap();
    handle.set_hrtf_limit(hrtf_limit).unwrap();
    handle.set_room(room).unwrap();
    let streams: [_; SOURCES] = array::from_fn(|_| handle.open_stream(Source::new([0.0; 3])).unwrap());

    let signal = signal(BLOCK_FRAMES);
    let mut output = [0.0; 2 * BLOCK_FRAMES];
    let mut frame = 0;
    Runner::new(name, BLOCK_FRAMES, move || {
        for (source, &stream) in streams.iter().enumerate() {
            handle.place_stream(stream, Source::new(position(source, frame))).unwrap();
        }
        assert_no_alloc(|| renderer.render_with(&mut output, streams.map(|stream| Feed::mono(stream, &signal))));
        frame += BLOCK_FRAMES;
        output[PROBE] != 0.0
    })
}

/// The sources without an engine around them, as only so can their instructions be chosen.
fn emitters(name: &str, adapt: fn(Emitter) -> Emitter) -> Runner {
    let hrtf = Hrtf::new(RATE_HZ);
    let mut emitters: Vec<_> = (0..SOURCES).map(|_| adapt(Emitter::new(&hrtf))).collect();
    let scene = Scene::default();
    let signal = signal(BLOCK_FRAMES);
    let mut frame = 0;
    Runner::new(name, BLOCK_FRAMES, move || {
        let [mut left, mut right, mut send] = [[0.0; BLOCK_FRAMES]; 3];
        for (source, emitter) in emitters.iter_mut().enumerate() {
            emitter.aim(&hrtf, &Source::new(position(source, frame)), &scene, 1.0);
            emitter.render(&hrtf, [&signal, &signal], [&mut left, &mut right], &mut send);
        }
        frame += BLOCK_FRAMES;
        left[PROBE] != 0.0
    })
}

fn main() {
    let mut runners = vec![
        keyon("Keyon", SOURCES as u32, None),
        keyon("Keyon, only panned", 0, None),
        keyon("Keyon, with six reflections each", SOURCES as u32, Some(Room::new([-4.0; 3], [5.0; 3]))),
        openal::runner(),
    ];
    runners.extend(hrtf_crate::runners());

    let costs = race(&mut runners);
    for (runner, nanoseconds) in runners.iter().zip(&costs) {
        let sources = SOURCES as f64 * 1e9 / f64::from(RATE_HZ) / nanoseconds;
        let ratio = nanoseconds / costs[0];
        println!("{}: {sources:.0} sources on one core; Keyon carries {ratio:.2} times as many", runner.name);
    }

    let costs =
        race(&mut [emitters("widest", |emitter| emitter), emitters("narrowest", Emitter::without_wide_vectors)]);
    println!("With SSE2 alone, a source takes {:.1} times as long", costs[1] / costs[0]);
    assert_eq!(violation_count(), 0, "Keyon allocated while rendering");
}
