//! A bank that is refused says why.

use keyon_bank::{
    BankData, ChannelSetup, Curve, CurveTarget, DecodeError, Error, Generator, Instrument, Malformation, Packing,
    Record, Song, SongError, Voice, decode, encode, seal,
};

/// The message for a bank whose second instrument has this voice.
fn message_for(voice: Voice) -> String {
    let valid = Instrument::of_one(Voice::new(Generator::Noise));
    let bank = BankData { instruments: vec![valid, Instrument::of_one(voice)], ..BankData::default() };
    bank.validate().unwrap_err().to_string()
}

#[test]
fn a_number_out_of_range_is_named_with_its_instrument_and_its_range() {
    let mut voice = Voice::new(Generator::Noise);
    voice.crush.bits = 17.0;
    assert_eq!(message_for(voice), "instrument 1: bits must be from 1 to 16 bit, not 17");
}

#[test]
fn a_curve_that_goes_back_in_time_is_refused() {
    let mut voice = Voice::new(Generator::Noise);
    voice.curves[CurveTarget::Pitch as usize] = Some(Curve::through([[0.5, 100.0], [0.25, 200.0]]));
    assert_eq!(message_for(voice), "instrument 1: a curve's points go in order of time, but 0.25 s comes after 0.5 s");
}

#[test]
fn a_jump_must_go_to_a_label() {
    let records = vec![Record::Wait { ticks: 1 }, Record::Jump { target: 0 }];
    let song = Song { channels: vec![ChannelSetup::default()], records, ..Song::default() };
    assert_eq!(song.validate(0), Err(SongError::BadOperand { index: 1 }));
}

#[test]
fn another_kind_of_file_is_not_a_bank() {
    assert_eq!(decode(b"RIFF"), Err(Error::Decode(DecodeError::NoSignature)));
}

#[test]
fn a_file_that_is_cut_short_fails_its_checksum() {
    let mut file = encode(&BankData::default()).unwrap();
    file.pop();
    assert_eq!(decode(&file), Err(Error::Decode(DecodeError::WrongChecksum)));
}

#[test]
fn a_chunk_that_is_longer_than_the_body_is_malformed() {
    let error = decode(&seal(b"SONG\x09", Packing::Deflated)).unwrap_err();
    assert_eq!(error, Error::Decode(Malformation::BlockCutShort.into()));
    assert_eq!(error.to_string(), "the bank is malformed: a block is cut short");
}
