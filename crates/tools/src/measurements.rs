//! Reads the MIT KEMAR set (Bill Gardner and Keith Martin, MIT Media Lab, 1994) from its SOFA file.

use std::error::Error;
use std::path::Path;

use sofar::reader::OpenOptions;

/// Where Debian's `libmysofa1` puts it.
pub const USUAL_PATH: &str = "/usr/share/libmysofa/MIT_KEMAR_normal_pinna.sofa";
pub const RATE_HZ: u32 = 44_100;

pub struct Measurement {
    /// Of length 1, with +x right, +y up and +z ahead.
    pub direction: [f32; 3],
    /// The left ear's impulse response and the right's.
    pub ears: [Vec<f32>; 2],
}

pub fn read(path: &Path) -> Result<Vec<Measurement>, Box<dyn Error>> {
    let file = OpenOptions::new().sample_rate(RATE_HZ as f32).normalized(false).open(path);
    let file = file.map_err(|error| format!("{}: {error}", path.display()))?;
    let (data, taps) = (file.hrtf(), file.filter_len());
    let measurements = data.source_position.values.as_chunks().0.iter().zip(data.data_ir.values.chunks(2 * taps));
    let measurements = measurements.map(|(&[ahead, left, up], ears): (&[f32; 3], _)| Measurement {
        direction: [-left, up, ahead].map(|it| it / ahead.hypot(left).hypot(up)),
        ears: [ears[..taps].to_vec(), ears[taps..].to_vec()],
    });
    Ok(measurements.collect())
}

/// Clockwise from ahead, and up from level.
pub fn direction(azimuth_degrees: f32, elevation_degrees: f32) -> [f32; 3] {
    let ((right, ahead), (up, level)) =
        (azimuth_degrees.to_radians().sin_cos(), elevation_degrees.to_radians().sin_cos());
    [right * level, up, ahead * level]
}

/// The one within a degree of a direction.
pub fn toward(measurements: &[Measurement], direction: [f32; 3]) -> Option<&Measurement> {
    let cosine = |measurement: &Measurement| (0..3).map(|it| measurement.direction[it] * direction[it]).sum::<f32>();
    measurements.iter().find(|measurement| cosine(measurement) > 1_f32.to_radians().cos())
}
