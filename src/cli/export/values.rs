//! Parses the values of the flags of `keyon export`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use keyon_formats::export::{LONGEST_SECONDS, LUFS_TARGETS, SpatialPlacement};
use keyon_formats::format::BitDepth;

/// One metre in front of the listener, where an orbit starts.
const AHEAD: [f32; 3] = [0.0, 0.0, 1.0];

/// Which kind of value was wrong. Its text says what would be right.
#[derive(Debug, thiserror::Error)]
pub enum FlagValueError {
    #[error("it must be 16, 24 or 32")]
    Depth,
    #[error("it must be above 0 and at most {LONGEST_SECONDS}, the limit of 2 hours")]
    Seconds,
    #[error("it must be from 0 to {LONGEST_SECONDS}")]
    Fade,
    #[error("it must be from {} to {}", LUFS_TARGETS.start(), LUFS_TARGETS.end())]
    Lufs,
    #[error("it must be three numbers from {} to {}, such as 1,0,2", SpatialPlacement::METRES.start(), SpatialPlacement::METRES.end())]
    Position,
    #[error(
        "it must be from {} to {}, or as much below 0",
        SpatialPlacement::TURNS_PER_SECOND.start(),
        SpatialPlacement::TURNS_PER_SECOND.end()
    )]
    Orbit,
}

pub fn parse_depth(text: &str) -> Result<BitDepth, FlagValueError> {
    match text {
        "16" => Ok(BitDepth::Pcm16),
        "24" => Ok(BitDepth::Pcm24),
        "32" => Ok(BitDepth::Float32),
        _ => Err(FlagValueError::Depth),
    }
}

pub fn parse_seconds(text: &str) -> Result<f64, FlagValueError> {
    match number_within(text, 0.0..=LONGEST_SECONDS) {
        Some(seconds) if seconds > 0.0 => Ok(seconds),
        _ => Err(FlagValueError::Seconds),
    }
}

pub fn parse_fade(text: &str) -> Result<f64, FlagValueError> {
    number_within(text, 0.0..=LONGEST_SECONDS).ok_or(FlagValueError::Fade)
}

pub fn parse_lufs(text: &str) -> Result<f64, FlagValueError> {
    number_within(text, LUFS_TARGETS).ok_or(FlagValueError::Lufs)
}

pub fn parse_position(text: &str) -> Result<SpatialPlacement, FlagValueError> {
    let coordinates: Vec<_> =
        text.split(',').map(|part| number_within(part.trim(), SpatialPlacement::METRES)).collect();
    match coordinates[..] {
        [Some(right), Some(up), Some(ahead)] => Ok(SpatialPlacement::At([right, up, ahead])),
        _ => Err(FlagValueError::Position),
    }
}

pub fn parse_orbit(text: &str) -> Result<SpatialPlacement, FlagValueError> {
    let turns_per_second: f64 = text.parse().map_err(|_| FlagValueError::Orbit)?;
    if turns_per_second == 0.0 {
        Ok(SpatialPlacement::At(AHEAD))
    } else if SpatialPlacement::TURNS_PER_SECOND.contains(&turns_per_second.abs()) {
        Ok(SpatialPlacement::Orbit { turns_per_second })
    } else {
        Err(FlagValueError::Orbit)
    }
}

fn number_within<T: FromStr + PartialOrd>(text: &str, range: RangeInclusive<T>) -> Option<T> {
    text.parse().ok().filter(|number| range.contains(number))
}
