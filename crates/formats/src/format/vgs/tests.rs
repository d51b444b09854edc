use std::path::PathBuf;

use keyon_bank::vgs::Operation;
use keyon_bank::{BankData, Pass, decode, encode};
use keyon_engine::authoring::IntoBank;

use super::*;
use crate::export::Stream;
use keyon_project::compile::{Room, compile, compile_for_console};
use keyon_project::file::ProjectText;
use keyon_tools::testing::{Sound, assert_near, project, tune};

/// Tempo changes, triplets, ties, a loop after an intro, drums and a master volume that clips.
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

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<VgsSong, String> {
    VgsSong::read(Path::new(name), bytes.as_ref()).map(Option::unwrap).map_err(|failure| failure.0)
}

fn records(mml: &str) -> Vec<Record> {
    read("a.mml", mml).unwrap().song.records
}

fn render(song: &Song, rate_hz: u32, frames: usize, block_frames: u64) -> Vec<f32> {
    let bytes = encode(&BankData { songs: vec![song.clone()], ..BankData::default() }).unwrap();
    let mut stream = Stream::new(&decode(&bytes).unwrap().into_bank().unwrap(), rate_hz, 0).unwrap();
    let blocks = std::iter::repeat_with(|| stream.next_block(block_frames).to_vec());
    blocks.flatten().take(frames).map(|[left, right]| (left + right) * 16_384.0).collect()
}

fn console_samples(song: &Song, frames: usize) -> Vec<f32> {
    render(song, vgs::RATE_HZ, frames, 4096)
}

/// The sample of each key-on and key-off along the pass, with its channel and value.
fn notes(song: &Song) -> Vec<(u8, Operation, u32, u64)> {
    let pass = Pass::new(song);
    let steps = pass.steps.iter().zip(pass.step_frames(song, vgs::RATE_HZ));
    let mut notes: Vec<_> = steps
        .filter_map(|(&(index, _), frame)| match song.records[index] {
            Record::Vgs { channel, operation: operation @ (Operation::KeyOn | Operation::KeyOff), value } => {
                Some((channel, operation, value, frame))
            }
            _ => None,
        })
        .collect();
    notes.sort_by_key(|note| note.0);
    notes
}

#[test]
fn the_worked_example_has_the_consoles_records_bytes_and_samples() {
    let song = read("a.mml", r"Ch1 v10 @2 o7 \s4 l2048 %50 a").unwrap().song;
    assert_eq!(song.records.len(), 26);
    assert!(write(&song, Container::V).unwrap().ends_with(&[0xB0, 0x0A, 0x61, 0xB0, 0x0B]));
    let expected = [1200, 2400, 3600, -4800, -4800, -4800, 4800, 4800, 4800, -4800, 0, 0].map(|it| it as f32);
    assert_eq!(console_samples(&song, 12), expected);
}

#[test]
fn the_consoles_own_samples_come_out() {
    let manifest = include_str!("../../../../../tests/data/vgs/checksums.txt");
    for line in manifest.lines().filter(|line| !line.starts_with('#')) {
        let [name, seconds, records_crc, samples_crc] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../tests/data/vgs").join(name);
        let song = read(name, std::fs::read(path).unwrap()).unwrap().song;
        let samples = console_samples(&song, 22_050 * seconds.parse::<usize>().unwrap());
        let bytes: Vec<_> = samples.iter().flat_map(|&sample| (sample as i16).to_le_bytes()).collect();
        let checksums =
            [container::fixed_bytes(&song.records), bytes].map(|it| format!("{:08x}", crc32fast::hash(&it)));
        assert_eq!(checksums, [records_crc, samples_crc], "{name}");
    }
}

#[test]
fn every_container_gives_back_the_records_whatever_the_file_is_called() {
    let song = read("a.txt", SONG).unwrap().song;
    let (classic, fixed) = (write(&song, Container::Classic).unwrap(), container::fixed_bytes(&song.records));
    let mut pack = [b"VGSPACK\0".as_slice(), &[0; 312], &classic].concat();
    pack[48] = 1;
    pack[128..131].copy_from_slice("曲".as_bytes());
    let padded_v = [write(&song, Container::V).unwrap(), vec![0x1F, 0xFF]].concat();
    for file in [&classic, &fixed, &pack, &padded_v] {
        assert_eq!(container::fixed_bytes(&read("a", file).unwrap().song.records), fixed);
    }
    assert_eq!(read("a", &pack).unwrap().title, "曲");
    let bank = BankData { songs: vec![song], ..BankData::default() };
    assert_eq!(decode(&encode(&bank).unwrap()), Ok(bank));
}

#[test]
fn mml_as_people_save_it_is_the_same_song() {
    let utf_16: Vec<_> = format!("\u{FEFF}{SONG}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let shift_jis = [b"# \x8B\xC8\x95\x5C\r\n", SONG.replace('\n', " # x\r\n").as_bytes()].concat();
    let texts = [
        format!("\u{FEFF}{SONG}"),
        SONG.replace('\n', "\r"),
        SONG.replace('\\', "¥"),
        SONG.replace(' ', "\t").replace("Ch", "cH"),
    ];
    for file in texts.map(String::into_bytes).into_iter().chain([utf_16, shift_jis]) {
        assert_eq!(read("SONG.MML", file).unwrap().song.records, records(SONG));
    }
}

#[test]
fn what_is_undefined_is_an_error_with_its_place() {
    let doubling: String = (1..60).map(|level| format!("$m{level} (m{0})(m{0})\n", level - 1)).collect();
    for (text, message) in [
        ("$a c(b)\n$b (a)\nCh0 (a)", "3: the macro `a` reaches itself"),
        (&format!("$m0 >\n{doubling}Ch0 (m59)"), "61: the song expands to more"),
        ("Ch0 c\n\nCh0 | v3", "3: the loop that starts at this `|` has no"),
        ("Ch6 c", "1: there is no channel 6"),
        ("Ch0 c0", "1: at `C0`: a length needs a number from 1"),
        ("Ch0 v2147483648", "a volume needs a number"),
        ("$a c.\nCh1 d(a)e", "2: at `.E` in the macro `a`: a dot needs"),
        ("Ch0 r4^4", "only a note can be tied"),
        ("Ch0 (x)", "no macro `x`"),
        ("$a c\n$a d", "2: the macro `a` is defined twice"),
        ("Ch0 c\nc d e", "2: a line starts with"),
    ] {
        let error = read("a.mml", text).err().unwrap();
        assert!(error.starts_with("a.mml:") && error.contains(message), "{error}");
    }
    let classic = write(&read("a", SONG).unwrap().song, Container::Classic).unwrap();
    for (file, message) in [
        (&[5, 6, 0, 0, 0, 0, 0, 0][..], "record 0 is for channel 6"),
        (&[10, 0, 0, 0, 0, 0, 0, 0, 9, 0, 0, 0, 0, 0, 0, 0], "record 1 closes has no WAIT"),
        (&[9, 0, 0, 0, 7, 0, 0, 0], "record 0 jumps to 7"),
        (b"VGSBGM-V\0\0\0\0\0\0\0\0\xC0\x01", "cut short in record 0"),
        (b"VGSPACK\0", "cut short"),
        (&classic[..99], "damaged or cut short"),
        (b"hello", "not a VGS song file"),
    ] {
        let error = read("a.bgm", file).err().unwrap();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_jump_skips_a_target_that_is_no_label() {
    let fixed =
        [[4, 0, 0, 0, 1, 0, 0, 0], [7, 0, 0, 0, 50, 0, 0, 0], [7, 0, 0, 0, 99, 0, 0, 0], [9, 0, 0, 0, 1, 0, 0, 0]];
    let song = read("a", fixed.as_flattened()).unwrap().song;
    assert_eq!(song.records[2..], [Record::Label, Record::Wait { ticks: 99 }, Record::Jump { target: 2 }]);
}

#[test]
fn other_rates_have_the_same_sound_at_the_same_time_for_any_buffer() {
    let song = read("a", r"Ch1 v10 \s900 \e900 r4 o4 a2").unwrap().song;
    let (console, doubled) = (console_samples(&song, 30_000), render(&song, 44_100, 60_000, 4096));
    assert!(doubled.iter().step_by(2).zip(&console).all(|(a, b)| (a - b).abs() < 150.0));
    let heard = render(&song, 48_000, 60_000, 4096);
    [1, 1000].into_iter().for_each(|frames| assert!(render(&song, 48_000, 60_000, frames) == heard));
    let steady = Sound(heard).part(0.6, 1.2);
    assert_near(steady.hz(), 441.0, 0.01);
    let power = |above_hz: f64| steady.spectrum().iter().filter(|bin| bin.0 > above_hz).map(|bin| bin.1).sum::<f64>();
    assert!(10.0 * (power(11_025.0) / power(0.0)).log10() < -100.0);
}

fn imported(file: &VgsSong) -> (String, Song) {
    let text = ProjectText::write(&file.import().unwrap().project, None).unwrap();
    (text.text().to_owned(), compile(&text.project, [0]).unwrap().bank.songs.remove(0))
}

#[test]
fn mml_is_imported_on_its_written_beats_with_its_macros_as_instruments() {
    let file = read("a", SONG).unwrap();
    let (text, song) = imported(&file);
    for part in [
        "[instruments.Kick]\nwave = \"triangle\"\ngate = 10\npitch_down = 0.0058\nenvelope = { attack = 0.00045, release = 0.0408 }",
        "module = \"vgs\"\nmaster = 10\nbpm = 133\n",
        "loop = 1\n",
        "0 C-5 Lead 0E\n6 D-5 Lead\n7 off\n8 E-5 Lead\n14 G-5 Lead\n",
        "rows_per_beat = 3 }",
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    assert!(!text.contains(" G0") && !text.contains(" GF"), "{text}");
    let (before, after) = (notes(&file.song), notes(&song));
    assert_eq!(before.len(), after.len());
    assert!(before.iter().zip(&after).all(|(a, b)| (a.0, a.1, a.2) == (b.0, b.1, b.2) && a.3.abs_diff(b.3) < 100));
}

#[test]
fn a_song_file_is_imported_with_every_event_within_a_millisecond() {
    let mut dice = fastrand::Rng::with_seed(5);
    let mut random = |channel: u8| {
        let lengths = ["1", "2", "4", "4.", "8", "8", "16", "16", "12", "24", "32", "64", "7"];
        let note = |_| {
            format!(
                "{}{}{}",
                ["", "", "%35", "%90", "v9"][dice.usize(..5)],
                ["c", "e", "g", "r"][dice.usize(..4)],
                lengths[dice.usize(..13)]
            )
        };
        format!(
            "Ch{channel} t{} r1024 {} {}\n",
            77 + 31 * u32::from(channel / 4),
            if channel == 0 { "|" } else { "" },
            (0..120).map(note).collect::<String>()
        )
    };
    let mut worst = 0;
    for mml in (0..12).map(|_| (0..6).map(&mut random).collect()).chain([SONG.to_owned()]) {
        let file = read("a", write(&read("a", mml).unwrap().song, Container::Classic).unwrap()).unwrap();
        let song = imported(&file).1;
        let (before, after) = (notes(&file.song), notes(&song));
        assert_eq!(before.len(), after.len());
        assert!(before.iter().zip(&after).all(|(a, b)| (a.0, a.1, a.2) == (b.0, b.1, b.2)));
        let loop_seconds = |song: &Song| Pass::new(song).seconds(song).1.unwrap();
        assert_near(loop_seconds(&song), loop_seconds(&file.song), 1e-3);
        // The last key-off of each channel may lie in the opening rest's share of the loop's end.
        let end = Pass::new(&song).frames(&song, vgs::RATE_HZ).length;
        worst =
            before.iter().zip(&after).filter(|(a, _)| a.3 < end).map(|(a, b)| a.3.abs_diff(b.3)).fold(worst, u64::max);
    }
    println!("{worst} samples");
    assert!(worst <= 22);
}

#[test]
fn equal_bars_share_a_pattern() {
    let text = imported(&read("a", "Ch1 v9 l1 cd ef cd cd").unwrap()).0;
    assert!(text.contains(r#"order = ["a", "b", "a", "a"]"#), "{text}");
}

#[test]
fn a_song_from_the_grid_and_its_exported_file_play_the_same_samples() {
    let jumping = tune(
        "wave = 'saw'\ngate = 60\nenvelope = { release = 0.3 }",
        "module = 'vgs'\nbpm = 171.3\nswing = 60",
        "",
        "0 C-4 i 40, 3 E-4 . . G55 M03, 5 off, 6 off, 7 G-4 . . T03 F70, 9 cut, 11 A-4 . . D02 B00",
    );
    for text in [&jumping, include_str!("../../../../../templates/vgs.keyon")] {
        let song = compile(&project(text), [0]).unwrap().bank.songs.remove(0);
        let heard = console_samples(&song, 400_000);
        for container in [Container::Classic, Container::V] {
            assert!(console_samples(&read("a", write(&song, container).unwrap()).unwrap().song, 400_000) == heard);
        }
        assert!(heard[390_000..].iter().any(|sample| sample.abs() > 4000.0));
    }
}

#[test]
fn a_second_off_does_not_start_the_release_again() {
    let keyed = |rows| {
        notes(
            &compile(&project(&tune("wave = 'saw'\ngate = 50", "module = 'vgs'", "", rows)), [0]).unwrap().bank.songs
                [0],
        )
    };
    assert_eq!(keyed("0 C-4 i, 4 off, 8 off").iter().map(|note| note.3).collect::<Vec<_>>(), [0, 5512]);
}

#[test]
fn what_the_console_cannot_hold_is_named_with_its_line() {
    for (instrument, song, channel, rows, line, cause) in [
        ("wave = 'sine'\ngain = 3", "", "", "0 C-4 i", 11, "lacks: the wave `sine`, a gain"),
        ("wave = 'saw'", "", "", "0 C-4 i, 1 C-8", 11, "C-8 is outside"),
        ("wave = 'saw'", "", "", "0 C-4 i, 1 . . . 437", 11, "VGS has no effect `4`"),
        ("wave = 'saw'", "gain = 1", "", "0 C-4 i", 5, "no gain"),
        ("wave = 'saw'", "", "mix = { pan = 1 }", "0 C-4 i", 12, "no gain, pan or sends"),
        ("wave = 'saw'", "master = 256", "", "0 C-4 i", 5, "V holds"),
        ("wave = 'saw'\nenvelope = { release = 3 }", "", "", "0 C-4 i", 11, "longer release"),
    ] {
        let text = ProjectText::parse(&tune(instrument, song, channel, rows)).unwrap();
        let fault = compile_for_console(&text.project, 0, Room::V).err().unwrap().remove(0);
        let problem = text.locate(&[fault.problem(&text.project)]).remove(0);
        assert!(problem.line == line && problem.cause.contains(cause), "{problem}");
    }
    let long = read("a", r"Ch2 r1 \e70000 c").unwrap().song;
    assert!(write(&long, Container::V).unwrap_err().starts_with("at 2.000 s, channel 2: the release is 70000"));
    let many = read("a", format!("Ch0 l64 {}", "c".repeat(17_000))).unwrap().song;
    assert!(write(&many, Container::Classic).unwrap_err().contains("65535 records"));
}
