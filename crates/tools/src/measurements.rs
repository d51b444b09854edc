//! Reads the MIT KEMAR set (Bill Gardner and Keith Martin, MIT Media Lab, 1994) from its SOFA file.

use std::path::{Path, PathBuf};

use sofar::reader::OpenOptions;

/// Where Debian's `libmysofa1` puts the file.
pub const USUAL_PATH: &str = "/usr/share/libmysofa/MIT_KEMAR_normal_pinna.sofa";
/// The sample rate of the measurements.
pub const RATE_HZ: u32 = 44_100;

/// What the dummy head hears of an impulse from one direction.
pub struct Measurement {
    /// A vector of length 1, with +x right, +y up and +z ahead.
    pub direction: [f32; 3],
    /// The left ear's impulse response and the right's.
    pub ears: [Vec<f32>; 2],
}

/// A SOFA file could not be read.
#[derive(Debug, thiserror::Error)]
#[error("{}: {source}", path.display())]
pub struct SofaError {
    path: PathBuf,
    source: sofar::reader::Error,
}

/// Reads every measurement of a SOFA file.
pub fn read(path: &Path) -> Result<Vec<Measurement>, SofaError> {
    let opened = OpenOptions::new().sample_rate(RATE_HZ as f32).normalized(false).open(path);
    let file = opened.map_err(|source| SofaError { path: path.to_owned(), source })?;
    let taps = file.filter_len();
    let positions = file.hrtf().source_position.values.as_chunks::<3>().0;
    let responses = file.hrtf().data_ir.values.chunks(2 * taps);

    let mut measurements = Vec::new();
    for (&[ahead, left, up], both_ears) in positions.iter().zip(responses) {
        let metres = ahead.hypot(left).hypot(up);
        let (left_ear, right_ear) = both_ears.split_at(taps);
        measurements.push(Measurement {
            direction: [-left / metres, up / metres, ahead / metres],
            ears: [left_ear.to_vec(), right_ear.to_vec()],
        });
    }
    Ok(measurements)
}

/// Returns the vector for an azimuth clockwise from ahead and an elevation up from level.
pub fn direction(azimuth_degrees: f32, elevation_degrees: f32) -> [f32; 3] {
    let (right, ahead) = azimuth_degrees.to_radians().sin_cos();
    let (up, level) = elevation_degrees.to_radians().sin_cos();
    [right * level, up, ahead * level]
}

/// Finds the measurement within a degree of a direction.
pub fn toward(measurements: &[Measurement], direction: [f32; 3]) -> Option<&Measurement> {
    let least_cosine = 1_f32.to_radians().cos();
    measurements.iter().find(|measurement| dot_product(measurement.direction, direction) > least_cosine)
}

fn dot_product(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
