//! Turns a song's records into the VGS console's, and finds all that it cannot play.

use std::collections::HashSet;

use indexmap::IndexSet;
use keyon_bank as bank;
use keyon_bank::vgs::{self, Operation};
use keyon_bank::{Action, FULL_VOLUME, Module, Pass, Record, Setting, Strip};

use super::{Causes, CellAddress, Event};
use crate::console::ConsoleVoice;
use crate::{Key, Name, Place, Problem, Project, Song};

/// The most that a container holds.
#[derive(Clone, Copy)]
pub struct Room {
    pub samples: u32,
    pub master: usize,
}

impl Room {
    pub const ANY: Self = Self { samples: u32::MAX, master: usize::MAX };
    pub const V: Self = Self { samples: u16::MAX as u32, master: u8::MAX as usize };
}

/// Those that lie in no cell.
pub fn song_problems(song: &Song, place: &Place, room: Room) -> Vec<Problem> {
    let (channels, most) = (place.key("channels"), Module::Vgs.most_channels());
    let of_song = [
        (song.gain_db != 0.0, place.key("gain"), "VGS has no gain; set `master` and the volumes".to_owned()),
        (
            song.master > room.master,
            place.key("master"),
            format!("V holds a master volume of {} at most; use Classic", room.master),
        ),
        (
            song.channels.len() > most,
            channels.index(most),
            format!("VGS has {most} channels, and this song has {}", song.channels.len()),
        ),
    ];
    let of_channels = song.channels.iter().enumerate().flat_map(|(index, channel)| {
        let (place, name) = (channels.index(index), &channel.name);
        [
            (
                channel.strip != Strip::default(),
                place.key("mix"),
                format!("VGS has no gain, pan or sends for channel `{name}`"),
            ),
            (channel.follow.is_some(), place.key("follow"), format!("on VGS, channel `{name}` cannot follow another")),
        ]
    });
    of_song.into_iter().chain(of_channels).filter(|it| it.0).map(|(_, place, cause)| place.problem(cause)).collect()
}

fn voice(project: &Project, name: &Name, room: Room) -> Result<ConsoleVoice, String> {
    let voice = project.instruments[name].console_voice();
    let voice = voice.map_err(|extras| format!("instrument `{name}` has what VGS lacks: {extras}"))?;
    match [("attack", voice.attack), ("release", voice.release), ("pitch-down", voice.pitch_down)]
        .into_iter()
        .find(|it| it.1 > room.samples)
    {
        Some((what, _)) => {
            Err(format!("instrument `{name}` has a longer {what} than the 2.97 s that V holds; use Classic"))
        }
        None => Ok(voice),
    }
}

/// What the console has been told of one channel. None is not known, as after a label.
#[derive(Clone, Copy, Default)]
struct Lane {
    voice: Option<ConsoleVoice>,
    last_key: Option<Key>,
    is_held: bool,
    has_volume: bool,
    told: [Option<u32>; 3],
}

impl Lane {
    /// A pitch-down is told for each note, which starts its steps anew.
    fn tell_voice(&mut self, out: &mut Vec<(Operation, u32)>, starts_note: bool) {
        let Some(voice) = self.voice else { return };
        let settings = [
            (Operation::Attack, voice.attack),
            (Operation::Release, voice.release),
            (Operation::PitchDown, voice.pitch_down),
        ];
        for ((operation, value), told) in settings.into_iter().zip(&mut self.told) {
            if told.replace(value) != Some(value) || starts_note && operation == Operation::PitchDown && value > 0 {
                out.push((operation, value));
            }
        }
    }

    fn play(&mut self, key: Option<Key>, out: &mut Vec<(Operation, u32)>) -> Result<(), String> {
        let (Some(key), Some(voice)) = (key, self.voice) else { return Ok(()) };
        self.tell_voice(out, true);
        out.extend((!std::mem::replace(&mut self.has_volume, true)).then_some((Operation::Volume, FULL_VOLUME.into())));
        (self.last_key, self.is_held) = (Some(key), true);
        voice.key_on(key).map(|value| out.push((Operation::KeyOn, value)))
    }

    /// `has_note` is whether a note starts at the same time.
    fn operations(
        &mut self,
        action: Action,
        voices: &[Result<ConsoleVoice, String>],
        has_note: bool,
    ) -> Result<Vec<(Operation, u32)>, String> {
        let mut out = Vec::new();
        match action {
            Action::KeyOn { key } => self.play(Key::from_midi(key.into()), &mut out)?,
            Action::Retrigger => self.play(self.last_key, &mut out)?,
            // A second key-off would start the release again, at full level.
            Action::KeyOff => out.extend(std::mem::take(&mut self.is_held).then_some((Operation::KeyOff, 0))),
            Action::Cut => {
                out.extend([(Operation::Release, 0), (Operation::KeyOff, 0)]);
                (self.is_held, self.told[1]) = (false, Some(0));
            }
            Action::Set { setting: Setting::Instrument, value } => {
                self.voice = voices[value as usize].clone().ok();
                if !has_note {
                    self.tell_voice(&mut out, false);
                }
                voices[value as usize].clone()?;
            }
            Action::Set { setting: Setting::Volume, value } => {
                self.has_volume = true;
                out.push((Operation::Volume, value as u32));
            }
            Action::Set { .. } | Action::Bend { .. } => {}
        }
        Ok(out)
    }
}

/// `song` has the `wave` module's records, and `sources` the event of each.
pub fn translate(
    song: &bank::Song,
    (events, sources): (&[Event], &[Option<u32>]),
    (project, used): (&Project, &IndexSet<Name>),
    master: usize,
    room: Room,
) -> Result<Vec<Record>, Causes> {
    let voices: Vec<_> = used.iter().map(|name| voice(project, name, room)).collect();
    let (pass, mut lanes) = (Pass::new(song), [Lane::default(); vgs::CHANNELS as usize]);
    let (mut translated, mut causes, mut told) = (vec![None; song.records.len()], Causes::new(), HashSet::new());
    let mut first_offs: [Option<usize>; vgs::CHANNELS as usize] = Default::default();
    let (loop_step, mut has_note_in_loop) = (pass.loop_step.unwrap_or(usize::MAX), [false; vgs::CHANNELS as usize]);
    let order = pass.steps.iter().map(|&(index, _)| index).chain(0..song.records.len());
    for (step, index) in order.enumerate() {
        if step == pass.steps.len() {
            // A note that is held across the jump needs the key-off that had nothing to release on first arrival.
            for (off, _) in first_offs.iter().zip(lanes).filter(|(_, lane)| lane.is_held) {
                off.iter().for_each(|&off| translated[off] = Some(vec![(Operation::KeyOff, 0)]));
            }
        }
        match song.records[index] {
            _ if translated[index].is_some() => {}
            Record::Label | Record::Jump { .. } | Record::End => {
                lanes.iter_mut().for_each(|lane| lane.told = Default::default())
            }
            Record::Channel { channel, action } => {
                let (number, spot) = (
                    usize::from(channel),
                    sources[index].map_or(CellAddress::default(), |source| events[source as usize].spot()),
                );
                let same_cell = song.records[index..]
                    .iter()
                    .take_while(|it| matches!(it, Record::Channel { channel: other, .. } if *other == channel));
                match lanes[number].operations(action, &voices, { same_cell }.any(|it| it.is_key_on())) {
                    Ok(operations) => translated[index] = Some(operations),
                    Err(cause) => causes.extend(told.insert(cause.clone()).then_some((Some(spot), cause))),
                }
                if step >= loop_step && !has_note_in_loop[number] {
                    has_note_in_loop[number] = song.records[index].is_key_on();
                    first_offs[number] = first_offs[number].or((action == Action::KeyOff).then_some(index));
                }
            }
            _ => {}
        }
    }
    if causes.is_empty() { Ok(assembled(&song.records, translated, master)) } else { Err(causes) }
}

fn assembled(records: &[Record], translated: Vec<Option<Vec<(Operation, u32)>>>, master: usize) -> Vec<Record> {
    let mut out = vec![Record::Vgs { channel: 0, operation: Operation::Master, value: master as u32 }];
    let mut new_indices = Vec::with_capacity(records.len());
    for (&record, operations) in records.iter().zip(translated) {
        new_indices.push(out.len() as u32);
        match record {
            Record::Channel { channel, .. } => {
                out.extend(operations.into_iter().flatten().map(|(operation, value)| Record::Vgs {
                    channel,
                    operation,
                    value,
                }));
            }
            _ => out.push(record),
        }
    }
    for record in &mut out {
        if let Record::Jump { target } = record {
            *target = new_indices[*target as usize];
        }
    }
    out
}
