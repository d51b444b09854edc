//! The flags with which `play` and `export` do what a game would: enter a section, and set a layer.

use clap::Args;
use keyon_engine::Boundary;
use keyon_engine::authoring::controls::VOLUME;
use keyon_formats::export::{Direction, LONGEST_SECONDS, LayerLevel, SectionChange};

#[derive(Args)]
pub struct DirectionArguments {
    /// Start in this section
    #[arg(long, value_name = "NAME", conflicts_with = "sound")]
    pub section: Option<String>,
    /// Ask for a section after this many seconds, as in danger@3.5. It begins at the next bar, or with :beat or
    /// :section-end there. May be given several times
    #[arg(long, value_name = "NAME@S", value_parser = parse_change, conflicts_with = "sound")]
    pub enter: Vec<SectionChange>,
    /// Give a layer a volume from 0 to 4, as in drums=0. May be given several times
    #[arg(long, value_name = "NAME=VOLUME", value_parser = parse_layer, conflicts_with = "sound")]
    pub layer: Vec<LayerLevel>,
}

impl DirectionArguments {
    pub fn direction(&self) -> Direction {
        Direction { start_section: self.section.clone(), layers: self.layer.clone(), changes: self.enter.clone() }
    }
}

#[derive(Debug, thiserror::Error)]
enum DirectionError {
    #[error("it must be a section and a time in seconds, such as danger@3.5, danger@3.5:beat or danger@0:section-end")]
    Change,
    #[error("it must be a layer and a volume from {} to {}, such as drums=0.5", VOLUME.min, VOLUME.max)]
    Layer,
}

fn parse_change(text: &str) -> Result<SectionChange, DirectionError> {
    let (name, when) = text.split_once('@').ok_or(DirectionError::Change)?;
    let (seconds, boundary) = when.split_once(':').unwrap_or((when, "bar"));
    let seconds = seconds.trim().parse().ok().filter(|seconds| (0.0..=LONGEST_SECONDS).contains(seconds));
    let at = match boundary.trim().to_lowercase().replace('_', "-").as_str() {
        "beat" => Boundary::Beat,
        "bar" => Boundary::Bar,
        "section-end" => Boundary::SectionEnd,
        _ => return Err(DirectionError::Change),
    };
    Ok(SectionChange { name: name.trim().to_owned(), seconds: seconds.ok_or(DirectionError::Change)?, at })
}

fn parse_layer(text: &str) -> Result<LayerLevel, DirectionError> {
    let (name, volume) = text.split_once('=').ok_or(DirectionError::Layer)?;
    let volume = volume.trim().parse().ok().filter(|&volume| VOLUME.check(volume).is_ok());
    Ok(LayerLevel { name: name.trim().to_owned(), volume: volume.ok_or(DirectionError::Layer)? })
}
