//! The editor, without a window.

use super::songs::Song;
use super::*;

const FRAMES: u16 = 200;
const LAYER: &str = r#"
[[sounds.two-seconds.layers]]
wave = "WAVE"
length = 1
pitch = [[0, 900], [0.5, 300], [2, 80]]
volume = [[0, 0], [2, -12]]
envelope = { release = 1 }
filter = { cutoff = [[0, 8000], [2, 400]], resonance = 0.3 }
"#;

fn sound(waves: &[&str], extra: &str) -> String {
    waves.iter().fold("format = 1\n".into(), |text: String, wave| text + &LAYER.replace("WAVE", wave) + extra)
}

/// While it plays, with the renderer's own time left out.
fn step_milliseconds(text: &str, plays: bool, mut step: impl FnMut(&mut Bench, u16)) -> [f64; 2] {
    let (mut editor, mut renderer) = Bench::open(text);
    editor.frame();
    if plays {
        editor.play_or_stop();
    }
    let times = Vec::from_iter((1..=FRAMES).map(|count| {
        renderer.render(&mut [0.0; 2 * RATE_HZ as usize / 60]);
        milliseconds(|| step(&mut editor, count))
    }));
    [0.5, 0.95].map(|share| quantile(times.clone(), share))
}

fn report(name: &str, [median, slow]: [f64; 2]) {
    println!("{name}: {median:.1} ms, and {slow:.1} ms in 95 of 100");
}

pub fn edit() {
    for (name, instrument) in [("no gates", ""), ("every note gated", "gate = 80")] {
        let text = Song { channels: 16, positions: 39, waves: 8, instrument, ..Song::default() }.text();
        let times = step_milliseconds(&text, true, |editor, count| editor.type_note(i32::from(count % 17) - 30));
        report(&format!("One edit of a 5-minute song of 16 channels, {name}"), times);
    }
}

pub fn frame() {
    let text = Song { channels: 32, positions: 16, waves: 8, ..Song::default() }.text();
    report("A frame with 32 channels playing", step_milliseconds(&text, true, |editor, _| assert!(editor.frame())));
    let mut repaints = 0;
    step_milliseconds(&text, false, |editor, count| repaints += usize::from(editor.frame() && count > FRAMES / 2));
    println!("Idle and silent: {repaints} of {} frames ask for another", FRAMES / 2);
}

pub fn redraw() {
    let three = ["noise", "square", "saw"];
    for (name, text) in [
        ("1 layer", sound(&["square"], "")),
        ("3 layers", sound(&three, "")),
        ("3 layers, echo and reverb", sound(&three, "echo = 0.2\nreverb = 0.2\n")),
        ("8 layers", sound(&three.repeat(3)[..8], "")),
    ] {
        let drag = |editor: &mut Bench, count: u16| {
            editor.set_first_pitch(900.0 + f32::from(count));
            editor.frame();
        };
        report(&format!("A frame while dragging in a 2 s sound of {name}"), step_milliseconds(&text, false, drag));
    }
}
