//! The texts and the bytes of the songs.

pub const EVERY_CHIP: &str = include_str!("../../../../../../tests/data/trackers/every-chip.txt");

/// The numbers of its channels, in their order.
const CHANNELS: [u8; 18] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 19, 20, 21, 22, 23, 24, 25];

/// A track of 16 rows of 0.1 s, with an instrument that has no sequences unless `settings` give it some.
pub fn song(settings: &str, rows: &str) -> String {
    format!(
        "# FamiTracker text export 0.4.2\nINST2A03 0 0 0 0 0 0 \"lead\"\n{settings}\nTRACK 16 6 150 \"\"\nCOLUMNS : 1\nORDER 00 : 00\nPATTERN 00\n{rows}\n"
    )
}

fn ints(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn padded(text: &str, size: usize) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    bytes.resize(size, 0);
    bytes
}

fn counted(text: &str) -> Vec<u8> {
    [&ints(&[text.len() as i32]), text.as_bytes()].concat()
}

fn block(name: &str, version: i32, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [padded(name, 16), ints(&[version, body.len() as i32]), body].concat()
}

/// A block of one sequence. The place of its release point depends on the version.
fn sequences(name: &str, version: i32, [index, kind, loop_step, release_step]: [i32; 4], steps: &[u8]) -> Vec<u8> {
    let release = ints(&[release_step, 0]);
    let mut every_release = vec![0; 128 * 5 * 8];
    every_release[8 * (5 * index + kind) as usize..][..8].copy_from_slice(&release);
    let (before, after): (&[u8], &[u8]) = match version {
        5 => (&[], &every_release),
        6 => (&[], &release),
        _ => (&release, &[]),
    };
    block(name, version, &[&ints(&[1, index, kind]), &[steps.len() as u8], &ints(&[loop_step]), before, steps, after])
}

fn instruments() -> Vec<u8> {
    let start = |number: i32, kind: u8| [ints(&[number]), vec![kind]].concat();
    let with_sequence = |kind: usize, index: u8| {
        let mut pairs = [[0, 0]; 5];
        pairs[kind] = [1, index];
        [ints(&[5]), pairs.concat()].concat()
    };
    let mut keys = [[0, 0, 255]; 96];
    keys[36] = [1, 0x80 | 14, 255];
    let empty_sequence = [vec![0], ints(&[-1, -1, 0])].concat();

    let nes = [start(0, 1), with_sequence(0, 0), keys.concat(), counted("Lead")];
    let vrc6 = [start(1, 2), with_sequence(2, 3), counted("Saw")];
    let n163 =
        [start(2, 5), with_sequence(4, 0), ints(&[4, 0, 2]), vec![0, 0, 15, 15, 0, 15, 15, 15], counted("Namco")];
    let fds_volume = [vec![2], ints(&[-1, -1, 0]), vec![32, 16]].concat();
    let fds = [start(3, 4), (0..64).collect(), vec![0; 44], fds_volume, empty_sequence.repeat(2), counted("Disk")];
    let vrc7 = [start(4, 3), vec![0; 12], counted("FM")];
    block(
        "INSTRUMENTS",
        6,
        &[&ints(&[5]), &nes.concat(), &vrc6.concat(), &n163.concat(), &fds.concat(), &vrc7.concat()],
    )
}

fn patterns() -> Vec<u8> {
    let mut body =
        [ints(&[0, 0, 0, 2, 0]), vec![10, 3, 0, 12, 10, 0x47], ints(&[4]), vec![13, 0, 64, 16, 11, 0]].concat();
    for (channel, note, octave, instrument) in [
        (2, 10, 2, 0),
        (3, 9, 0, 0),
        (4, 1, 3, 0),
        (7, 10, 2, 1),
        (8, 5, 4, 0),
        (10, 10, 3, 2),
        (11, 10, 4, 3),
        (12, 1, 3, 0),
    ] {
        body.extend(ints(&[0, channel, 0, 1, 0]));
        body.extend([note, octave, instrument, 16, 0, 0]);
    }
    block("PATTERNS", 5, &[&body])
}

/// What [`EVERY_CHIP`] says, as a binary file.
pub fn every_chip_as_bytes(sequence_version: i32) -> Vec<u8> {
    let columns: Vec<u8> = CHANNELS.into_iter().flat_map(|number| [number, 0, 0]).collect();
    let frame = [0; CHANNELS.len()];
    [
        [b"FamiTracker Module".as_slice(), &ints(&[0x440])].concat(),
        block("PARAMS", 6, &[&[31], &ints(&[CHANNELS.len() as i32, 0, 0, 1, 4, 16, 1, 32])]),
        block("INFO", 1, &[&padded("A \"Test\"", 32), &padded("Keyon", 64)]),
        block("HEADER", 3, &[&[1], b"First Level\0New song\0", &columns]),
        instruments(),
        sequences("SEQUENCES", sequence_version, [0, 0, -1, 1], &[15, 12, 6, 0]),
        block("FRAMES", 3, &[&ints(&[1, 6, 150, 8]), &frame, &ints(&[1, 3, 120, 4]), &frame]),
        patterns(),
        block("DPCM SAMPLES", 1, &[&[1, 0], &counted("thud.dmc"), &ints(&[4]), &[0xFF, 0xFF, 0, 0]]),
        block("COMMENTS", 1, &[b"\0\0\0\0Passed over\0"]),
        sequences("SEQUENCES_VRC6", sequence_version, [3, 2, 0, -1], &[0xFF, 1]),
        sequences("SEQUENCES_N163", 1, [0, 4, -1, -1], &[0, 1]),
        b"END".to_vec(),
    ]
    .concat()
}
