//! A recording in another format. It is only resampled, so at its own rate every sample stays as it is.

use std::io;
use std::path::Path;

use keyon_bank::Sample;
use keyon_engine::authoring::RateConverter;

use super::audio::{Sink, Target, gain_to};
use super::binaural::Binaural;
use super::{AudioOptions, Report, Shape};
use crate::error::Failure;
use crate::files;

/// None if the options need it played as a sound.
pub fn convert(sample: &Sample, options: AudioOptions, path: &Path) -> Option<Result<Report, Failure>> {
    let format = options.format;
    let frame =
        |old: u64| (old * u64::from(format.rate_hz) + u64::from(sample.rate_hz / 2)) / u64::from(sample.rate_hz);
    let tail_frames = options.placement.map_or(0, |_| u64::from(format.rate_hz) * Binaural::TAIL_MILLISECONDS / 1000);
    let (length, loop_frames) = match options.shape {
        _ if options.stems => return None,
        // Its seam has to be found anew.
        Shape::Whole if options.placement.is_some() && sample.loop_frames.is_some() => return None,
        Shape::Whole => (frame(sample.frames.len() as u64) + tail_frames, sample.loop_frames.as_ref()),
        Shape::Seconds(seconds) => ((seconds * f64::from(format.rate_hz)).round() as u64, None),
        _ => return None,
    };
    let render = |sink: Sink| {
        let levels = sample.frames.iter().map(|&frame| f32::from(frame) / 32_768.0);
        let converted = RateConverter::convert(levels, sample.rate_hz, format.rate_hz).chain(std::iter::repeat(0.0));
        let mut frames = converted.take(length as usize).map(|level| [level; 2]).peekable();
        let binaural = options.placement.map(|placement| Binaural::new(placement, format.rate_hz)).transpose();
        let mut binaural = binaural.map_err(io::Error::other)?;
        while frames.peek().is_some() {
            let mut block = Vec::from_iter(frames.by_ref().take(4096));
            binaural.iter_mut().for_each(|binaural| binaural.process(&mut block));
            sink(&mut block)?;
        }
        Ok(())
    };
    let gain = options
        .lufs
        .map_or(Ok(1.0), |lufs| gain_to(lufs, format, render))
        .map_err(|error| Failure::in_file(path, error));
    let loop_frames = loop_frames.map(|it| frame(it.start.into())..frame(it.end.into())).filter(|it| !it.is_empty());
    let write =
        |gain| Target { path: path.to_owned(), format, title: &files::stem(path), loop_frames, gain }.write(render);
    Some(gain.and_then(write).map(|file| Report::Audio(vec![file])))
}
