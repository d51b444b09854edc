//! How many moving sources one core carries, with Keyon and with its peers.

mod hrtf_crate;
mod openal;

use assert_no_alloc::{AllocDisabler, assert_no_alloc, violation_count};
use keyon_engine::{Bank, Feed, Room, Source};
use keyon_tools::measurements::direction;
use keyon_tools::race::{Runner, race};

#[global_allocator]
static ALLOCATOR: AllocDisabler = AllocDisabler;

const RATE_HZ: u32 = 48_000;
const SOURCES: usize = 32;
const BLOCK_FRAMES: usize = 256;

/// Each circles at 2 m, at its own height and speed.
fn position(source: usize, frame: usize) -> [f32; 3] {
    let turns = (0.2 + 0.05 * source as f64) * frame as f64 / f64::from(RATE_HZ);
    direction(360.0 * turns.fract() as f32, 3.0 * source as f32 - 35.0).map(|it| 2.0 * it)
}

fn signal(frames: usize) -> Vec<f32> {
    (0..frames).map(|frame| (frame % 64) as f32 / 3_200.0 - 0.01).collect()
}

fn keyon(hrtf_limit: u32, room: Option<Room>) -> Runner {
    let (mut handle, mut renderer) = keyon_engine::open(&Bank::default(), RATE_HZ).unwrap();
    handle.set_hrtf_limit(hrtf_limit).and(handle.set_room(room)).unwrap();
    let streams = [(); SOURCES].map(|()| handle.open_stream(Source::new([0.0; 3])).unwrap());
    let (signal, mut out, mut frame) = (signal(BLOCK_FRAMES), [0.0; 2 * BLOCK_FRAMES], 0);
    Box::new(move || {
        for (source, &stream) in streams.iter().enumerate() {
            handle.place_stream(stream, Source::new(position(source, frame))).unwrap();
        }
        assert_no_alloc(|| renderer.render_with(&mut out, streams.map(|stream| Feed::mono(stream, &signal))));
        frame += BLOCK_FRAMES;
        (BLOCK_FRAMES, out[99] != 0.0)
    })
}

fn main() {
    let mut runners = vec![
        ("Keyon".to_owned(), keyon(SOURCES as u32, None)),
        ("Keyon, only panned".to_owned(), keyon(0, None)),
        ("Keyon, with six reflections each".to_owned(), keyon(SOURCES as u32, Some(Room::new([-4.0; 3], [5.0; 3])))),
        openal::runner(),
    ];
    runners.extend(hrtf_crate::runners());
    let nanoseconds = race(&mut runners);
    for ((name, _), cost) in runners.iter().zip(&nanoseconds) {
        let sources = SOURCES as f64 * 1e9 / f64::from(RATE_HZ) / cost;
        println!("{name}: {sources:.0} sources on one core; Keyon carries {:.2} times as many", cost / nanoseconds[0]);
    }
    assert_eq!(violation_count(), 0, "Keyon allocated while rendering");
}
