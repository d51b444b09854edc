//! A song of 1.5 minutes against one of 15.

use super::songs::Song;
use super::*;

pub fn compare() {
    let folder = tempfile::tempdir().unwrap();
    let [short, long] = [12, 120].map(|positions| {
        let text = Song { channels: 16, positions, waves: 3, ..Song::default() }.text();
        (BenchProject::load(&text), text)
    });
    let export = |project: &BenchProject| project.export_wav(&folder.path().join("song.wav"));
    let ratio = |name: &str, times: usize, work: &dyn Fn(&(BenchProject, String)) -> f64| {
        let (short, long) = (0..times).map(|_| (work(&short), work(&long))).unzip();
        let [short, long] = [short, long].map(|times| quantile(times, 0.5));
        println!("10 times as long, {name}: {short:.1} and {long:.1} ms, {:.1} times", long / short);
    };
    ratio("load", 9, &|(_, text)| milliseconds(|| BenchProject::load(text)));
    ratio("compile", 21, &|(project, _)| milliseconds(|| project.compile()));
    ratio("save", 9, &|(project, _)| milliseconds(|| project.save()));
    ratio("export", 3, &|(project, _)| milliseconds(|| export(project)));
    for (name, (project, _)) in [("short", &short), ("long", &long)] {
        let [whole, compiling] = [heap::peak_mib(|| export(project)), heap::peak_mib(|| project.compile())];
        println!("Memory for the {name} export: {whole:.1} MiB; compiling alone takes {compiling:.1}");
    }
}
