//! Makes the engine's table, whose layout is in its `spatial/kemar.rs`.

use keyon_engine::authoring::spatial::{BAND_HZ, BANDS, Head, LOWEST_DB, RINGS, STEP_DB};

use crate::measurements::{Measurement, RATE_HZ, direction, toward};
use crate::spectrum::{BIN_HZ, Spectrum, analyser, delay_microseconds};

/// Below it the loudspeaker had too little to measure, and a head makes little difference.
const LOWEST_HZ: f64 = 200.0;

/// Gives a measurement's two spectra without the loudspeaker and the ear canal.
///
/// They are what all directions have in common: the mean power over the sphere, or diffuse field.
pub fn equaliser(measurements: &[Measurement]) -> impl Fn(&Measurement) -> [Spectrum; 2] + use<> {
    let analyse = analyser(RATE_HZ);
    let (mut power, mut area) = (vec![0.0; analyse(&[]).len()], 0.0);
    for measurement in measurements {
        let elevation = f64::from(measurement.direction[1].asin());
        let ring = measurements.iter().filter(|it| (it.direction[1] - measurement.direction[1]).abs() < 1e-3).count();
        let height = |degrees: f64| (elevation + degrees.to_radians()).min(90_f64.to_radians()).sin();
        let share = (height(5.0) - height(-5.0)) / ring as f64;
        power.iter_mut().zip(analyse(&measurement.ears[1])).for_each(|(sum, bin)| *sum += share * bin.norm_sqr());
        area += share;
    }
    move |measurement| {
        let equalised =
            |ear: &Vec<f32>| analyse(ear).iter().zip(&power).map(|(bin, it)| bin * (area / it).sqrt()).collect();
        measurement.ears.each_ref().map(equalised)
    }
}

/// The power around each band's frequency.
fn band_powers(spectrum: &Spectrum) -> [f64; BANDS] {
    std::array::from_fn(|band| {
        let (middle, reach) = (band as f64 * BAND_HZ / BIN_HZ, BAND_HZ / BIN_HZ);
        let bins = (middle - reach).ceil() as usize..=(middle + reach) as usize;
        let weighted = bins.map(|bin| {
            let weight = 1.0 - (bin as f64 - middle).abs() / reach;
            (weight * spectrum[bin.max((LOWEST_HZ / BIN_HZ) as usize)].norm_sqr(), weight)
        });
        let (power, weight) = weighted.fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        power / weight
    })
}

fn encode(delays_microseconds: &[i16], powers: &[[f64; BANDS]]) -> Vec<u8> {
    let level = |power: &f64| ((10.0 * power.log10() - LOWEST_DB) / STEP_DB).round() as u8;
    let directions = delays_microseconds.iter().zip(powers);
    directions.flat_map(|(delay, powers)| delay.to_le_bytes().into_iter().chain(powers.iter().map(level))).collect()
}

pub fn make(measurements: &[Measurement]) -> Result<Vec<u8>, String> {
    let (equalise, analyse) = (equaliser(measurements), analyser(RATE_HZ));
    // The place under the head comes first, and has no measurement.
    let (mut powers, mut measured_delays, mut mirrors) = (vec![[0.0; BANDS]], vec![0], vec![0]);
    for (elevation, count) in RINGS.into_iter().skip(1) {
        let first = powers.len();
        for step in 0..count {
            let azimuth = 360.0 * step as f32 / count as f32;
            let measurement = toward(measurements, direction(azimuth, elevation))
                .ok_or_else(|| format!("it has nothing at azimuth {azimuth}°, elevation {elevation}°"))?;
            powers.push(band_powers(&equalise(measurement)[1]));
            measured_delays.push(delay_microseconds(measurement.ears.each_ref().map(|ear| analyse(ear)).each_ref()));
            mirrors.push(first + (count - step) % count);
        }
    }
    let lowest_ring = &powers[1..=RINGS[1].1];
    powers[0] =
        std::array::from_fn(|band| lowest_ring.iter().map(|it| it[band]).sum::<f64>() / lowest_ring.len() as f64);

    // The minimum-phase filters delay the far ear a little by themselves. Only the rest is stored.
    let head = Head::from_table(&encode(&vec![0; powers.len()], &powers), RATE_HZ);
    let delays = (0..powers.len()).map(|index| {
        let own = delay_microseconds([&analyse(head.filter(mirrors[index])), &analyse(head.filter(index))]);
        f64::from(own - measured_delays[index]) / 2.0
    });
    let mut delays = delays.collect::<Vec<_>>().into_iter();
    let delays = RINGS.into_iter().flat_map(|(_, count)| smoothed(&Vec::from_iter(delays.by_ref().take(count))));
    Ok(encode(&delays.collect::<Vec<_>>(), &powers))
}

/// A correlation's peak jumps between some directions, which a moving source would make audible.
fn smoothed(ring: &[f64]) -> Vec<i16> {
    const DEVIATION_DEGREES: f64 = 9.0;
    let weight = |steps: usize| {
        let degrees = 360.0 * steps.min(ring.len() - steps) as f64 / ring.len() as f64;
        (-0.5 * (degrees / DEVIATION_DEGREES).powi(2)).exp()
    };
    let around =
        |middle: usize| (0..ring.len()).map(|steps| weight(steps) * ring[(middle + steps) % ring.len()]).sum::<f64>();
    let total: f64 = (0..ring.len()).map(weight).sum();
    (0..ring.len()).map(|middle| (around(middle) / total).round() as i16).collect()
}
