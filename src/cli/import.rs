use std::path::PathBuf;

use clap::Args;

use keyon_formats::Failure;
use keyon_formats::files;
use keyon_formats::format::Imported;
use keyon_formats::import::{Content, Source};
use keyon_project::file::{EXTENSION, ProjectText};

#[derive(Args)]
pub struct Import {
    /// MIDI, MML, a VGS song, an sfxr sound or a recording
    file: PathBuf,
    /// The project to write
    #[arg(short, long, value_name = "OUT.keyon", value_parser = parse_output)]
    output: PathBuf,
}

fn parse_output(text: &str) -> Result<PathBuf, String> {
    Some(PathBuf::from(text))
        .filter(|path| files::extension(path) == EXTENSION)
        .ok_or(format!("it must end in .{EXTENSION}"))
}

impl Import {
    pub fn run(&self) -> Result<(), Failure> {
        if files::are_the_same(&self.file, &self.output) {
            return Err(Failure::in_file(&self.output, "an import cannot replace its own input"));
        }
        let source = Source::open(&self.file)?;
        let Imported { project, remarks } = &source.import()?;
        let earlier = if let Content::Project(text) = &source.content { Some(&**text) } else { None };
        let text = ProjectText::write(project, earlier).map_err(|cause| Failure::in_file(&self.file, cause))?;
        files::write(&self.output, text.text().as_bytes())?;
        super::report_remarks(&self.file, remarks);
        let names: Vec<_> = project.song_and_sound_names().map(ToString::to_string).collect();
        eprintln!("{}: {}", self.output.display(), names.join(", "));
        Ok(())
    }
}
