//! The processor's vector instructions. Code is written for eight lanes whatever they hold, so all give the same bits.
//!
//! A function gets the wider instructions only by being inlined. WebAssembly has one set, and is better off small.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x4, f32x8};

/// Frames that are worked on at once.
pub const LANES: usize = 8;

#[cfg(test)]
thread_local! {
    pub static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

pub fn best() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED.get() {
        return level;
    }
    Level::new()
}

/// The four columns of eight rows.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables, reason = "only AVX2 is told apart"))]
pub fn columns<S: Simd>(simd: S, rows: [f32x4<S>; LANES]) -> [f32x8<S>; 4] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        let pair = |row: usize| <[f32; LANES]>::from(rows[row].combine(rows[row + 4])).simd_into(avx2);
        let [a, b, c, d] = avx2::columns(avx2, [pair(0), pair(1), pair(2), pair(3)]);
        let column = |it: f32x8<_>| <[f32; LANES]>::from(it).simd_into(simd);
        return [column(a), column(b), column(c), column(d)];
    }
    let ([a, b, c, d], [e, f, g, h]) = (transposed(&rows[..4]), transposed(&rows[4..]));
    [a.combine(e), b.combine(f), c.combine(g), d.combine(h)]
}

#[inline(always)]
fn transposed<S: Simd>(rows: &[f32x4<S>]) -> [f32x4<S>; 4] {
    let (early_even, late_even) = (rows[0].zip_low(rows[2]), rows[0].zip_high(rows[2]));
    let (early_odd, late_odd) = (rows[1].zip_low(rows[3]), rows[1].zip_high(rows[3]));
    [
        early_even.zip_low(early_odd),
        early_even.zip_high(early_odd),
        late_even.zip_low(late_odd),
        late_even.zip_high(late_odd),
    ]
}

/// It can do both halves at once, which the portable calls cannot say. This only moves numbers.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{_mm256_unpackhi_ps as zip_high, _mm256_unpacklo_ps as zip_low};

    use fearless_simd::{Avx2, SimdInto, f32x8};

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn columns(avx2: Avx2, rows: [f32x8<Avx2>; 4]) -> [f32x8<Avx2>; 4] {
            let [a, b, c, d] = [rows[0].into(), rows[1].into(), rows[2].into(), rows[3].into()];
            let (early_even, late_even, early_odd, late_odd) =
                (zip_low(a, c), zip_high(a, c), zip_low(b, d), zip_high(b, d));
            [
                zip_low(early_even, early_odd).simd_into(avx2),
                zip_high(early_even, early_odd).simd_into(avx2),
                zip_low(late_even, late_odd).simd_into(avx2),
                zip_high(late_even, late_odd).simd_into(avx2),
            ]
        }
    );
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;
    use crate::authoring::IntoBank;
    use keyon_bank::*;

    /// Every kind of wave through a filter, a slide across tables, the equalizer, and the console's rate converter.
    fn render(level: Level) -> Vec<u32> {
        FORCED.set(Some(level));
        let mut data = decode(include_bytes!("../../tests/frog.kob")).unwrap();
        let waves = [
            Generator::Table(Table::Drawn([90, 100, -100, 0].into())),
            Generator::Table(Table::Square),
            Generator::Table(Table::Triangle),
            Generator::Table(Table::Metallic),
            Generator::Noise,
        ];
        let mut layers = waves.map(|wave| Voice { filter: Some(Filter::default()), ..Voice::new(wave) });
        layers[1].curves[CurveTarget::Pitch as usize] = Some(Curve::through([[0.0, 5000.0], [0.3, 100.0]]));
        (data.instruments[0].layers, data.equalizer.bass_db) = (layers.into(), 3.0);
        use vgs::Operation::*;
        let note = [(Master, 2), (Volume, 60), (Attack, 900), (PitchDown, 50), (KeyOn, vgs::key_on_value(1, 48))];
        let mut records: Vec<_> = note.map(|(operation, value)| Record::Vgs { channel: 0, operation, value }).into();
        records.extend([Record::Wait { ticks: 22_050 }, Record::End]);
        let channels = vec![ChannelSetup::default()];
        data.songs.push(Song { name: "console".into(), module: Module::Vgs, channels, records, ..Song::default() });
        let (mut handle, mut renderer) = crate::open(&data.into_bank().unwrap(), 48_000).unwrap();
        let songs = ["main", "console"].map(|song| {
            let mut samples = vec![0.0; 48_000];
            handle.play_song(song).unwrap();
            renderer.render(&mut samples);
            assert!(samples[40_000..].iter().any(|sample| sample.abs() > 0.01));
            samples
        });
        songs.concat().into_iter().map(f32::to_bits).collect()
    }

    #[test]
    fn every_instruction_set_of_this_processor_gives_the_same_bits() {
        let best = Level::new();
        let wider = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2), Some(best)];
        let plainest = render(Level::baseline());
        wider.into_iter().flatten().for_each(|level| assert!(render(level) == plainest, "{level:?}"));
    }
}
