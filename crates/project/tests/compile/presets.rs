//! The library's presets for the chips are as loud as their kin, and its FM does not alias.

use keyon_project::presets::PRESETS;
use keyon_project::{Name, Project, plays_fm};
use keyon_tools::testing::{RATE, SINE, Signal, project, render_project, tune};

fn playing(name: &Name, note: &str) -> Project {
    let mut project = project(&tune(SINE, "", "", &format!("0 {note} i, 8 off")));
    project.waves = PRESETS.waves.clone();
    project.instruments[0] = PRESETS.instruments[name].clone();
    project
}

/// The level of the loudest fifth of a second, in dB.
fn loudest_db(name: &Name, note: &str) -> f64 {
    let heard = Signal::of(&render_project(&playing(name, note), RATE, 1.0));
    let levels = (0..40).map(|hop| heard.part(0.02 * f64::from(hop), 0.02 * f64::from(hop) + 0.2).rms());
    20.0 * levels.fold(0.0, f64::max).log10()
}

#[test]
fn the_presets_of_one_role_are_about_as_loud_as_each_other() {
    for (role, note) in [("lead", "C-4"), ("bass", "C-2"), ("keys", "C-4"), ("pad", "C-4")] {
        let names = PRESETS.instruments.keys().filter(|name| name.as_str().split('-').any(|word| word == role));
        let levels: Vec<_> = names.map(|name| (name, loudest_db(name, note))).collect();
        let mean_db = levels.iter().map(|(_, level_db)| level_db).sum::<f64>() / levels.len() as f64;
        for (name, level_db) in levels {
            assert!((level_db - mean_db).abs() < 3.5, "{name} is at {level_db:.1} dB, and its kin at {mean_db:.1}");
        }
    }
}

/// Bells and drums have no harmonics to tell an alias from, so this measures what would fold back from over 24 kHz.
#[test]
fn no_fm_preset_aliases_at_c_6() {
    const HIGH_RATE: u32 = 4 * RATE;
    let mut worst_db = f64::MIN;
    for (name, _) in PRESETS.instruments.iter().filter(|(_, preset)| plays_fm(&preset.voice)) {
        // Silence comes first, so that the spectrum's window has the note's bright start in its middle.
        let mut frames = vec![[0.0; 2]; HIGH_RATE as usize / 4];
        frames.extend(render_project(&playing(name, "C-6"), HIGH_RATE, 0.25));

        let bins = Signal::of(&frames).bins();
        let power_from = |first: usize| bins[first..].iter().map(|bin| bin.power).sum::<f64>();
        let aliasing_db = 10.0 * (power_from(bins.len() / 4) / power_from(0)).log10();
        assert!(aliasing_db < -60.0, "{name}: {aliasing_db:.1} dB");
        worst_db = worst_db.max(aliasing_db);
    }
    println!("FM presets at C-6: aliasing {worst_db:.1} dB");
}
