//! Tests of the VGS formats, and what they share.

mod containers;
mod export;
mod import;
mod mml;
mod playback;

use keyon_bank::vgs::{Operation, RATE_HZ};
use keyon_bank::{BankData, Pass, PassStep, Record, Song, decode, encode};
use keyon_engine::authoring::IntoBank;
use keyon_project::Project;
use keyon_project::compile::compile_songs;

use super::{VgsSong, read};
use crate::export::Stream;

/// A song with tempo changes, triplets, ties, a loop after an intro, drums and a master volume that clips.
const SONG: &str = r"
$Lead \s66 \e5000 @1 %75
$Kick \s10 \e900 p-128 @0 %10 v35 o3
Ch0 t133 r1024 l8 v12 r1 | m9
Ch1 r1024 l8 (Lead) v14 o5 c4. d16 r16 e4^8 g
Ch2 r1024 (Kick) cccc
Ch0 c12 e12 g12 r4 <a2 r1 r1
Ch1 k++ cdef g2 cdef g2 cdef g2
Ch2 cccc cccc cccc
Ch0 t90 m40 c1
Ch1 v+ >c2 r32 <b32 r16 r4.
Ch2 c2 \e4000 r2
";

/// Reads a file that has only its content to be known by.
fn open(file: impl AsRef<[u8]>) -> VgsSong {
    assert!(super::has_signature(file.as_ref()));
    read("a", "", file.as_ref()).unwrap()
}

fn first_song(project: &Project) -> Song {
    compile_songs(project, [0]).unwrap().bank.songs.remove(0)
}

/// Plays a song from a bank file, in mono and on the console's scale of 16 bits.
fn render(song: &Song, rate_hz: u32, frames: usize, block_frames: u64) -> Vec<f32> {
    let bank_file = encode(&BankData { songs: vec![song.clone()], ..BankData::default() }).unwrap();
    let bank = decode(&bank_file).unwrap().into_bank().unwrap();
    let mut stream = Stream::new(&bank, rate_hz, 0).unwrap();

    let mut samples = Vec::new();
    while samples.len() < frames {
        for [left, right] in stream.next_block(block_frames).iter() {
            samples.push((left + right) * 16_384.0);
        }
    }
    samples.truncate(frames);
    samples
}

fn console_samples(song: &Song, frames: usize) -> Vec<f32> {
    render(song, RATE_HZ, frames, 4096)
}

/// A key-on or a key-off, and the console's sample on which it comes.
struct KeyRecord {
    channel: u8,
    record: Record,
    sample: u64,
}

/// Lists the key-ons and key-offs of one pass, channel by channel.
fn key_records(song: &Song) -> Vec<KeyRecord> {
    let pass = Pass::new(song);
    let mut records = Vec::new();
    for (PassStep { index, .. }, sample) in pass.steps().zip(pass.step_frames(song, RATE_HZ)) {
        let record = song.records[index];
        if let Record::Vgs { channel, operation: Operation::KeyOn | Operation::KeyOff, .. } = record {
            records.push(KeyRecord { channel, record, sample });
        }
    }
    records.sort_by_key(|record| record.channel);
    records
}

#[track_caller]
fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "{part} is not in {text}");
}
