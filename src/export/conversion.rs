//! A recording in another format. It is only resampled, so at its own rate every sample stays as it is.

use std::path::Path;

use keyon_engine::authoring::{RateConverter, Sample};

use super::{AudioOptions, Report};
use crate::failure::Failure;
use crate::files;
use crate::formats::wav::WavWriter;

pub fn convert(
    sample: &Sample,
    AudioOptions { format, seconds }: AudioOptions,
    path: &Path,
) -> Result<Report, Failure> {
    let levels = sample.frames.iter().map(|&frame| f32::from(frame) / 32_768.0);
    let mut converted: Vec<_> = RateConverter::convert(levels, sample.rate_hz, format.rate_hz).collect();
    let length = seconds.map_or(converted.len(), |seconds| (seconds * f64::from(format.rate_hz)).round() as usize);
    converted.truncate(length);
    let is_clipped = converted.iter().any(|level| level.abs() > 1.0);
    let frame = |old: u32| {
        (u64::from(old) * u64::from(format.rate_hz) + u64::from(sample.rate_hz / 2)) / u64::from(sample.rate_hz)
    };
    let loop_frames = sample
        .loop_frames
        .as_ref()
        .map(|it| frame(it.start)..frame(it.end))
        .filter(|it| seconds.is_none() && !it.is_empty());
    files::write_with(path, |file| {
        let mut wav = WavWriter::new(file, format)?;
        let mut padded = converted.into_iter().chain(std::iter::repeat(0.0)).take(length);
        padded.try_for_each(|level| wav.write(&[[level.clamp(-1.0, 1.0); 2]]))?;
        wav.finish(loop_frames)
    })?;
    Ok(Report::Audio { seconds: length as f64 / f64::from(format.rate_hz), loop_seconds: None, is_clipped })
}
