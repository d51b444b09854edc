//! Keeps the editor from leaving traces on a terminal, or from having one of its own.

/// Stops ALSA from printing each device that it fails to find, on this thread. Its errors still reach the caller.
pub fn quiet_alsa() {
    #[cfg(target_os = "linux")]
    drop(alsa::Output::local_error_handler());
}

/// Closes the console that Windows opens for a program which is started from the desktop.
///
/// Keyon stays a console program, because a shell does not wait for any other kind, and build scripts need it to.
#[cfg_attr(windows, expect(unsafe_code))]
pub fn close_own_console() {
    #[cfg(windows)]
    {
        use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

        let mut process = 0;
        // SAFETY: The list has room for the one process that is asked for.
        let process_count = unsafe { GetConsoleProcessList(&mut process, 1) };
        if process_count == 1 {
            // SAFETY: The call has no conditions. Afterwards, Rust drops what is printed.
            unsafe { FreeConsole() };
        }
    }
}
