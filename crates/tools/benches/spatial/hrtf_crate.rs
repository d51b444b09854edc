//! The `hrtf` crate, with the same KEMAR measurements.

use hrtf::{HrirSphere, HrtfContext, HrtfProcessor, Vec3};
use keyon_tools::measurements::{self, USUAL_PATH, direction};
use keyon_tools::race::Runner;

use crate::scene::{PROBE, RATE_HZ, SOURCES, position, signal};

/// The length of the 512 measured taps after the crate has resampled them.
const TAPS: usize = 558;
const RING_ELEVATIONS_DEGREES: [f32; 5] = [-90.0, -20.0, 0.0, 20.0, 90.0];
const RING_POINTS: u32 = 8;

/// Makes a runner for each of the sizes at which the crate is fastest: where a block and the taps make a power of two.
pub fn runners() -> Vec<Runner> {
    let sphere = sphere();
    assert_eq!(sphere.points()[0].left_hrir().len(), TAPS);
    let fft_sizes = [1024, 2048, 4096, 8192];
    fft_sizes.iter().map(|fft_size| runner(sphere.clone(), fft_size + 1 - TAPS)).collect()
}

/// Writes the measurements in the crate's file format, as triangles between the points of rings, and loads them.
fn sphere() -> HrirSphere {
    let kemar = measurements::read(USUAL_PATH.as_ref()).expect("Debian's libmysofa1 is needed");

    let mut vertices = Vec::new();
    for elevation_degrees in RING_ELEVATIONS_DEGREES {
        for point in 0..RING_POINTS {
            vertices.push(direction(360.0 * point as f32 / RING_POINTS as f32, elevation_degrees));
        }
    }

    let mut indices = Vec::new();
    for vertex in 0..vertices.len() as u32 - RING_POINTS {
        let next = vertex / RING_POINTS * RING_POINTS + (vertex + 1) % RING_POINTS;
        indices.extend([vertex, next, vertex + RING_POINTS]);
        indices.extend([next, next + RING_POINTS, vertex + RING_POINTS]);
    }

    let measured_taps = kemar[0].ears[0].len();
    let header = [measurements::RATE_HZ, measured_taps as u32, vertices.len() as u32, indices.len() as u32];
    let mut file = b"HRIR".to_vec();
    for number in header.iter().chain(&indices) {
        file.extend(number.to_le_bytes());
    }
    for vertex in vertices {
        let [left, right] = &measurements::toward(&kemar, vertex).unwrap_or(&kemar[0]).ears;
        for number in vertex.iter().chain(left).chain(right) {
            file.extend(number.to_le_bytes());
        }
    }
    HrirSphere::new(&file[..], RATE_HZ).unwrap()
}

/// What one source's convolution leaves over for its next block.
#[derive(Clone, Default)]
struct Overlap {
    left: Vec<f32>,
    right: Vec<f32>,
}

fn runner(sphere: HrirSphere, block_frames: usize) -> Runner {
    let vector = |[x, y, z]: [f32; 3]| Vec3 { x, y, z };
    let mut processor = HrtfProcessor::new(sphere, 1, block_frames);
    let signal = signal(block_frames);
    let mut overlaps = vec![Overlap::default(); SOURCES];
    let mut output = vec![(0.0, 0.0); block_frames];
    let mut frame = 0;

    Runner::new(format!("hrtf 0.9, blocks of {block_frames}"), block_frames, move || {
        output.fill((0.0, 0.0));
        for (source, overlap) in overlaps.iter_mut().enumerate() {
            processor.process_samples(HrtfContext {
                source: &signal,
                output: &mut output,
                new_sample_vector: vector(position(source, frame + block_frames)),
                prev_sample_vector: vector(position(source, frame)),
                prev_left_samples: &mut overlap.left,
                prev_right_samples: &mut overlap.right,
                new_distance_gain: 0.5,
                prev_distance_gain: 0.5,
            });
        }
        frame += block_frames;
        let (left, _) = output[PROBE];
        left != 0.0
    })
}
