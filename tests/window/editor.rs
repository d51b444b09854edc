//! The editor's window: keys go in, and its title and pixels tell what has happened.

use std::process::{Command, ExitStatus};

use crate::desktop::{Desktop, KEYON};
use crate::process::Process;
use crate::wait::wait_until;

type Pixel = [u8; 3];

/// A pixel in the toolbar's margin, as ImageMagick writes an area.
const TOOLBAR_CORNER: &str = "1x1+2+2";
/// The toolbar's colour in the default theme.
const TOOLBAR_COLOR: Pixel = [0x1a, 0x1d, 0x27];
/// The toolbar's colour behind a dialog that has fully faded in.
const DIMMED_TOOLBAR_COLOR: Pixel = [0x10, 0x12, 0x18];
/// A strip down the middle of the screen that takes in a dialog's width.
const DIALOG_AREA: &str = "600x640+340+50";
/// A blinking text cursor changes fewer pixels than this, and a move of the focus more.
const MOST_CURSOR_PIXELS: usize = 80;

/// A running editor, which is killed when this is dropped.
pub struct EditorWindow<'a> {
    desktop: &'a Desktop,
    process: Process,
}

impl<'a> EditorWindow<'a> {
    /// Opens the file `NAME.keyon`.
    pub fn open(desktop: &'a Desktop, name: &str) -> Self {
        Self::start(desktop, desktop.command_without_chooser(KEYON).arg(format!("{name}.keyon")), name)
    }

    /// Runs a command, and returns once its window has the keyboard and shows the project's name.
    pub fn start(desktop: &'a Desktop, command: &mut Command, project_name: &str) -> Self {
        let window = Self { desktop, process: Process::spawn(command) };
        window.wait_for_title(&format!("{project_name} - Keyon"));
        wait_until("the window is drawn", || {
            window.toolbar_is(TOOLBAR_COLOR) || window.toolbar_is(DIMMED_TOOLBAR_COLOR)
        });
        window
    }

    pub fn process_id(&self) -> u32 {
        self.process.id()
    }

    /// Presses keys, by `xdotool`'s names. They arrive in order, but several may arrive in one frame.
    pub fn press(&self, keys: &str) {
        self.desktop.run("xdotool", &format!("key {keys}"));
    }

    /// Presses keys of which the last opens a dialog, and waits for that.
    #[track_caller]
    pub fn open_dialog(&self, keys: &str) {
        self.press(keys);
        self.wait_for_dialog();
    }

    #[track_caller]
    pub fn wait_for_dialog(&self) {
        wait_until("a dialog is shown", || self.toolbar_is(DIMMED_TOOLBAR_COLOR));
    }

    /// Presses a key that closes the dialog, and waits for that.
    #[track_caller]
    pub fn close_dialog(&self, key: &str) {
        self.press(key);
        wait_until("the dialog has closed", || self.toolbar_is(TOOLBAR_COLOR));
    }

    /// Presses keys that move the focus or change a control, and waits for each to show, as egui takes only one in a
    /// frame. Nothing else on the screen may be moving.
    #[track_caller]
    pub fn work_dialog(&self, keys: &[&str]) {
        for (index, key) in keys.iter().enumerate() {
            let before = self.still_dialog();
            self.press(key);
            wait_until(&format!("key {index}, {key}, shows"), || differ(&before, &self.pixels(DIALOG_AREA)));
        }
    }

    #[track_caller]
    pub fn wait_for_title(&self, start: &str) {
        let title = || self.desktop.output_text("xdotool", "getactivewindow getwindowname");
        wait_until(&format!("the title starts with `{start}`"), || title().starts_with(start));
    }

    pub fn quit(mut self) -> ExitStatus {
        self.press("ctrl+q");
        self.process.wait_for_exit()
    }

    /// Returns a picture of the dialog once it has stopped changing.
    fn still_dialog(&self) -> Vec<Pixel> {
        let mut last = self.pixels(DIALOG_AREA);
        wait_until("the dialog is still", || {
            let now = self.pixels(DIALOG_AREA);
            let is_still = !differ(&last, &now);
            last = now;
            is_still
        });
        last
    }

    fn toolbar_is(&self, color: Pixel) -> bool {
        // Renderers may round a blend either way.
        let is_near = |pixel: &Pixel| pixel.iter().zip(color).all(|(part, wanted)| part.abs_diff(wanted) <= 1);
        self.pixels(TOOLBAR_CORNER).first().is_some_and(is_near)
    }

    fn pixels(&self, area: &str) -> Vec<Pixel> {
        let window = self.desktop.output_text("xdotool", "getactivewindow");
        let arguments = format!("-silent -window {} -crop {area} -depth 8 rgb:-", window.trim());
        self.desktop.output("import", &arguments).as_chunks().0.to_vec()
    }
}

fn differ(before: &[Pixel], after: &[Pixel]) -> bool {
    let changed = before.iter().zip(after).filter(|(before, after)| before != after);
    changed.count() > MOST_CURSOR_PIXELS
}
