//! The plots draw what the engine really plays.

use std::f64::consts::SQRT_2;
use std::sync::Arc;

use keyon_bank::{Tone, units};
use keyon_project::{Key, Project};
use keyon_session::audio::scope::Scope;
use keyon_tools::testing::{FULL_VOICE_PEAK, RATE, SINE, Signal, assert_near, db, play, project, render_project, tune};

use crate::ui::panels::instrument::filter;
use crate::ui::panels::scopes::{ScopesView, spectrum};

/// The pitch of the note A-5, which the filters are measured with.
const PROBE_HZ: f32 = 880.0;
/// The probe is quiet, so that a resonance does not clip.
const PROBE_GAIN_DB: f32 = -20.0;

/// The point of a plot, as `[x, y]`, that has the greatest `y`.
fn highest(points: &[[f32; 2]]) -> [f32; 2] {
    *points.iter().max_by(|[_, one], [_, other]| one.total_cmp(other)).unwrap()
}

/// Measures the gain of the first instrument's filter, by playing a sine of this frequency through it.
fn rendered_gain_db(project: &mut Project, hz: f32) -> f64 {
    let transpose_semitones = 12.0 * (hz / PROBE_HZ).log2();
    let instrument = Arc::make_mut(&mut project.instruments[0]);
    instrument.voice.tone = Tone { transpose_semitones, gain_db: PROBE_GAIN_DB, ..Tone::default() };

    let settled = Signal::of(&render_project(project, RATE, 0.7)).part(0.2, 0.7);
    let peak = settled.rms() * SQRT_2;
    db(peak / f64::from(FULL_VOICE_PEAK)) - f64::from(PROBE_GAIN_DB)
}

#[test]
fn the_drawn_spectrum_has_a_sines_frequency_and_level() {
    for midi in 24..=119 {
        let key = Key::from_midi(midi).unwrap();
        let signal = play(&tune(SINE, "", "", &format!("0 {key} i")), 0.3);
        let scope = Scope { master: signal.samples().to_vec(), ..Scope::default() };

        let points = spectrum::points(&ScopesView::default().analyze(&scope, RATE), 360.0);

        let [log_hz, level_db] = highest(&points);
        let drawn_hz = 10f64.powf(log_hz.into());
        assert_near(drawn_hz / units::key_hz(midi.into()), 1.0, 0.01);
        assert_near(level_db, db(FULL_VOICE_PEAK.into()), 0.5);
    }
}

#[test]
fn the_drawn_filter_curve_is_what_is_rendered() {
    for mode in ["low-pass", "high-pass", "band-pass"] {
        for shape in [
            "cutoff = 300, poles = 1",
            "cutoff = 1000",
            "cutoff = 700, resonance = 0.5, poles = 4",
            "cutoff = 6000, resonance = 0.8",
        ] {
            let instrument = format!("{SINE}\nfilter = {{ mode = '{mode}', {shape} }}");
            let mut project = project(&tune(&instrument, "", "", "0 A-5 i"));
            let curve = filter::curve(project.instruments[0].voice.filter, RATE);

            let mut points: Vec<_> = curve.iter().copied().step_by(10).collect();
            points.push(highest(&curve));
            // Lower or quieter sines cannot be measured in so short a time.
            points.retain(|&[log_hz, drawn_db]| log_hz > 1.5 && drawn_db > -40.0);

            for [log_hz, drawn_db] in points {
                assert_near(drawn_db, rendered_gain_db(&mut project, 10f32.powf(log_hz)), 1.0);
            }
        }
    }
}
