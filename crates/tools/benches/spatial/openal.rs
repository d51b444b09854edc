//! OpenAL Soft, through its loopback device with the HRTF on.

use std::ffi::{CStr, c_char, c_void};
use std::ptr;

use keyon_tools::call;
use keyon_tools::race::Runner;
use libloading::Library;

use crate::scene::{BLOCK_FRAMES, PROBE, RATE_HZ, SOURCES, position, signal};

// These are from OpenAL's headers.
const ALC_FORMAT_CHANNELS_SOFT: i32 = 0x1990;
const ALC_STEREO_SOFT: i32 = 0x1501;
const ALC_FORMAT_TYPE_SOFT: i32 = 0x1991;
const ALC_FLOAT_SOFT: i32 = 0x1406;
const ALC_FREQUENCY: i32 = 0x1007;
const ALC_HRTF_SOFT: i32 = 0x1992;
const AL_VERSION: i32 = 0xB002;
const AL_FORMAT_MONO_FLOAT32: i32 = 0x10010;
const AL_POSITION: i32 = 0x1004;
const AL_LOOPING: i32 = 0x1007;
const AL_BUFFER: i32 = 0x1009;
const AL_TRUE: i32 = 1;

/// Pairs of key and value, up to a key of 0.
const CONTEXT_ATTRIBUTES: [[i32; 2]; 5] = [
    [ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT],
    [ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT],
    [ALC_FREQUENCY, RATE_HZ as i32],
    [ALC_HRTF_SOFT, AL_TRUE],
    [0, 0],
];

type SetSourceVector = unsafe extern "C" fn(u32, i32, *const f32);
type RenderSamples = unsafe extern "C" fn(*mut c_void, *mut f32, i32);

pub fn runner() -> Runner {
    // SAFETY: Loading OpenAL Soft runs only its own initialisers.
    let library = unsafe { Library::new("libopenal.so.1") }.expect("Debian's libopenal1 is needed");
    let library: &'static Library = Box::leak(Box::new(library));
    let device = open_device(library);
    let sources = start_sources(library);

    // SAFETY: With a current context it returns a constant C string.
    let version = unsafe { CStr::from_ptr(call!(library, alGetString(AL_VERSION) -> *const c_char)) };
    // These two are looked up once, so that the peer does not pay for it.
    // SAFETY: The type is the function's own.
    let set_vector = *unsafe { library.get::<SetSourceVector>(b"alSourcefv") }.unwrap();
    // SAFETY: The type is the function's own.
    let render = *unsafe { library.get::<RenderSamples>(b"alcRenderSamplesSOFT") }.unwrap();

    let mut output = [0.0; 2 * BLOCK_FRAMES];
    let mut frame = 0;
    Runner::new(format!("OpenAL {}", version.to_string_lossy()), BLOCK_FRAMES, move || {
        for (index, &source) in sources.iter().enumerate() {
            // SAFETY: The library stays loaded, and a position has the three floats that it reads.
            unsafe { set_vector(source, AL_POSITION, position(index, frame).as_ptr()) };
        }
        // SAFETY: The device stays open, and the output has room for the frames as stereo floats.
        unsafe { render(device, output.as_mut_ptr(), BLOCK_FRAMES as i32) };
        frame += BLOCK_FRAMES;
        output[PROBE] != 0.0
    })
}

/// Opens a loopback device, and makes a context on it the current one.
fn open_device(library: &Library) -> *mut c_void {
    let mut has_hrtf = 0;
    // SAFETY: The calls have the signatures of OpenAL's headers, and each pointer is to as much as its call uses.
    let device = unsafe {
        let device = call!(library, alcLoopbackOpenDeviceSOFT(ptr::null::<c_char>()) -> *mut c_void);
        let context = call!(library, alcCreateContext(device, CONTEXT_ATTRIBUTES.as_ptr()) -> *mut c_void);
        call!(library, alcMakeContextCurrent(context));
        call!(library, alcGetIntegerv(device, ALC_HRTF_SOFT, 1, &raw mut has_hrtf));
        device
    };
    assert_eq!(has_hrtf, AL_TRUE, "OpenAL Soft has no HRTF");
    device
}

/// Starts the sources, which all loop one second of the signal.
fn start_sources(library: &Library) -> [u32; SOURCES] {
    let signal = signal(RATE_HZ as usize);
    let signal_bytes = size_of_val(signal.as_slice()) as i32;
    let mut buffer = 0_u32;
    let mut sources = [0_u32; SOURCES];
    // SAFETY: The calls have the signatures of OpenAL's headers, and each pointer is to as much as its call uses.
    unsafe {
        call!(library, alGenBuffers(1, &raw mut buffer));
        call!(library, alBufferData(buffer, AL_FORMAT_MONO_FLOAT32, signal.as_ptr(), signal_bytes, RATE_HZ));
        call!(library, alGenSources(SOURCES as i32, sources.as_mut_ptr()));
        for source in sources {
            call!(library, alSourcei(source, AL_BUFFER, buffer));
            call!(library, alSourcei(source, AL_LOOPING, AL_TRUE));
            call!(library, alSourcePlay(source));
        }
    }
    sources
}
