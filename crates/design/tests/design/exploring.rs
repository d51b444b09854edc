//! Morphs, and the sliders over a whole sound.

use keyon_design::{Previewer, Sliders, SoundKind, morphed};
use keyon_project::{Project, Sound};
use keyon_tools::testing::{Signal, assert_near};

use crate::{brightness, play, sound};

#[test]
fn a_morph_is_each_sound_at_its_corner_and_between_them_on_the_way() {
    let low = sound(&["wave = 'sine'; length = 0.1; pitch = 200"]);
    let high = sound(&["wave = 'sine'; length = 0.4; pitch = 800"]);
    assert_eq!(morphed(&[(1.0, &low), (0.0, &high)]), Some(low.clone()));

    let halfway = play(&morphed(&[(0.5, &low), (0.5, &high)]).unwrap());
    assert_near(halfway.at(0.1).hz(), 400.0, 1.0);
    assert_near(halfway.end(), 0.21, 0.01);
    assert_near(halfway.at(0.1).level_db(), play(&low).at(0.05).level_db(), 0.2);
}

#[test]
fn a_morph_between_waves_grows_brighter_step_by_step() {
    let sine = sound(&["wave = 'sine'; pitch = 300"]);
    let saw = sound(&["wave = 'saw'; pitch = 300"]);
    let at = |share: f32| brightness(&play(&morphed(&[(1.0 - share, &sine), (share, &saw)]).unwrap()));
    let steps = [0.0, 0.25, 0.5, 0.75, 1.0].map(at);
    assert!(steps.is_sorted_by(|a, b| a < b), "{steps:?}");
}

#[test]
fn each_slider_does_what_its_word_says_in_both_directions() {
    let punchiness = |signal: &Signal| signal.part(0.0, 0.03).rms() / signal.part(0.15, 0.18).rms();
    for wave in ["'saw'", "'square'; filter.cutoff = 3000", "'fm'; operators = [{ level = -20 }, {}]"] {
        let original = sound(&[&format!("wave = {wave}; length = 0.2; pitch = 440; envelope.attack = 0.005")]);
        let around = |set: fn(f32) -> Sliders| [-0.5, 0.0, 0.5].map(|amount| play(&set(amount).applied_to(&original)));
        let rises = |signals: [Signal; 3], measure: &dyn Fn(&Signal) -> f64| {
            signals.each_ref().map(measure).is_sorted_by(|a, b| 1.05 * a < *b)
        };

        assert_eq!(Sliders::default().applied_to(&original), original);
        assert!(
            rises(around(|higher| Sliders { higher, ..Sliders::default() }), &|signal| signal.at(0.1).hz()),
            "{wave}"
        );
        assert!(rises(around(|longer| Sliders { longer, ..Sliders::default() }), &Signal::end), "{wave}");
        assert!(rises(around(|brighter| Sliders { brighter, ..Sliders::default() }), &brightness), "{wave}");
        assert!(rises(around(|punchier| Sliders { punchier, ..Sliders::default() }), &punchiness), "{wave}");
    }
}

#[test]
fn a_rougher_sound_wavers_and_a_smoother_one_stops_wavering() {
    let wavering = |sound: &Sound| {
        let signal = play(sound);
        let levels: Vec<f64> = (2..18).map(|step| signal.at(0.01 * f64::from(step)).level_db()).collect();
        levels.iter().copied().fold(f64::MIN, f64::max) - levels.iter().copied().fold(f64::MAX, f64::min)
    };
    let plain = sound(&["wave = 'sine'; length = 0.2; pitch = 2000"]);
    let rough = Sliders { rougher: 0.8, ..Sliders::default() }.applied_to(&plain);
    let smoothed = Sliders { rougher: -1.0, ..Sliders::default() }.applied_to(&rough);
    assert!(wavering(&rough) > 2.0 && wavering(&plain) < 0.2 && wavering(&smoothed) < 0.2);
}

#[test]
fn any_morph_with_any_sliders_is_a_valid_sound_that_is_heard() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut previewer = Previewer::default();
    let generated = SoundKind::ALL.map(|kind| kind.sound(5, &Project::default(), &mut previewer));
    let pack = keyon_tools::testing::project(include_str!("../../../../songs/arcade-pack.keyon"));
    let sounds: Vec<&Sound> = pack.sounds.values().map(|sound| &**sound).chain(&generated).collect();

    for round in 0..300 {
        let weights = [(); 4].map(|()| random.f32().powi(3));
        let weighted =
            weights.map(|weight| (weight / weights.iter().sum::<f32>(), sounds[random.usize(..sounds.len())]));
        let mut sliders = Sliders::default();
        for (_, value) in sliders.with_labels() {
            *value = [0.0, 0.0, -1.0, 1.0, 2.0 * random.f32() - 1.0][random.usize(..5)];
        }

        let mut project = pack.clone();
        project.sounds[0] = sliders.applied_to(&morphed(&weighted).unwrap()).into();
        assert_eq!(project.validate(), Ok(()), "round {round}");
        assert!(previewer.render(&project.sounds[0], &project, 1.0).peak > 1e-4, "round {round}");
    }
}
