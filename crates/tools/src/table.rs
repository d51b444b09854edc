//! Makes the engine's table, whose layout is in its `spatial/kemar.rs`.

use std::array;

use keyon_engine::authoring::spatial::{BAND_HZ, BANDS, Hrtf, LOWEST_DB, RINGS, STEP_DB};

use crate::measurements::{Measurement, RATE_HZ, direction, toward};
use crate::spectrum::{BIN_HZ, FrequencyResponse, analyser, delay_microseconds};

/// Below this frequency the loudspeaker had too little to measure, and a head makes little difference.
const LOWEST_HZ: f64 = 200.0;
/// The rings of measurements lie twice this far apart.
const HALF_RING_DEGREES: f64 = 5.0;
const RIGHT_EAR: usize = 1;

/// The measurements lack a direction that the table has.
#[derive(Debug, thiserror::Error)]
#[error("it has nothing at azimuth {azimuth_degrees}°, elevation {elevation_degrees}°")]
pub struct MissingDirection {
    azimuth_degrees: f32,
    elevation_degrees: f32,
}

/// What is known of one of the table's directions. The head is symmetrical, so only the right ear is kept.
struct TableDirection {
    band_powers: [f64; BANDS],
    measured_delay_microseconds: i32,
    /// The index of the direction on the other side, whose right ear serves as this one's left.
    mirror: usize,
}

/// Makes the bytes of the table.
pub fn make(measurements: &[Measurement]) -> Result<Vec<u8>, MissingDirection> {
    let directions = measure_directions(measurements)?;
    let delays = remaining_delays_microseconds(&directions);

    let mut smoothed_delays = Vec::new();
    for ring in RINGS {
        let first = smoothed_delays.len();
        smoothed_delays.extend(smoothed(&delays[first..first + ring.directions]));
    }
    Ok(encode(&directions, &smoothed_delays))
}

/// Returns a function that gives a measurement's two responses without the loudspeaker and the ear canal.
///
/// Those are what all directions have in common: the mean power over the sphere, or diffuse field.
pub fn equaliser(measurements: &[Measurement]) -> impl Fn(&Measurement) -> [FrequencyResponse; 2] + use<> {
    let analyse = analyser(RATE_HZ);
    let bins = analyse(&[]).len();

    let mut total_powers = vec![0.0; bins];
    let mut total_area = 0.0;
    for measurement in measurements {
        let area = area_around(measurement, measurements);
        for (total, bin) in total_powers.iter_mut().zip(analyse(&measurement.ears[RIGHT_EAR])) {
            *total += area * bin.norm_sqr();
        }
        total_area += area;
    }

    let gains: Vec<f64> = total_powers.iter().map(|total_power| (total_area / total_power).sqrt()).collect();
    let equalise = move |ear: &Vec<f32>| analyse(ear).iter().zip(&gains).map(|(bin, gain)| bin * gain).collect();
    move |measurement| measurement.ears.each_ref().map(&equalise)
}

/// Returns the area of the sphere that a measurement stands for: an equal share of the band around its ring.
fn area_around(measurement: &Measurement, all: &[Measurement]) -> f64 {
    let height = measurement.direction[1];
    let ring_count = all.iter().filter(|other| (other.direction[1] - height).abs() < 1e-3).count();

    let elevation = f64::from(height.asin());
    let height_at = |degrees: f64| (elevation + degrees.to_radians()).min(90_f64.to_radians()).sin();
    (height_at(HALF_RING_DEGREES) - height_at(-HALF_RING_DEGREES)) / ring_count as f64
}

fn measure_directions(measurements: &[Measurement]) -> Result<Vec<TableDirection>, MissingDirection> {
    let equalise = equaliser(measurements);
    let analyse = analyser(RATE_HZ);

    // The place under the head comes first. It has no measurement, and gets the mean of the lowest ring.
    let mut directions = vec![TableDirection { band_powers: [0.0; BANDS], measured_delay_microseconds: 0, mirror: 0 }];
    for ring in RINGS.into_iter().skip(1) {
        let count = ring.directions;
        let first = directions.len();
        for step in 0..count {
            let azimuth_degrees = 360.0 * step as f32 / count as f32;
            let measurement = toward(measurements, direction(azimuth_degrees, ring.elevation_degrees))
                .ok_or(MissingDirection { azimuth_degrees, elevation_degrees: ring.elevation_degrees })?;
            let [left, right] = &measurement.ears;
            directions.push(TableDirection {
                band_powers: band_powers(&equalise(measurement)[RIGHT_EAR]),
                measured_delay_microseconds: delay_microseconds(&analyse(left), &analyse(right)),
                mirror: first + (count - step) % count,
            });
        }
    }

    let lowest_ring_count = RINGS[1].directions;
    directions[0].band_powers = mean_band_powers(&directions[1..=lowest_ring_count]);
    Ok(directions)
}

/// Returns the mean power around each band's frequency, under a triangular window.
fn band_powers(response: &FrequencyResponse) -> [f64; BANDS] {
    let lowest_bin = (LOWEST_HZ / BIN_HZ) as usize;
    let reach = BAND_HZ / BIN_HZ;
    array::from_fn(|band| {
        let middle = band as f64 * BAND_HZ / BIN_HZ;
        let mut total_power = 0.0;
        let mut total_weight = 0.0;
        for bin in (middle - reach).ceil() as usize..=(middle + reach) as usize {
            let weight = 1.0 - (bin as f64 - middle).abs() / reach;
            total_power += weight * response[bin.max(lowest_bin)].norm_sqr();
            total_weight += weight;
        }
        total_power / total_weight
    })
}

fn mean_band_powers(directions: &[TableDirection]) -> [f64; BANDS] {
    array::from_fn(|band| {
        let total: f64 = directions.iter().map(|direction| direction.band_powers[band]).sum();
        total / directions.len() as f64
    })
}

/// Returns each ear's half of the delay that has to be stored, as the minimum-phase filters already delay the far ear
/// a little by themselves.
fn remaining_delays_microseconds(directions: &[TableDirection]) -> Vec<f64> {
    let analyse = analyser(RATE_HZ);
    let undelayed = Hrtf::from_table(&encode(directions, &vec![0; directions.len()]), RATE_HZ);

    let mut delays = Vec::new();
    for (index, direction) in directions.iter().enumerate() {
        let left = analyse(undelayed.filter(direction.mirror));
        let right = analyse(undelayed.filter(index));
        delays.push(f64::from(delay_microseconds(&left, &right) - direction.measured_delay_microseconds) / 2.0);
    }
    delays
}

/// Blurs a ring's delays. A correlation's peak jumps between some directions, which a moving source would make audible.
fn smoothed(ring: &[f64]) -> Vec<i16> {
    const DEVIATION_DEGREES: f64 = 9.0;

    let count = ring.len();
    let weight = |steps: usize| {
        let degrees = 360.0 * steps.min(count - steps) as f64 / count as f64;
        (-0.5 * (degrees / DEVIATION_DEGREES).powi(2)).exp()
    };
    let total_weight: f64 = (0..count).map(weight).sum();

    let mut delays = Vec::new();
    for middle in 0..count {
        let total: f64 = (0..count).map(|steps| weight(steps) * ring[(middle + steps) % count]).sum();
        delays.push((total / total_weight).round() as i16);
    }
    delays
}

fn encode(directions: &[TableDirection], delays_microseconds: &[i16]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (direction, delay) in directions.iter().zip(delays_microseconds) {
        bytes.extend(delay.to_le_bytes());
        for power in direction.band_powers {
            let db = 10.0 * power.log10();
            bytes.push(((db - LOWEST_DB) / STEP_DB).round() as u8);
        }
    }
    bytes
}
