//! Reads a MOD.

use std::ops::RangeInclusive;

use xmrs::tracker::import::amiga::amiga_module::AmigaModule;
use xmrs::tracker::import::raw::RawModule;

use super::{CUT_SHORT_SAMPLE, loop_within, mono_frames, patterns_of, unreadable};
use crate::format::module::model::{
    AMIGA_RATE_HZ, ChannelSetup, FULL_VOLUME, Kind, Module, ModuleInstrument, ModuleSample, Order,
};
use crate::format::remark::RemarkCounts;
use crate::format::tracker::bytes::Fields;
use crate::format::tracker::error::TrackerError;
use crate::format::tracker::pitch::ratio_of;

const TAG_OFFSET: usize = 1080;
const TITLE_BYTES: usize = 20;
const SAMPLE_NAME_BYTES: usize = 22;
/// The notes that ProTracker can play.
const AMIGA_NOTES: RangeInclusive<u8> = 36..=71;
/// The Amiga's own pan is fully to one side, which players narrow.
const PAN: f64 = 0.5;
/// What many trackers write in place of a restart position.
const NO_RESTART: usize = 0x78;
const SAMPLES_WITHOUT_TAG: usize = 15;

pub fn has_tag(bytes: &[u8]) -> bool {
    let Some(tag) = bytes.get(TAG_OFFSET..TAG_OFFSET + 4) else { return false };
    let is_known = matches!(
        tag,
        b"M.K."
            | b"M!K!"
            | b"M&K!"
            | b"N.T."
            | b"FLT4"
            | b"FLT8"
            | b"CD81"
            | b"OKTA"
            | b"OCTA"
            | [b'1'..=b'9', b'C', b'H', b'N']
            | [b'1'..=b'9', b'0'..=b'9', b'C', b'H' | b'N']
    );
    // A text may have such letters there by chance, but no zeros.
    is_known && bytes[..TAG_OFFSET].contains(&0)
}

pub fn read(bytes: &[u8], remarks: &mut RemarkCounts) -> Result<Module, TrackerError> {
    let raw = AmigaModule::load(bytes).map_err(unreadable("header or patterns"))?;
    let mut module = Module::empty(Kind::Mod);
    module.title = raw.raw_title().trim().to_owned();
    module.orders = raw.raw_orders().iter().map(|&number| Order::Pattern(number.into())).collect();
    module.patterns = patterns_of(&raw);

    let channel_count = module.patterns.first().map_or(0, |pattern| pattern.rows[0].len());
    let pan = |channel: usize| if matches!(channel % 4, 1 | 2) { PAN } else { -PAN };
    module.channels = (0..channel_count).map(|channel| ChannelSetup::panned(pan(channel))).collect();
    let keeps_to_amiga =
        module.cells().filter_map(|cell| cell.note.pitch()).all(|note| AMIGA_NOTES.contains(&note.value()));
    module.dialect.has_amiga_limits = channel_count == 4 && keeps_to_amiga;

    let has_tag = raw.raw_sample_count() > SAMPLES_WITHOUT_TAG;
    let mut fields = Fields::at(bytes, TITLE_BYTES, "sample header");
    for (index, sample) in (0..raw.raw_sample_count()).filter_map(|index| raw.raw_sample(index)).enumerate() {
        fields = fields.after(SAMPLE_NAME_BYTES);
        let stated_frames = 2 * usize::from(u16::from_be_bytes(fields.array()?));
        let [finetune, volume, ..] = fields.array::<6>()?;

        let frames = mono_frames(sample.pcm, remarks);
        if frames.len() < stated_frames {
            remarks.count(CUT_SHORT_SAMPLE);
        }
        // The oldest trackers counted a loop's start in bytes, and not in pairs of them.
        let loop_start = if has_tag { sample.loop_start } else { sample.loop_start / 2 };
        let eighths = (finetune << 4) as i8 >> 4;
        module.instruments.push(ModuleInstrument::of_sample(sample.name, index));
        module.samples.push(ModuleSample {
            name: sample.name.to_owned(),
            loop_frames: loop_within(loop_start, loop_start + sample.loop_length, &frames)
                .filter(|_| sample.loop_length > 2),
            frames,
            rate_hz: AMIGA_RATE_HZ * ratio_of(f64::from(eighths) / 8.0),
            volume: f64::from(volume).min(FULL_VOLUME),
            gain: 1.0,
            ..ModuleSample::default()
        });
    }

    let [_length, restart] = fields.array()?.map(usize::from);
    if has_tag && restart != NO_RESTART {
        module.restart = restart;
    }
    Ok(module)
}
