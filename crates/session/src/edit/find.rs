//! Find and replace, with cells written as in the project file.

use std::collections::HashSet;

use super::{Editor, Selection};
use keyon_project::compile::CellAddress;
use keyon_project::{Cell, Effect, EffectKind, Name, Note};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    Selection,
    Channel,
    #[default]
    Song,
}

/// Each field is text; an empty one matches anything, or changes nothing.
///
/// An effect's letter alone stands for any value. In a replacement, `.` empties the field.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fields {
    pub note: String,
    pub instrument: String,
    pub volume: String,
    pub effect: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Search {
    pub find: Fields,
    pub replace: Fields,
    pub scope: Scope,
}

/// The outer `None` is a field left blank.
struct Parsed {
    note: Option<Option<Note>>,
    instrument: Option<Option<Name>>,
    volume: Option<Option<u8>>,
    effect: Option<Option<(EffectKind, Option<u8>)>>,
}

impl Parsed {
    fn matches_effect(&self, effect: Option<Effect>) -> bool {
        match (self.effect, effect) {
            (Some(Some((kind, value))), Some(effect)) => {
                effect.kind == kind && value.is_none_or(|it| it == effect.value)
            }
            (Some(Some(_)), None) | (Some(None), Some(_)) => false,
            _ => true,
        }
    }

    fn matches(&self, cell: &Cell) -> bool {
        self.note.is_none_or(|note| note == cell.note)
            && self.instrument.as_ref().is_none_or(|name| *name == cell.instrument)
            && self.volume.is_none_or(|volume| volume == cell.volume)
            && cell.effects.iter().any(|&effect| self.matches_effect(effect))
    }

    fn apply(&self, found_by: &Self, cell: &mut Cell) {
        cell.note = self.note.unwrap_or(cell.note);
        cell.instrument = self.instrument.clone().unwrap_or(cell.instrument.take());
        cell.volume = self.volume.unwrap_or(cell.volume);
        let is_target = |effect: &&mut Option<Effect>| found_by.matches_effect(**effect);
        if let (Some(new), Some(target)) = (self.effect, cell.effects.iter_mut().find(is_target)) {
            let old_value = target.map_or(0, |effect| effect.value);
            *target = new.map(|(kind, value)| Effect { kind, value: value.unwrap_or(old_value) });
        }
    }
}

impl Editor {
    fn parse_fields(&self, fields: &Fields) -> Result<Parsed, String> {
        let effect = fields.effect.trim();
        let is_letter_alone = effect.len() == 1 && effect != ".";
        let effect = if is_letter_alone { &format!("{effect}00") } else { effect };
        let texts = [fields.note.trim(), fields.instrument.trim(), fields.volume.trim(), effect];
        let mut cell = Cell::default();
        texts.iter().enumerate().try_for_each(|(field, text)| cell.set_field_text(field, text))?;
        let instruments = &self.project.instruments;
        let instrument = cell.instrument.map(|name| {
            let numbered = usize::from_str_radix(name.as_str(), 16).ok().and_then(|it| instruments.get_index(it));
            name.among(instruments.keys()).or(numbered.map(|(name, _)| name)).unwrap_or(&name).clone()
        });
        let [note, has_instrument, volume, effect] = texts.map(|text| !text.is_empty());
        Ok(Parsed {
            note: note.then_some(cell.note),
            instrument: has_instrument.then_some(instrument),
            volume: volume.then_some(cell.volume),
            effect: effect.then_some(cell.effects[0].map(|it| (it.kind, (!is_letter_alone).then_some(it.value)))),
        })
    }

    /// In the order of position, channel and row.
    pub fn matches(&self, search: &Search) -> Result<Vec<CellAddress>, String> {
        if search.find == Fields::default() {
            return Err("fill in a field to find".into());
        }
        let (query, song, block) = (self.parse_fields(&search.find)?, self.song(), self.block());
        let is_in_scope = |spot: &CellAddress| match search.scope {
            Scope::Selection => {
                spot.position == self.cursor.position
                    && block.rows.contains(&spot.row)
                    && block.lanes.iter().any(|(channel, _)| *channel == spot.channel)
            }
            Scope::Channel => spot.channel == self.cursor.channel,
            Scope::Song => true,
        };
        let mut spots = Vec::new();
        for position in 0..song.positions.len() {
            for (channel, lane) in song.channels.iter().enumerate().filter(|(_, lane)| lane.follow.is_none()) {
                let Some(pattern) = lane.pattern_at(position) else { continue };
                let cells = pattern.cells.range(..song.channel_clock(channel, position).rows);
                let found = cells.filter(|(_, cell)| query.matches(cell)).map(|(&row, _)| CellAddress {
                    position,
                    channel,
                    row,
                });
                spots.extend(found.filter(is_in_scope));
            }
        }
        Ok(spots)
    }

    pub fn find_next(&mut self, search: &Search) {
        let here = (self.cursor.position, self.cursor.channel, self.cursor.row);
        match self.matches(search) {
            Ok(spots) if spots.is_empty() => self.notify("Nothing matches"),
            Ok(spots) => {
                let index = spots.iter().position(|spot| (spot.position, spot.channel, spot.row) > here).unwrap_or(0);
                let selection = if search.scope == Scope::Selection { self.selection } else { Selection::None };
                self.go_to(spots[index]);
                self.selection = selection;
                self.notify(format!("Match {} of {}", index + 1, spots.len()));
            }
            Err(cause) => self.notify_error(format!("Cannot find: {cause}")),
        }
    }

    pub fn go_to(&mut self, spot: CellAddress) {
        (self.cursor.position, self.cursor.channel) = (spot.position, spot.channel);
        self.go_to_row(spot.row);
    }

    pub fn replace_all(&mut self, search: &Search) {
        let song = self.song().clone();
        let parsed = (self.parse_fields(&search.find), self.parse_fields(&search.replace), self.matches(search));
        // A pattern that is used twice is changed once.
        let mut changed = HashSet::new();
        let is_done = self.edit("replace", |draft| {
            let (query, replacement) = (parsed.0?, parsed.1?);
            if let Some(name) =
                replacement.instrument.iter().flatten().find(|it| !draft.project.instruments.contains_key(*it))
            {
                return Err(format!("there is no instrument `{name}`"));
            }
            for CellAddress { position, channel, row } in parsed.2? {
                let pattern = song.channels[channel].order[position].as_ref().map(|entry| &entry.pattern);
                if changed.insert((channel, pattern, row)) {
                    draft.update(channel, position, row, |cell| replacement.apply(&query, cell))?;
                }
            }
            Ok(())
        });
        if is_done {
            self.notify(format!("Replaced in {} rows", changed.len()));
        }
    }
}
