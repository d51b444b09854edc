//! Times whole frames of the editor: `cargo bench --features bench --bench editor`.

use std::hint::black_box;
use std::time::Instant;

use keyon::Bench;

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

fn redraw(name: &str, project: &str) {
    let mut editor = Bench::open(project);
    editor.frame();
    let mut milliseconds: Vec<_> = (1..=FRAMES)
        .map(|step| {
            let start = Instant::now();
            editor.set_first_pitch(900.0 + f32::from(step));
            black_box(editor.frame());
            1e3 * start.elapsed().as_secs_f64()
        })
        .collect();
    milliseconds.sort_by(f64::total_cmp);
    let [median, high] = [50, 95].map(|percent| milliseconds[milliseconds.len() * percent / 100]);
    println!("{name}: median {median:.1} ms, 95th percentile {high:.1} ms");
}

fn main() {
    let three = ["noise", "square", "saw"];
    redraw("a 2 s sound of 1 layer", &sound(&["square"], ""));
    redraw("a 2 s sound of 3 layers", &sound(&three, ""));
    redraw("a 2 s sound of 3 layers, with echo and reverb", &sound(&three, "echo = 0.2\nreverb = 0.2\n"));
    redraw("a 2 s sound of 8 layers", &sound(&three.repeat(3)[..8], ""));
}
