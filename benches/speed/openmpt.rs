//! A module that plays on libopenmpt, with its default interpolation.

use std::ffi::c_void;
use std::ptr;

use keyon_tools::call;
use libloading::Library;

use crate::RATE_HZ;

/// Returns a function that renders the next stereo frames.
pub fn play(module: &[u8]) -> impl FnMut(&mut [[f32; 2]]) + use<> {
    const INTERPOLATION_FILTER_LENGTH: i32 = 3;
    const SINC_TAPS: i32 = 8;
    const FOR_EVER: i32 = -1;

    // SAFETY: Loading libopenmpt runs only its own initialisers.
    let library = unsafe { Library::new("libopenmpt.so.0") }.expect("Debian's libopenmpt0 is needed");
    // SAFETY: The calls have the signatures of `libopenmpt.h`, and the module is as long as is said.
    let song = unsafe {
        let bytes = module.as_ptr();
        let none = ptr::null_mut::<c_void>();
        let song =
            call!(library, openmpt_module_create_from_memory(bytes, module.len(), none, none, none) -> *mut c_void);
        let is_set =
            call!(library, openmpt_module_set_render_param(song, INTERPOLATION_FILTER_LENGTH, SINC_TAPS) -> i32);
        assert_eq!(is_set, 1);
        call!(library, openmpt_module_set_repeat_count(song, FOR_EVER));
        song
    };

    move |frames| {
        let samples = frames.as_mut_ptr();
        // SAFETY: The song is never freed, and there is room for that many frames in stereo.
        unsafe { call!(library, openmpt_module_read_interleaved_float_stereo(song, RATE_HZ, frames.len(), samples)) };
    }
}
