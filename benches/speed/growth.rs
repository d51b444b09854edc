//! A song of 1.5 minutes against one of 15.

use keyon::BenchProject;
use keyon_tools::race::median;

use crate::heap;
use crate::songs::SeededSong;
use crate::timing::milliseconds;

/// A project, both as text and loaded.
struct TimedProject {
    text: String,
    project: BenchProject,
}

impl TimedProject {
    fn with_positions(positions: usize) -> Self {
        let text = SeededSong { channels: 16, positions, waves: 3, ..SeededSong::default() }.text();
        let project = BenchProject::load(&text);
        Self { text, project }
    }
}

struct ShortAndLong {
    short: TimedProject,
    long: TimedProject,
}

impl ShortAndLong {
    /// Times the work on both songs by turns, so that a busy machine slows both alike.
    fn report_times<T>(&self, name: &str, runs: usize, work: impl Fn(&TimedProject) -> T) {
        let mut short_times = Vec::new();
        let mut long_times = Vec::new();
        for _ in 0..runs {
            short_times.push(milliseconds(|| work(&self.short)));
            long_times.push(milliseconds(|| work(&self.long)));
        }

        let short = median(&short_times);
        let long = median(&long_times);
        println!("10 times as long, {name}: {short:.1} and {long:.1} ms, {:.1} times", long / short);
    }
}

/// Measures how time and memory grow with a song's length.
pub fn compare() {
    let folder = tempfile::tempdir().unwrap();
    let export = |timed: &TimedProject| timed.project.export_wav(&folder.path().join("song.wav"));
    let songs = ShortAndLong { short: TimedProject::with_positions(12), long: TimedProject::with_positions(120) };

    songs.report_times("load", 9, |timed| BenchProject::load(&timed.text));
    songs.report_times("compile", 21, |timed| timed.project.compile());
    songs.report_times("save", 9, |timed| timed.project.save());
    songs.report_times("export", 3, export);

    for (name, timed) in [("short", &songs.short), ("long", &songs.long)] {
        let whole = heap::peak_mib(|| export(timed));
        let compiling = heap::peak_mib(|| timed.project.compile());
        println!("Memory for the {name} export: {whole:.1} MiB; compiling alone takes {compiling:.1}");
    }
}
