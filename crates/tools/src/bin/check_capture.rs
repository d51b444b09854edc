//! Checks what a game engine has put out against an export, as `tests/engines/README.md` says.
//!
//!     check_capture CAPTURE EXPORT TOLERANCE
//!
//! The capture is raw stereo floats. The export is a 32-bit WAV.

use std::error::Error;
use std::{env, fs};

type Frame = [f32; 2];

/// What is louder than this marks the start of the song, and the end of the hum.
const AUDIBLE: f32 = 0.005;
const HUM_FRAMES: usize = 12_000;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, capture, export, tolerance] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: check_capture CAPTURE EXPORT TOLERANCE".into());
    };
    let captured: Vec<f32> = fs::read(capture)?.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
    let exported: Vec<f32> = hound::WavReader::open(export)?.into_samples().collect::<Result<_, _>>()?;
    let (captured, _) = captured.as_chunks::<2>();
    let (exported, _) = exported.as_chunks::<2>();

    let start = first_audible(captured)?.checked_sub(first_audible(exported)?).ok_or("the capture starts late")?;
    let song = captured.get(start..start + exported.len()).ok_or("the capture is too short")?;
    let differences = song.as_flattened().iter().zip(exported.as_flattened()).map(|(a, b)| (a - b).abs());
    let (index, worst) = differences.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).ok_or("the export is empty")?;
    if worst.is_nan() || worst > tolerance.parse()? {
        return Err(format!("frame {} differs by {worst}", index / 2).into());
    }

    let end = captured.iter().rposition(is_audible).unwrap_or(0);
    let [left, right] =
        [0, 1].map(|side| captured[end - HUM_FRAMES..end].iter().map(|frame| frame[side].powi(2)).sum::<f32>());
    if right < 4.0 * left {
        return Err(format!("the hum is not at the right: its power is {left} and {right}").into());
    }
    println!("{} frames differ by at most {worst:e}", exported.len());
    Ok(())
}

fn is_audible(frame: &Frame) -> bool {
    frame.iter().any(|sample| sample.abs() > AUDIBLE)
}

fn first_audible(frames: &[Frame]) -> Result<usize, &'static str> {
    frames.iter().position(is_audible).ok_or("there is only silence")
}
