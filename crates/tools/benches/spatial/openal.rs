//! OpenAL Soft, through its loopback device with the HRTF on.

use std::ffi::{CStr, c_char, c_void};

use keyon_tools::call;

use super::*;

/// Pairs of key and value: float stereo at the rate, with the HRTF.
const CONTEXT: [i32; 9] = [0x1990, 0x1501, 0x1991, 0x1406, 0x1007, RATE_HZ as i32, 0x1992, 1, 0];
const HRTF: i32 = 0x1992;
const VERSION: i32 = 0xB002;
const MONO_FLOAT: i32 = 0x10010;
const POSITION: i32 = 0x1004;
const LOOPING: i32 = 0x1007;
const BUFFER: i32 = 0x1009;

pub fn runner() -> (String, Runner) {
    let (signal, mut buffer, mut sources, mut has_hrtf) = (signal(RATE_HZ as usize), 0_u32, [0_u32; SOURCES], 0);
    unsafe {
        let al = libloading::Library::new("libopenal.so.1").expect("Debian's libopenal1 is needed");
        let device = call!(al, alcLoopbackOpenDeviceSOFT(std::ptr::null::<c_char>()) -> *mut c_void);
        let context = call!(al, alcCreateContext(device, CONTEXT.as_ptr()) -> *mut c_void);
        call!(al, alcMakeContextCurrent(context));
        call!(al, alcGetIntegerv(device, HRTF, 1, &raw mut has_hrtf));
        assert_eq!(has_hrtf, 1, "OpenAL Soft has no HRTF");
        call!(al, alGenBuffers(1, &raw mut buffer));
        call!(al, alBufferData(buffer, MONO_FLOAT, signal.as_ptr(), 4 * signal.len() as i32, RATE_HZ));
        call!(al, alGenSources(SOURCES as i32, sources.as_mut_ptr()));
        for source in sources {
            call!(al, alSourcei(source, BUFFER, buffer));
            call!(al, alSourcei(source, LOOPING, 1));
            call!(al, alSourcePlay(source));
        }
        let name =
            format!("OpenAL {}", CStr::from_ptr(call!(al, alGetString(VERSION) -> *const c_char)).to_string_lossy());
        // Looked up once, so that the peer does not pay for it.
        let set = *al.get::<unsafe extern "C" fn(u32, i32, *const f32)>(b"alSourcefv").unwrap();
        let render = *al.get::<unsafe extern "C" fn(*mut c_void, *mut f32, i32)>(b"alcRenderSamplesSOFT").unwrap();
        std::mem::forget(al);
        let (mut out, mut frame) = ([0.0; 2 * BLOCK_FRAMES], 0);
        let runner = move || {
            sources.iter().enumerate().for_each(|(index, &it)| set(it, POSITION, position(index, frame).as_ptr()));
            render(device, out.as_mut_ptr(), BLOCK_FRAMES as i32);
            frame += BLOCK_FRAMES;
            (BLOCK_FRAMES, out[99] != 0.0)
        };
        (name, Box::new(runner))
    }
}
