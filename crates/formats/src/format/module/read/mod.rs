//! Reads the four kinds of module.
//!
//! `xmrs` unpacks the patterns and the samples. Its own model of a song is not used, as that has no grid, drops
//! envelopes of more than 12 points, and takes as much memory as a damaged header asks for.

mod amiga;
mod it;
mod it_instrument;
mod s3m;
mod xm;

use std::ops::Range;
use std::sync::Arc;

use xmrs::prelude::CellNote;
use xmrs::tracker::import::bin_reader::ImportError;
use xmrs::tracker::import::raw::{RawModule, RawPcm};

use super::model::{Kind, Module, Order, Pattern};
use crate::format::remark::RemarkCounts;
use crate::format::tracker::error::TrackerError;

/// The most frames in all samples. A project of more would be too large to open.
const MOST_FRAMES: usize = 20_000_000;
/// The most cells in all patterns, played or not.
const MOST_STORED_CELLS: usize = 256 * 256 * 64;
const USUAL_ROWS: usize = 64;
const CUT_SHORT_SAMPLE: &str = "samples are cut short, as the file ends too soon";

pub fn kind_of(bytes: &[u8]) -> Option<Kind> {
    if bytes.starts_with(b"Extended Module: ") {
        Some(Kind::Xm)
    } else if bytes.starts_with(b"IMPM") {
        Some(Kind::It)
    } else if s3m::has_signature(bytes) {
        Some(Kind::S3m)
    } else {
        amiga::has_tag(bytes).then_some(Kind::Mod)
    }
}

pub fn read(kind: Kind, bytes: &[u8], remarks: &mut RemarkCounts) -> Result<Module, TrackerError> {
    let mut module = match kind {
        Kind::Mod => amiga::read(bytes, remarks),
        Kind::Xm => xm::read(bytes, remarks),
        Kind::S3m => s3m::read(bytes, remarks),
        Kind::It => it::read(bytes, remarks),
    }?;
    check_frames(module.samples.iter().map(|sample| sample.frames.len()))?;
    drop_unused_channels(&mut module);
    Ok(module)
}

/// Drops the channels after the last that has a note or an effect. S3M and IT always store all that they could have.
fn drop_unused_channels(module: &mut Module) {
    let rows = module.patterns.iter().flat_map(|pattern| &pattern.rows);
    let last_used =
        rows.filter_map(|row| row.iter().rposition(|cell| cell.note != CellNote::Empty || cell.effect_type != 0));
    module.channels.truncate(last_used.max().map_or(1, |last| last + 1));
}

fn check_frames(lengths: impl Iterator<Item = usize>) -> Result<(), TrackerError> {
    if lengths.fold(0, usize::saturating_add) > MOST_FRAMES {
        return Err(TrackerError::TooMany { what: "frames in its samples", most: MOST_FRAMES });
    }
    Ok(())
}

fn check_cells(count: usize) -> Result<(), TrackerError> {
    if count > MOST_STORED_CELLS {
        return Err(TrackerError::TooMany { what: "cells in its patterns", most: MOST_STORED_CELLS });
    }
    Ok(())
}

fn unreadable(part: &'static str) -> impl Fn(ImportError) -> TrackerError {
    move |error| TrackerError::Unreadable { part, cause: error.to_string() }
}

/// The patterns, of which one that the file leaves out is 64 empty rows.
fn patterns_of(raw: &impl RawModule) -> Vec<Pattern> {
    let pattern = |number| match raw.raw_pattern(number) {
        Some(rows) if rows.first().is_some_and(|row| !row.is_empty()) => Pattern { rows: rows.to_vec() },
        _ => Pattern { rows: vec![Vec::new(); USUAL_ROWS] },
    };
    (0..raw.raw_pattern_count()).map(pattern).collect()
}

/// The order of an S3M or an IT.
fn orders_with_markers(bytes: &[u8]) -> Vec<Order> {
    let order = |&byte: &u8| match byte {
        254 => Order::Skip,
        255 => Order::End,
        number => Order::Pattern(number.into()),
    };
    bytes.iter().map(order).collect()
}

fn mono_frames(pcm: RawPcm, remarks: &mut RemarkCounts) -> Arc<[i16]> {
    let widened = |frame: i8| i16::from(frame) << 8;
    if matches!(pcm, RawPcm::Stereo8(_) | RawPcm::Stereo16(_)) {
        remarks.count("stereo samples were mixed to mono");
    }
    match pcm {
        RawPcm::Mono8(frames) => frames.iter().copied().map(widened).collect(),
        RawPcm::Mono16(frames) => frames.into(),
        RawPcm::Stereo8(sides) => {
            sides.as_chunks().0.iter().map(|&[left, right]| widened(left).midpoint(widened(right))).collect()
        }
        RawPcm::Stereo16(sides) => sides.as_chunks().0.iter().map(|&[left, right]| left.midpoint(right)).collect(),
        // No module has samples of floats.
        RawPcm::Empty | RawPcm::StereoFloat(_) => Arc::default(),
    }
}

/// As much of a loop as lies in its sample.
fn loop_within(start: u32, end: u32, frames: &[i16]) -> Option<Range<usize>> {
    Some(start as usize..frames.len().min(end as usize)).filter(|looped| looped.len() >= 2)
}

/// A pan from 0 to `right`, as one from -1 to 1.
fn pan_of(value: u8, right: u8) -> f64 {
    2.0 * f64::from(value.min(right)) / f64::from(right) - 1.0
}
