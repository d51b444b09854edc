//! The `hrtf` crate, with the same KEMAR measurements.

use hrtf::{HrirSphere, HrtfContext, HrtfProcessor, Vec3};
use keyon_tools::measurements::{self, USUAL_PATH};

use super::*;

/// The 512 measured taps, after its resampling.
const TAPS: usize = 558;

/// In its file format, as triangles between eight directions on each of three rings and the poles.
fn sphere() -> HrirSphere {
    let kemar = measurements::read(USUAL_PATH.as_ref()).expect("Debian's libmysofa1 is needed");
    let rings = [-90.0, -20.0, 0.0, 20.0, 90.0];
    let vertices = Vec::from_iter((0..8 * rings.len()).map(|it| direction(45.0 * (it % 8) as f32, rings[it / 8])));
    let squares = (0..vertices.len() as u32 - 8).map(|it| (it, it / 8 * 8 + (it + 1) % 8));
    let indices = Vec::from_iter(squares.flat_map(|(it, next)| [it, next, it + 8, next, next + 8, it + 8]));
    let header = [measurements::RATE_HZ, kemar[0].ears[0].len() as u32, vertices.len() as u32, indices.len() as u32];
    let mut file = b"HRIR".to_vec();
    file.extend(header.iter().chain(&indices).flat_map(|number| number.to_le_bytes()));
    for vertex in vertices {
        let [left, right] = &measurements::toward(&kemar, vertex).unwrap_or(&kemar[0]).ears;
        file.extend(vertex.iter().chain(left).chain(right).flat_map(|number| number.to_le_bytes()));
    }
    HrirSphere::new(&file[..], RATE_HZ).unwrap()
}

fn runner(sphere: HrirSphere, block_frames: usize) -> Runner {
    let mut processor = HrtfProcessor::new(sphere, 1, block_frames);
    let (signal, mut out, mut frame) = (signal(block_frames), vec![(0.0, 0.0); block_frames], 0);
    let mut tails = vec![(Vec::new(), Vec::new()); SOURCES];
    Box::new(move || {
        out.fill((0.0, 0.0));
        for (source, (left, right)) in tails.iter_mut().enumerate() {
            let [from, to] =
                [frame, frame + block_frames].map(|it| position(source, it)).map(|[x, y, z]| Vec3 { x, y, z });
            processor.process_samples(HrtfContext {
                source: &signal,
                output: &mut out,
                new_sample_vector: to,
                prev_sample_vector: from,
                prev_left_samples: left,
                prev_right_samples: right,
                new_distance_gain: 0.5,
                prev_distance_gain: 0.5,
            });
        }
        frame += block_frames;
        (block_frames, out[99].0 != 0.0)
    })
}

/// It is fastest where a block and the taps make a power of two.
pub fn runners() -> impl Iterator<Item = (String, Runner)> {
    let (sphere, blocks) = (sphere(), [1024, 2048, 4096, 8192].map(|points| points + 1 - TAPS));
    assert_eq!(sphere.points()[0].left_hrir().len(), TAPS);
    blocks.into_iter().map(move |frames| (format!("hrtf 0.9, blocks of {frames}"), runner(sphere.clone(), frames)))
}
