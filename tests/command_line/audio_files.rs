//! Loops, stems, loudness and Ogg.

use super::*;

const INVADERS: &str = include_str!("../../songs/invaders.keyon");

impl Folder {
    pub fn floats(&self, file: &str) -> Vec<f32> {
        hound::WavReader::open(self.0.path().join(file)).unwrap().samples().map(Result::unwrap).collect()
    }

    /// Standard error.
    pub fn succeed(&self, arguments: &str) -> String {
        let (status, _, report) = self.run(arguments);
        assert_eq!(status, 0, "{report}");
        report
    }
}

fn greatest_difference(a: &[f32], b: &[f32]) -> f32 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).fold(0.0, |most, (a, b)| most.max((a - b).abs()))
}

#[test]
fn the_parts_of_a_loop_join_up_as_continuous_playing() {
    let folder = Folder::with(INVADERS);
    let (whole, Some(points)) = folder.mono("") else { panic!("no loop points") };
    folder.succeed("export in.keyon -o x.wav --mono --bits 32 --loop split");
    let (intro, pass) = (folder.floats("x-intro.wav"), folder.floats("x-loop.wav"));
    assert!([&intro[..], &pass].concat() == whole && pass.len() == points.len());
    assert_eq!(folder.mono("--loop only").0.len(), pass.len());

    let looped = [&intro[..], &pass, &pass, &pass].concat();
    let continuous = folder.mono("--seconds 60").0;
    assert!(greatest_difference(&looped, &continuous[..looped.len()]) < 1e-4);

    let (faded, points) = folder.mono("--passes 2 --fade 1");
    let fade = faded.len() - 48_000;
    assert!(points.is_none() && faded[..fade] == continuous[..fade] && fade.abs_diff(2 * pass.len()) <= 1);
    assert!(faded[faded.len() - 48..].iter().all(|sample| sample.abs() < 1e-3));
}

#[test]
fn stems_add_up_to_the_mix() {
    let folder = Folder::with(include_str!("../../songs/first-light.keyon"));
    folder.succeed("export in.keyon -o mix.wav --bits 32 --seconds 20");
    folder.succeed("export in.keyon -o stem.wav --bits 32 --seconds 20 --stems");
    let names = fs::read_dir(&folder.0).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let stems: Vec<_> = names.filter(|name| name.starts_with("stem-")).map(|name| folder.floats(&name)).collect();
    let sum: Vec<f32> = (0..stems[0].len()).map(|index| stems.iter().map(|stem| stem[index]).sum()).collect();
    let difference = greatest_difference(&sum, &folder.floats("mix.wav"));
    println!("{} stems differ from their mix by {difference}", stems.len());
    assert!(stems.len() == 5 && difference < 1e-5);
}

#[test]
fn loudness_is_brought_to_its_target_and_clipping_is_reported() {
    let folder = Folder::with(FROG);
    let rms = |lufs: i32| {
        let report = folder.succeed(&format!("export in.keyon -o x.wav --bits 32 --lufs {lufs}"));
        assert!(report.contains(&format!("{lufs}.0 LUFS")) && !report.contains("clip"), "{report}");
        folder.floats("x.wav").iter().map(|&sample| f64::from(sample).powi(2)).sum::<f64>().sqrt()
    };
    assert!((rms(-20) / rms(-40) - 10.0).abs() < 0.05);
    assert!(folder.succeed("export in.keyon -o x.wav --lufs -5").contains("clip"));
}

#[test]
fn an_ogg_has_its_loop_in_tags_and_is_repeatable() {
    let folder = Folder::with(FROG);
    let (points, ogg) = (folder.mono("").1.unwrap(), folder.export("in.keyon", "a.ogg", "--mono"));
    for tag in [format!("LOOPSTART={}", points.start), format!("LOOPLENGTH={}", points.len())] {
        assert!(ogg.windows(tag.len()).any(|bytes| bytes == tag.as_bytes()), "{tag}");
    }
    assert!(ogg == folder.export("in.keyon", "b.ogg", "--mono"));
}

#[test]
fn a_vgs_stem_has_nothing_of_the_other_channels() {
    let song = FROG.replace("[songs.main]", "[songs.main]\nmodule = 'vgs'").replace("0 C-3 bass", "4 C-3 bass");
    let song: String = song.lines().filter(|line| !line.starts_with("filter")).flat_map(|line| [line, "\n"]).collect();
    let folder = Folder::with(&song.replace("decay = 0.1, sustain = 0.6, ", ""));
    folder.succeed("export in.keyon -o stem.wav --seconds 0.4 --stems");
    let peaks = ["melody", "bass"].map(|channel| {
        let mut stem = hound::WavReader::open(folder.0.path().join(format!("stem-{channel}.wav"))).unwrap();
        stem.samples::<i16>().map(Result::unwrap).max().unwrap()
    });
    assert!(peaks[0] > 1_000 && peaks[1] == 0, "{peaks:?}");
}
