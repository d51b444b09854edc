//! Reads WAV, FLAC, Ogg Vorbis and EFF as a mono 16-bit sample.

use std::io::{Cursor, ErrorKind};
use std::ops::Range;
use std::path::Path;

use keyon_bank::{Generator, Sample, limits};
use symphonia::core::audio::SampleBuffer;
use symphonia::core::errors::Error;
use symphonia::core::formats::FormatOptions;
use symphonia::core::io::MediaSourceStream;
use symphonia::core::meta::Tag;
use symphonia::core::probe::Hint;

use super::riff;
use super::vgs::eff;
use crate::error::Failure;
use crate::files;

pub const EXTENSIONS: [&str; 5] = ["wav", "flac", "ogg", "oga", "pcm"];
/// As Base64, this many fill most of a project's 64 MiB.
const MOST_FRAMES: usize = 20_000_000;
const MIDDLE_C: u8 = 60;

pub fn has_signature(bytes: &[u8]) -> bool {
    [b"RIFF", b"fLaC", b"OggS", eff::SIGNATURE].iter().any(|signature| bytes.starts_with(signature))
}

pub fn read(path: &Path) -> Result<Sample, Failure> {
    from_bytes(path, files::read(path)?)
}

pub fn from_bytes(path: &Path, bytes: Vec<u8>) -> Result<Sample, Failure> {
    let sampler_chunk = riff::sampler(&bytes);
    let cause = |error| match error {
        Error::Unsupported(_) => "this is not WAV, FLAC or Ogg Vorbis audio".to_owned(),
        Error::LimitError(cause) => cause.to_owned(),
        error => format!("the audio is damaged: {error}"),
    };
    let sample = if bytes.starts_with(eff::SIGNATURE) || files::extension(path) == "pcm" && !has_signature(&bytes) {
        eff::read(&bytes).map(|frames| Sample {
            frames: frames.into(),
            rate_hz: eff::FORMAT.rate_hz,
            root_key: MIDDLE_C,
            loop_frames: None,
        })
    } else {
        decode(riff::bare(&bytes).unwrap_or(bytes)).map_err(cause)
    };
    let mut sample = sample.map_err(|cause| Failure::in_file(path, cause))?;
    if let Some((root_key, loop_frames)) = sampler_chunk {
        sample.root_key = Some(root_key).filter(|key| limits::KEYS.contains(key)).unwrap_or(MIDDLE_C);
        sample.loop_frames = loop_frames;
    }
    let length = sample.frames.len() as u32;
    sample.loop_frames =
        sample.loop_frames.map(|frames| frames.start..frames.end.min(length)).filter(|it| !it.is_empty());
    if length == 0 {
        return Err(Failure::in_file(path, "it holds no audio"));
    }
    Generator::Sample(sample.clone().into()).check().map_err(|cause| Failure::in_file(path, cause))?;
    Ok(sample)
}

fn decode(bytes: Vec<u8>) -> Result<Sample, Error> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let options = FormatOptions { enable_gapless: true, ..Default::default() };
    let mut format =
        symphonia::default::get_probe().format(&Hint::new(), stream, &options, &Default::default())?.format;
    let loop_frames = format.metadata().current().and_then(|metadata| tagged_loop(metadata.tags()));
    let track = format.default_track().ok_or(Error::Unsupported("no track"))?.clone();
    let mut decoder = symphonia::default::get_codecs().make(&track.codec_params, &Default::default())?;
    let mut frames = Vec::new();
    loop {
        let packet = match format.next_packet() {
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
            Ok(packet) if packet.track_id() != track.id => continue,
            packet => packet?,
        };
        let audio = decoder.decode(&packet)?;
        let channels = audio.spec().channels.count();
        let mut samples = SampleBuffer::<f32>::new(audio.capacity() as u64, *audio.spec());
        samples.copy_interleaved_ref(audio);
        let mono = samples.samples().chunks(channels).map(|frame| frame.iter().sum::<f32>() / channels as f32);
        frames.extend(mono.map(|sample| (sample * 32_768.0).round() as i16));
        if frames.len() > MOST_FRAMES {
            return Err(Error::LimitError("the audio is longer than the limit of 20 million frames"));
        }
    }
    // The decoder leaves the padding on an Ogg that is a single page.
    frames.truncate(track.codec_params.n_frames.map_or(usize::MAX, |frames| frames as usize));
    Ok(Sample {
        frames: frames.into(),
        rate_hz: track.codec_params.sample_rate.unwrap_or(0),
        root_key: MIDDLE_C,
        loop_frames,
    })
}

fn tagged_loop(tags: &[Tag]) -> Option<Range<u32>> {
    let number = |key| tags.iter().find(|tag| tag.key.eq_ignore_ascii_case(key))?.value.to_string().parse::<u32>().ok();
    let start = number("LOOPSTART")?;
    Some(start..number("LOOPLENGTH").map_or(u32::MAX, |length| start.saturating_add(length)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::wav::{WavFormat, WavWriter};

    fn tone(frame: usize, rate: u32) -> f32 {
        0.5 * (std::f32::consts::TAU * 440.0 * frame as f32 / rate as f32).sin()
    }

    #[track_caller]
    fn assert_is_tone(sample: &Sample, rate: u32, tolerance: f32) {
        assert_eq!((sample.rate_hz, sample.frames.len()), (rate, rate as usize / 10));
        let errors =
            sample.frames.iter().enumerate().map(|(frame, &it)| (f32::from(it) / 32_768.0 - tone(frame, rate)).abs());
        assert!(errors.fold(0.0, f32::max) < tolerance);
    }

    #[test]
    fn wavs_of_every_common_rate_and_depth_load() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tone.WAV");
        for (sample_rate, bits_per_sample, channels) in
            [(8_000, 8, 1), (44_100, 16, 2), (96_000, 24, 2), (192_000, 32, 1)]
        {
            let spec =
                hound::WavSpec { channels, sample_rate, bits_per_sample, sample_format: hound::SampleFormat::Int };
            let mut writer = hound::WavWriter::create(&path, spec).unwrap();
            for index in 0..usize::from(channels) * sample_rate as usize / 10 {
                let level = tone(index / usize::from(channels), sample_rate);
                writer.write_sample((level * 2_f32.powi(i32::from(bits_per_sample) - 1)) as i32).unwrap();
            }
            writer.finalize().unwrap();
            assert_is_tone(&read(&path).unwrap(), sample_rate, if bits_per_sample == 8 { 0.01 } else { 1e-4 });
        }
    }

    #[test]
    fn a_wav_as_other_programs_write_it_is_the_same_recording() {
        let chunk = |tag: &[u8], size: usize, body: &[u8]| [tag, &(size as u32).to_le_bytes(), body].concat();
        let padded = |tag: &[u8], body: &[u8]| [chunk(tag, body.len(), body), vec![0; body.len() % 2]].concat();
        let riff = |size: usize, chunks: &[&[u8]]| chunk(b"RIFF", size, &[b"WAVE".to_vec(), chunks.concat()].concat());
        // An odd count of 8-bit frames, mono at 8,000 Hz.
        let (audio, pcm) = ([128, 192, 255, 64, 0], b"\x01\0\x01\0\x40\x1F\0\0\x40\x1F\0\0\x01\0\x08\0");
        let extension = b"\x16\0\x08\0\x04\0\0\0\x01\0\0\0\0\0\x10\0\x80\0\0\xAA\0\x38\x9B\x71";
        let (format, data) = (padded(b"fmt ", pcm), padded(b"data", &audio));
        let extensible = padded(b"fmt ", &[b"\xFE\xFF".as_slice(), &pcm[2..], extension].concat());
        let (junk, list) = (padded(b"JUNK", &[0; 27]), padded(b"LIST", b"INFOINAM\x01\0\0\0x"));
        for (kind, file) in [
            ("plain", riff(42, &[&format, &data])),
            ("extensible", riff(66, &[&extensible, &data])),
            ("more chunks", riff(146, &[&junk, &format, &list, &padded(b"fact", &[0; 12]), &data, &list])),
            ("a long format", riff(46, &[&padded(b"fmt ", &[pcm.as_slice(), &[2, 0, 0, 0]].concat()), &data])),
            ("audio first", riff(42, &[&data, &format])),
            ("no padding", riff(41, &[&format, &chunk(b"data", 5, &audio)])),
            ("too small a size", riff(34, &[&format, &data])),
            ("from a pipe", riff(0xFFFF_FFFF, &[&format, &chunk(b"data", 0xFFFF_FFFF, &audio)])),
            ("never finished", riff(36, &[&format, &chunk(b"data", 0, &audio)])),
        ] {
            let frames = from_bytes(kind.as_ref(), file).unwrap().frames;
            assert_eq!(frames[..], [0, 16_384, 32_512, -16_384, -32_768], "{kind}");
        }
    }

    #[test]
    fn flac_and_ogg_load_with_their_loop_tags() {
        for (file, tolerance) in [("tone.flac", 1e-4), ("tone.ogg", 0.05)] {
            let sample = read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data").join(file)).unwrap();
            assert_is_tone(&sample, 22_050, tolerance);
            assert_eq!(sample.loop_frames, Some(100..1100));
        }
    }

    #[test]
    fn a_float_wav_keeps_its_loop() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let format = WavFormat { depth: crate::format::wav::Depth::Float32, ..WavFormat::default() };
        let mut writer = WavWriter::new(file.as_file(), format).unwrap();
        writer.write(&(0..4_800).map(|frame| [tone(frame, 48_000); 2]).collect::<Vec<_>>()).unwrap();
        writer.finish(Some(1_200..4_800)).unwrap();
        let sample = read(file.path()).unwrap();
        assert_is_tone(&sample, 48_000, 1e-4);
        assert_eq!(sample.loop_frames, Some(1_200..4_800));
    }

    #[test]
    fn another_kind_of_file_is_refused_by_name() {
        let error = read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml")).unwrap_err();
        assert!(error.0.contains("Cargo.toml: "), "{error}");
    }
}
