//! The AudioWorklet's side of the sound. It runs in a second instance of the editor's module, and calls no import.

#![expect(unsafe_code, reason = "the worklet finds these functions by their names")]

use std::cell::RefCell;

use keyon_session::link::remote::RemoteEngine;

/// The most frames that one call renders.
const CHUNK_FRAMES: usize = 128;

struct Worklet {
    engine: RemoteEngine,
    samples: [f32; 2 * CHUNK_FRAMES],

    /// The packet that is coming in, or the report that is going out.
    bytes: Vec<u8>,
}

thread_local! {
    static WORKLET: RefCell<Option<Worklet>> = const { RefCell::new(None) };
}

fn with_worklet<T>(call: impl FnOnce(&mut Worklet) -> T) -> T {
    WORKLET.with_borrow_mut(|worklet| call(worklet.as_mut().expect("the worklet is opened first")))
}

#[unsafe(no_mangle)]
extern "C" fn worklet_open(rate_hz: u32) {
    let engine = RemoteEngine::open(rate_hz).expect("the page has checked the rate");
    WORKLET.set(Some(Worklet { engine, samples: [0.0; 2 * CHUNK_FRAMES], bytes: Vec::new() }));
}

/// Returns where a packet of this length is to be put, or where the report of this length is.
#[unsafe(no_mangle)]
extern "C" fn worklet_bytes(length: usize) -> *mut u8 {
    with_worklet(|worklet| {
        worklet.bytes.resize(length, 0);
        worklet.bytes.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn worklet_receive() {
    with_worklet(|worklet| worklet.engine.receive(&worklet.bytes));
}

/// Makes a report, and returns its length.
#[unsafe(no_mangle)]
extern "C" fn worklet_report() -> usize {
    with_worklet(|worklet| {
        worklet.bytes = worklet.engine.report();
        worklet.bytes.len()
    })
}

#[unsafe(no_mangle)]
extern "C" fn worklet_skip_report() {
    with_worklet(|worklet| worklet.engine.skip_report());
}

/// Renders frames, and returns where their samples are.
#[unsafe(no_mangle)]
extern "C" fn worklet_render(frames: usize) -> *const f32 {
    with_worklet(|worklet| {
        worklet.engine.renderer.render(&mut worklet.samples[..2 * frames]);
        worklet.samples.as_ptr()
    })
}
