//! Recordings as Keyon and other programs write them.

use std::f32::consts::TAU;
use std::io::Cursor;
use std::path::Path;

use hound::{SampleFormat, WavSpec, WavWriter};
use keyon_bank::{LoopStyle, Sample};

use crate::format::audio::{AudioHeader, AudioSpec, BitDepth, FULL_SCALE_16_BIT};
use crate::format::wav;
use crate::sink::{MemorySink, Sink};

fn from_bytes(path: &Path, bytes: Vec<u8>) -> Result<Sample, crate::Error> {
    super::from_bytes(path, bytes).map(|recording| Sample::clone(&recording.sample))
}

fn tone(frame: usize, rate_hz: u32) -> f32 {
    0.5 * (TAU * 440.0 * frame as f32 / rate_hz as f32).sin()
}

/// The sample must be a tenth of a second of `tone`.
#[track_caller]
fn assert_is_tone(sample: &Sample, rate_hz: u32, tolerance: f32) {
    assert_eq!(sample.rate_hz, rate_hz);
    assert_eq!(sample.frames.len(), rate_hz as usize / 10);
    for (frame, &level) in sample.frames.iter().enumerate() {
        let error = f32::from(level) / FULL_SCALE_16_BIT - tone(frame, rate_hz);
        assert!(error.abs() < tolerance, "frame {frame} is off by {error}");
    }
}

fn wav_of_tone(spec: WavSpec) -> Vec<u8> {
    let full_scale = 2_f32.powi(i32::from(spec.bits_per_sample) - 1);
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec).unwrap();
    for frame in 0..spec.sample_rate as usize / 10 {
        for _ in 0..spec.channels {
            writer.write_sample((tone(frame, spec.sample_rate) * full_scale) as i32).unwrap();
        }
    }
    writer.finalize().unwrap();
    file.into_inner()
}

#[test]
fn wavs_of_every_common_rate_and_depth_load() {
    for (sample_rate, bits_per_sample, channels) in [(8_000, 8, 1), (44_100, 16, 2), (96_000, 24, 2), (192_000, 32, 1)]
    {
        let file = wav_of_tone(WavSpec { channels, sample_rate, bits_per_sample, sample_format: SampleFormat::Int });
        let sample = from_bytes(Path::new("tone.WAV"), file).unwrap();
        let tolerance = if bits_per_sample == 8 { 0.01 } else { 1e-4 };
        assert_is_tone(&sample, sample_rate, tolerance);
    }
}

/// A chunk that may state a wrong size, and has no padding.
fn raw_chunk(tag: &[u8], stated_size: u32, body: &[u8]) -> Vec<u8> {
    [tag, &stated_size.to_le_bytes(), body].concat()
}

fn chunk(tag: &[u8], body: &[u8]) -> Vec<u8> {
    let mut chunk = raw_chunk(tag, body.len() as u32, body);
    chunk.resize(chunk.len().next_multiple_of(2), 0);
    chunk
}

fn riff(stated_size: u32, chunks: &[&[u8]]) -> Vec<u8> {
    let body = [b"WAVE".to_vec(), chunks.concat()].concat();
    raw_chunk(b"RIFF", stated_size, &body)
}

#[test]
fn a_wav_as_other_programs_write_it_is_the_same_recording() {
    // An odd count of 8-bit frames, mono at 8,000 Hz.
    let audio = [128, 192, 255, 64, 0];
    let pcm = b"\x01\0\x01\0\x40\x1F\0\0\x40\x1F\0\0\x01\0\x08\0";
    let extension = b"\x16\0\x08\0\x04\0\0\0\x01\0\0\0\0\0\x10\0\x80\0\0\xAA\0\x38\x9B\x71";

    let format = chunk(b"fmt ", pcm);
    let long_format = chunk(b"fmt ", &[pcm.as_slice(), &[2, 0, 0, 0]].concat());
    let extensible_format = chunk(b"fmt ", &[b"\xFE\xFF".as_slice(), &pcm[2..], extension].concat());
    let data = chunk(b"data", &audio);
    let junk = chunk(b"JUNK", &[0; 27]);
    let list = chunk(b"LIST", b"INFOINAM\x01\0\0\0x");
    let fact = chunk(b"fact", &[0; 12]);

    for (kind, file) in [
        ("plain", riff(42, &[&format, &data])),
        ("extensible", riff(66, &[&extensible_format, &data])),
        ("more chunks", riff(146, &[&junk, &format, &list, &fact, &data, &list])),
        ("a long format", riff(46, &[&long_format, &data])),
        ("audio first", riff(42, &[&data, &format])),
        ("no padding", riff(41, &[&format, &raw_chunk(b"data", 5, &audio)])),
        ("too small a size", riff(34, &[&format, &data])),
        ("from a pipe", riff(u32::MAX, &[&format, &raw_chunk(b"data", u32::MAX, &audio)])),
        ("never finished", riff(36, &[&format, &raw_chunk(b"data", 0, &audio)])),
    ] {
        let sample = from_bytes(Path::new(kind), file).unwrap();
        assert_eq!(sample.frames[..], [0, 16_384, 32_512, -16_384, -32_768], "{kind}");
    }
}

#[test]
fn flac_and_ogg_load_with_their_loop_tags() {
    let flac = include_bytes!("../../../../../tests/data/tone.flac").to_vec();
    let ogg = include_bytes!("../../../../../tests/data/tone.ogg").to_vec();
    for (name, file, tolerance) in [("tone.flac", flac, 1e-4), ("tone.ogg", ogg, 0.05)] {
        let sample = from_bytes(Path::new(name), file).unwrap();
        assert_is_tone(&sample, 22_050, tolerance);
        assert_eq!(sample.loop_frames, Some(100..1100));
    }
}

#[test]
fn a_float_wav_keeps_its_loop() {
    let sink = MemorySink::default();
    let path = Path::new("tone");
    let spec = AudioSpec { depth: BitDepth::Float32, ..AudioSpec::default() };
    let header = AudioHeader { spec, title: "", artist: "", loop_frames: Some(1_200..4_800) };
    let frames: Vec<_> = (0..4_800).map(|frame| [tone(frame, 48_000); 2]).collect();

    let mut encoder = (wav::CODEC.open)(sink.create(path).unwrap(), header).unwrap();
    encoder.write(&frames).unwrap();
    encoder.finish().unwrap().commit().unwrap();

    let sample = from_bytes(path, sink.read(path).unwrap()).unwrap();
    assert_is_tone(&sample, 48_000, 1e-4);
    assert_eq!(sample.loop_frames, Some(1_200..4_800));
}

#[test]
fn another_kind_of_file_is_refused_by_name() {
    let error = from_bytes(Path::new("Cargo.toml"), b"[package]\nname = 'keyon'\n".to_vec()).unwrap_err();
    assert!(error.to_string().starts_with("Cargo.toml: "), "{error}");
}

#[test]
fn a_damaged_aiff_adpcm_or_rf64_gives_an_error_or_a_sample() {
    let files: [&[u8]; 3] = [
        include_bytes!("../../../../../tests/data/faults/tone.aif"),
        include_bytes!("../../../../../tests/data/faults/adpcm-ima.wav"),
        include_bytes!("../../../../../tests/data/faults/rf64.wav"),
    ];
    for whole in files {
        let mut samples = 0;
        for index in 0..100 {
            for value in [0, 1, 0x7F, 0x80, 0xFF] {
                let mut damaged = whole.to_vec();
                damaged[index] = value;
                samples += usize::from(from_bytes(Path::new("a.wav"), damaged).is_ok());
            }
            _ = from_bytes(Path::new("a.wav"), whole[..index].to_vec());
        }
        assert!(samples > 100);
    }
}

/// Six frames at 8 kHz that count from 0, with a loop of this type over the middle four.
fn looped_wav(loop_type: u32) -> Vec<u8> {
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    let format = chunk(b"fmt ", &words(&[0x1_0001, 8000, 16_000, 0x10_0002]));
    let audio = chunk(b"data", &words(&[0x1_0000, 0x3_0002, 0x5_0004]));
    let sampler = chunk(b"smpl", &words(&[0, 0, 0, 69, 1 << 30, 0, 0, 1, 0, 0, loop_type, 1, 4, 0, 0]));
    riff(999, &[&format, &audio, &sampler])
}

#[test]
fn a_loop_that_turns_is_kept_and_one_that_runs_backward_is_unrolled() {
    let turning = from_bytes(Path::new("a.wav"), looped_wav(1)).unwrap();
    assert_eq!((turning.loop_frames.clone(), turning.loop_style), (Some(1..5), LoopStyle::BackAndForth));

    let backward = from_bytes(Path::new("a.wav"), looped_wav(2)).unwrap();
    assert_eq!(*backward.frames, [0, 1, 2, 3, 4, 4, 3, 2, 1, 5]);
    assert_eq!(backward.loop_frames, Some(5..9));
}

#[test]
fn an_aiff_has_its_root_tuning_and_loop_in_any_order_of_chunks() {
    let chunk = |tag: &[u8], body: &[u8]| [tag, &(body.len() as u32).to_be_bytes(), body].concat();
    let chunks = [
        b"AIFF".to_vec(),
        chunk(b"SSND", &[0, 0, 0, 2, 0, 0, 0, 0, 9, 9, 0, 1, 0, 2, 0, 3]),
        chunk(b"INST", &[69, 25, 0, 127, 1, 127, 0, 0, 0, 1, 0, 7, 0, 8, 0, 0, 0, 0, 0, 0]),
        chunk(b"MARK", &[0, 2, 0, 7, 0, 0, 0, 1, 2, b'i', b'n', 0, 0, 8, 0, 0, 0, 3, 0, 0]),
        chunk(b"COMM", &[0, 1, 0, 0, 0, 3, 0, 16, 0x40, 0x0B, 0xFA, 0, 0, 0, 0, 0, 0, 0]),
    ];
    let recording = super::from_bytes(Path::new("a.aif"), chunk(b"FORM", &chunks.concat())).unwrap();
    let expected = Sample { loop_frames: Some(1..3), ..Sample::new([1, 2, 3].into(), 8000, 69) };
    assert_eq!(*recording.sample, expected);
    assert_eq!(recording.project.instruments[0].voice.tone.transpose_semitones, 0.25);
}

#[test]
fn a_refusal_names_what_the_file_is() {
    let mut mp3_in_wav = looped_wav(0);
    mp3_in_wav[20] = 0x55;
    let opus = [b"OggS".as_slice(), &[0; 24], b"OpusHead"].concat();
    for (file, expected) in [(mp3_in_wav, "audio is MP3"), (b"ID3\x03".to_vec(), "an MP3"), (opus, "Ogg Opus")] {
        let message = from_bytes(Path::new("a.wav"), file).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
