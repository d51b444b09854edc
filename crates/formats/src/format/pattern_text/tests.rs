//! Blocks as the two trackers copy them.

use super::{CopiedBlock, PasteTarget, PatternTextError, read};
use crate::format::remark::texts;

fn block(text: &str) -> Result<CopiedBlock, PatternTextError> {
    let instruments = ["bass", "lead", "organ-05"].map(|name| name.parse().unwrap());
    read(text, &PasteTarget { instruments: &instruments, row_seconds: 0.12 }).unwrap()
}

/// Each row's copied fields, with `|` between the channels and without the empty fields at a cell's end.
fn rows(text: &str) -> Vec<String> {
    let cell_text =
        |copied: &super::CopiedCell| copied.cell.fields_text(copied.fields.clone()).trim_end_matches(" .").to_owned();
    block(text).unwrap().rows.iter().map(|row| row.iter().map(cell_text).collect::<Vec<_>>().join(" | ")).collect()
}

#[test]
fn openmpts_effects_become_keyons_and_end_with_their_rows() {
    let it =
        "ModPlug Tracker  IT\r\n|C-501v32H44|D#405...J47\r\n|........D02|===..p00...\r\n|E-502...SD3|^^^........\r\n";
    assert_eq!(
        rows(it),
        ["C-5 bass 40 444 | D#4 organ-05 . 047", ". . . C2C 400 | off . . 800 000", "E-5 lead 7F G80 | cut"]
    );

    let xm = "ModPlug Tracker  XM\n|C-501d02102\n|G-5.....310\n|.....v64...\n";
    assert_eq!(rows(xm), ["C-5 bass . C6B 50A", "G-5 . . 32A", ". . 7F 300"]);
}

#[test]
fn only_the_columns_that_were_selected_are_copied() {
    let openmpt = block("ModPlug Tracker MOD\n|        C20|C-5        \n").unwrap();
    let furnace = block("org.tildearrow.furnace - Pattern Data (212)\n2\n0F....|C-4|").unwrap();
    let fields = |block: &CopiedBlock| block.rows[0].iter().map(|copied| copied.fields.clone()).collect::<Vec<_>>();
    assert_eq!(fields(&openmpt), [2..7, 0..1]);
    assert_eq!(fields(&furnace), [2..7, 0..1]);
}

#[test]
fn furnaces_volumes_and_effects_become_keyons() {
    let text = "org.tildearrow.furnace - Pattern Data (212)\n0\nC-4000F0037ED03|A#2057F....|\n.....08....0A01|===..40E580|\nOFF............|REL........|";
    assert_eq!(rows(text), ["C-4 bass 7F 037 G80 | A#2 organ-05 7F", ". . 44 A01 | off . 40 P80", "cut | off"]);
}

#[test]
fn what_has_no_match_is_counted_and_a_bad_field_is_refused() {
    let remarks = block("org.tildearrow.furnace - Pattern Data (212)\n0\nc+109..1201|\n.......1202|").unwrap().remarks;
    assert_eq!(
        texts(&remarks),
        [
            "notes outside C-0 to B-8 were left out: 1",
            "numbers of instruments that the project lacks were left out: 1",
            "effects that Keyon has no match for were left out: 2",
        ]
    );
    let error = block("ModPlug Tracker  IT\n|C-501......\n|Hé501......").unwrap_err();
    assert_eq!(error.to_string(), "row 1 of the copy has `Hé5` where a note should be");
}
