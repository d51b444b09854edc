//! Recipes that give a different sound of their kind for each seed.

use keyon_bank::CurveTarget::{Cutoff, Duty, Pitch, Volume};
use keyon_bank::{Crush, Curve, CurveTarget, Filter, FilterMode, Flanger, Jump, Punch, Variation, Vibrato};

use super::Previewer;
use super::dice::{Dice, short};
use keyon_project::{Curves, Name, Project, Sound, SoundLayer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundKind {
    Coin,
    Laser,
    Explosion,
    PowerUp,
    Hit,
    Jump,
    Blip,
    Footstep,
    Alarm,
    Random,
}

impl SoundKind {
    pub const ALL: [Self; 10] = [
        Self::Coin,
        Self::Laser,
        Self::Explosion,
        Self::PowerUp,
        Self::Hit,
        Self::Jump,
        Self::Blip,
        Self::Footstep,
        Self::Alarm,
        Self::Random,
    ];
    /// As [`Rendering::loudness_db`](super::preview::Rendering::loudness_db) measures it.
    pub const LOUDNESS_DB: f32 = -18.0;

    fn name_and_recipe(self) -> (&'static str, fn(&mut Dice) -> Sound) {
        match self {
            Self::Coin => ("coin", coin),
            Self::Laser => ("laser", laser),
            Self::Explosion => ("explosion", explosion),
            Self::PowerUp => ("power-up", power_up),
            Self::Hit => ("hit", hit),
            Self::Jump => ("jump", jump),
            Self::Blip => ("blip", blip),
            Self::Footstep => ("footstep", footstep),
            Self::Alarm => ("alarm", alarm),
            Self::Random => ("random", random),
        }
    }

    pub fn name(self) -> &'static str {
        self.name_and_recipe().0
    }

    pub fn sound(self, seed: u64, project: &Project, previewer: &mut Previewer) -> Sound {
        let mut sound = self.name_and_recipe().1(&mut Dice::new(seed));
        previewer.level(&mut sound, project, Self::LOUDNESS_DB);
        sound
    }
}

fn layer(wave: &str, length_seconds: f32, release_seconds: f32) -> SoundLayer {
    let mut layer = Sound::plain_layer(Name::from_any(wave));
    (layer.timing.length_seconds, layer.envelope.release_seconds) = (short(length_seconds), short(release_seconds));
    layer
}

/// One of the bright waves, a square most often.
fn chip_layer(dice: &mut Dice, length_seconds: f32, release_seconds: f32) -> SoundLayer {
    let wave = dice.pick(&["square", "square", "square", "saw", "triangle"]);
    let mut layer = layer(wave, length_seconds, release_seconds);
    if wave == "square" {
        layer.tone.duty_percent = dice.pick(&[12.5, 25.0, 35.0, 50.0, 50.0]);
    }
    layer
}

fn draw<const N: usize>(layer: &mut SoundLayer, target: CurveTarget, points: [[f32; 2]; N]) {
    let point = |[seconds, value]: [f32; 2]| [short(seconds), target.field().clamp(short(value))];
    layer.set_curve(target, Curve::through(points.map(point)));
}

/// From the layer's start until it has died away.
fn sweep(layer: &mut SoundLayer, target: CurveTarget, from: f32, to: f32) {
    draw(layer, target, [[0.0, from], [layer.timing.length_seconds + layer.envelope.release_seconds, to]]);
}

/// Even steps up or down through a chord.
fn arpeggio(layer: &mut SoundLayer, step_seconds: f32, intervals: &[f32]) {
    let jump = |(step, &semitones): (u8, &f32)| Jump {
        seconds: short(f32::from(step) * step_seconds),
        semitones,
        once: false,
    };
    layer.jumps = (1..).zip(intervals).map(jump).collect();
}

fn thump(dice: &mut Dice, release_seconds: f32) -> SoundLayer {
    let mut thump = layer(dice.pick(&["sine", "triangle"]), dice.between(0.01, 0.03), release_seconds);
    sweep(&mut thump, Pitch, dice.spread(110.0, 220.0), dice.spread(32.0, 55.0));
    thump
}

fn coin(dice: &mut Dice) -> Sound {
    let intervals = dice.pick(&[&[5.0][..], &[7.0], &[4.0], &[12.0], &[5.0], &[4.0, 3.0], &[7.0, 5.0]]);
    let (step, release) = (dice.between(0.04, 0.085), dice.spread(0.12, 0.4));
    let mut ring = chip_layer(dice, step * intervals.len() as f32 + 0.03, release);
    draw(&mut ring, Pitch, [[0.0, dice.spread(700.0, 1500.0)]]);
    arpeggio(&mut ring, step, intervals);
    ring.punch = Punch { gain_db: dice.between(1.0, 5.0), seconds: ring.timing.length_seconds };
    ring.placement.echo_send = if dice.chance(0.25) { dice.between(0.1, 0.25) } else { 0.0 };
    Sound::of(vec![ring])
}

fn laser(dice: &mut Dice) -> Sound {
    let (length, release) = (dice.between(0.04, 0.14), dice.between(0.06, 0.2));
    let mut beam = if dice.chance(0.2) { layer("sine", length, release) } else { chip_layer(dice, length, release) };
    let (top, fall) = (dice.spread(1100.0, 3600.0), dice.spread(5.0, 14.0));
    let knee = [(length + release) * dice.between(0.25, 0.5), top / fall.powf(0.55)];
    draw(&mut beam, Pitch, [[0.0, top], knee, [length + release, top / fall]]);
    if beam.generators[0].as_str() == "square" && dice.chance(0.5) {
        sweep(&mut beam, Duty, dice.between(12.0, 50.0), dice.between(12.0, 50.0));
    }
    if dice.chance(0.3) {
        let (mix, to_milliseconds) = (dice.between(0.4, 0.8), dice.between(0.5, 2.5));
        beam.flanger = Flanger { mix, from_milliseconds: 0.0, to_milliseconds, seconds: short(length + release) };
    }
    Sound::of(vec![beam])
}

fn explosion(dice: &mut Dice) -> Sound {
    let release = dice.spread(0.4, 1.3);
    let mut blast = layer("noise", dice.between(0.04, 0.14), release);
    sweep(&mut blast, Pitch, dice.spread(120.0, 520.0), dice.spread(25.0, 80.0));
    sweep(&mut blast, Cutoff, dice.spread(3500.0, 10_000.0), dice.spread(250.0, 900.0));
    sweep(&mut blast, Volume, 0.0, dice.between(-16.0, -6.0));
    blast.punch = Punch { gain_db: dice.between(2.0, 5.0), seconds: dice.between(0.05, 0.12) };
    if dice.chance(0.3) {
        blast.crush = Crush { rate_hz: dice.spread(2500.0, 9000.0), ..Crush::default() };
    } else if dice.chance(0.4) {
        blast.flanger = Flanger { mix: dice.between(0.5, 1.0), seconds: release, ..Flanger::default() };
    }
    blast.placement.reverb_send = if dice.chance(0.4) { dice.between(0.1, 0.3) } else { 0.0 };
    let mut body = thump(dice, 0.3 * release);
    body.tone.gain_db = dice.between(-10.0, -6.0);
    Sound::of(vec![blast, body])
}

fn power_up(dice: &mut Dice) -> Sound {
    let (length, release) = (dice.between(0.25, 0.55), dice.between(0.1, 0.25));
    let mut climb = chip_layer(dice, length, release);
    let low = dice.spread(200.0, 480.0);
    if dice.chance(0.65) {
        let intervals = dice.pick(&[&[4.0, 3.0][..], &[4.0, 3.0, 5.0], &[7.0, 5.0], &[5.0, 4.0], &[7.0]]);
        let step = dice.pick(&[0.025, 0.03, 0.035, 0.04]);
        arpeggio(&mut climb, step, intervals);
        climb.timing.repeat_seconds = short(step * (intervals.len() + 1) as f32);
        sweep(&mut climb, Pitch, low, low * dice.spread(2.8, 4.5));
    } else {
        sweep(&mut climb, Pitch, low, low * dice.spread(3.0, 6.0));
        climb.vibrato =
            Vibrato { depth_cents: dice.between(100.0, 300.0), rate_hz: dice.between(12.0, 24.0), delay_seconds: 0.0 };
    }
    climb.placement.echo_send = if dice.chance(0.3) { dice.between(0.1, 0.25) } else { 0.0 };
    Sound::of(vec![climb])
}

fn hit(dice: &mut Dice) -> Sound {
    let mut crack =
        layer(dice.pick(&["noise", "noise", "metallic"]), dice.between(0.01, 0.03), dice.between(0.05, 0.14));
    sweep(&mut crack, Pitch, dice.spread(250.0, 900.0), dice.spread(40.0, 140.0));
    let (length, release) = (dice.between(0.02, 0.05), dice.between(0.06, 0.15));
    let mut blow = chip_layer(dice, length, release);
    sweep(&mut blow, Pitch, dice.spread(250.0, 700.0), dice.spread(45.0, 100.0));
    blow.tone.gain_db = dice.between(-6.0, 0.0);
    Sound { variation: Variation { pitch_cents: 100.0, volume_db: 1.0 }, ..Sound::of(vec![crack, blow]) }
}

fn jump(dice: &mut Dice) -> Sound {
    let (length, release) = (dice.between(0.07, 0.16), dice.between(0.06, 0.16));
    let mut spring = chip_layer(dice, length, release);
    let (low, rise) = (dice.spread(170.0, 440.0), dice.spread(1.9, 3.6));
    let knee = [(length + release) * dice.between(0.3, 0.6), low * rise.powf(dice.between(0.45, 0.7))];
    draw(&mut spring, Pitch, [[0.0, low], knee, [length + release, low * rise]]);
    if dice.chance(0.4) {
        draw(&mut spring, Cutoff, [[0.0, dice.spread(2500.0, 7000.0)]]);
    }
    Sound::of(vec![spring])
}

fn blip(dice: &mut Dice) -> Sound {
    let (length, release) = (dice.between(0.03, 0.07), dice.between(0.01, 0.05));
    let mut beep = if dice.chance(0.2) { layer("sine", length, release) } else { chip_layer(dice, length, release) };
    draw(&mut beep, Pitch, [[0.0, dice.spread(420.0, 1800.0)]]);
    if dice.chance(0.3) {
        arpeggio(&mut beep, length / 2.0, &[dice.pick(&[-5.0, 5.0, 7.0, 12.0])]);
    }
    Sound::of(vec![beep])
}

fn footstep(dice: &mut Dice) -> Sound {
    let scuff = |dice: &mut Dice| {
        let mut scuff = layer("noise", dice.between(0.012, 0.025), dice.between(0.04, 0.08));
        scuff.envelope.attack_seconds = dice.pick(&[0.002, 0.004, 0.008]);
        draw(&mut scuff, Pitch, [[0.0, dice.spread(90.0, 320.0)]]);
        sweep(&mut scuff, Cutoff, dice.spread(900.0, 3200.0), dice.spread(300.0, 800.0));
        scuff
    };
    let (heel, mut toe, mut weight) = (scuff(dice), scuff(dice), thump(dice, 0.07));
    (toe.timing.start_seconds, toe.tone.gain_db) = (dice.between(0.035, 0.07), dice.between(-8.0, -3.0));
    weight.tone.gain_db = dice.between(-7.0, -2.0);
    Sound { variation: Variation { pitch_cents: 250.0, volume_db: 2.0 }, ..Sound::of(vec![heel, toe, weight]) }
}

fn alarm(dice: &mut Dice) -> Sound {
    let (period, low) = (dice.spread(0.25, 0.9), dice.spread(480.0, 1100.0));
    let high = low * dice.spread(1.25, 1.8);
    let mut horn = chip_layer(dice, period, 0.04);
    match dice.pick(&["siren", "whoop", "two tones", "beeps"]) {
        "siren" => draw(&mut horn, Pitch, [[0.0, low], [period / 2.0, high], [period, low]]),
        "whoop" => draw(&mut horn, Pitch, [[0.0, low], [period, high]]),
        "two tones" => draw(&mut horn, Pitch, [[0.0, high], [period / 2.0, high], [period / 2.0, low]]),
        _ => {
            draw(&mut horn, Pitch, [[0.0, high]]);
            (horn.timing.length_seconds, horn.envelope.release_seconds) =
                (short(period * dice.between(0.4, 0.6)), 0.01);
        }
    }
    let mut sound = Sound::of(vec![horn]);
    sound.playback.loop_end_seconds = period;
    sound
}

fn random(dice: &mut Dice) -> Sound {
    let mut layers: Vec<_> = (0..dice.pick(&[1, 1, 2, 2, 3])).map(|_| random_layer(dice)).collect();
    for later in &mut layers[1..] {
        (later.timing.start_seconds, later.tone.gain_db) = (dice.between(0.0, 0.06), dice.between(-9.0, -2.0));
    }
    Sound::of(layers)
}

fn random_layer(dice: &mut Dice) -> SoundLayer {
    let wave = dice.pick(&["square", "square", "saw", "triangle", "sine", "noise", "metallic"]);
    let (length, release) = (dice.spread(0.08, 0.5), dice.spread(0.05, 0.5));
    let mut it = layer(wave, length, release);
    let period = if dice.chance(0.35) { short(length * dice.between(0.2, 0.6)) } else { 0.0 };
    let course = if period > 0.0 { period } else { length + release };
    let pitches = [(); 3].map(|()| dice.spread(90.0, 1800.0));
    draw(&mut it, Pitch, [[0.0, pitches[0]], [course * dice.between(0.2, 0.8), pitches[1]], [course, pitches[2]]]);
    it.timing.repeat_seconds = period;
    if dice.chance(0.3) {
        arpeggio(&mut it, course / 2.0, &[dice.pick(&[-12.0, -5.0, 3.0, 7.0, 12.0])]);
    }
    if wave == "square" {
        sweep(&mut it, Duty, dice.between(15.0, 50.0), dice.between(15.0, 50.0));
    }
    if dice.chance(0.35) {
        it.vibrato =
            Vibrato { depth_cents: dice.spread(30.0, 600.0), rate_hz: dice.spread(5.0, 40.0), delay_seconds: 0.0 };
    }
    if dice.chance(0.4) {
        it.filter =
            Some(Filter { mode: FilterMode::LowPass, resonance: dice.pick(&[0.0, 0.2, 0.4]), ..Filter::default() });
        sweep(&mut it, Cutoff, dice.spread(1800.0, 9000.0), dice.spread(600.0, 9000.0));
    }
    if dice.chance(0.2) {
        it.flanger = Flanger { mix: dice.between(0.4, 0.9), seconds: short(length + release), ..Flanger::default() };
    }
    if dice.chance(0.2) {
        it.crush = Crush { bits: dice.pick(&[3.0, 4.0, 6.0]), rate_hz: dice.spread(3000.0, 12_000.0) };
    }
    it
}
