use std::path::PathBuf;
use std::thread::sleep;
use std::time::Duration;

use clap::Args;

use super::progress::with_bar;
use keyon_formats::Failure;
use keyon_formats::export::build::Builder;
use keyon_formats::files;
use keyon_formats::import::{Choice, Source};
use keyon_project::BuildFormat;

const WATCH_INTERVAL: Duration = Duration::from_millis(150);

#[derive(Args)]
pub struct Build {
    /// The project
    file: PathBuf,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The formats of the audio, with commas between them [default: the project's, at first wav]
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true)]
    format: Option<Vec<BuildFormat>>,
    /// Build again whenever the project is saved, until Ctrl+C
    #[arg(long)]
    watch: bool,
}

impl Build {
    pub fn run(&self) -> Result<(), Failure> {
        let mut builder = Builder::default();
        if !self.watch {
            return self.build(&mut builder);
        }
        // By content, as editors save by renaming and clocks are coarse. A save that is under way is waited out.
        let (mut built, mut seen) = (None, files::read(&self.file));
        loop {
            let now = files::read(&self.file);
            if now == seen && built.as_ref() != Some(&now) {
                self.build(&mut builder).unwrap_or_else(|failure| eprintln!("{failure}"));
                built = Some(now.clone());
            }
            seen = now;
            sleep(WATCH_INTERVAL);
        }
    }

    fn build(&self, builder: &mut Builder) -> Result<(), Failure> {
        let source = Source::open(&self.file)?;
        let (mut project, bank) = (source.import()?.project, source.compile(Choice::All)?.bank);
        project.build.formats = self.format.clone().unwrap_or(project.build.formats);
        let warnings = with_bar(|progress| builder.build(&project, &bank, &self.file, &self.output, progress))?;
        super::report_remarks(&self.file, &warnings);
        eprintln!("{}: built; songs: {}, sounds: {}", self.output.display(), bank.songs.len(), bank.sounds.len());
        Ok(())
    }
}
