//! The rules that every project in memory keeps. A song that keeps them may still not compile.

use std::collections::HashMap;

use keyon_bank as bank;
use keyon_bank::{CurveTarget, Field, GAIN, Generator, MacroTarget, Parameters, Table, limits};

use super::{
    BuildSettings, Channel, Follow, Instrument, MidiPatch, Name, Place, Problem, Project, Song, Sound, SoundLayer,
};

#[derive(Default)]
struct Findings(Vec<Problem>);

impl Findings {
    fn add(&mut self, place: Place, cause: impl ToString) {
        self.0.push(place.problem(cause.to_string()));
    }

    fn number(&mut self, table: &Place, field: Field, value: f32) {
        if let Err(error) = field.check(value) {
            self.add(table.key(field.key), error);
        }
    }

    fn group(&mut self, table: &Place, mut group: impl Parameters) {
        group.fields().for_each(|(field, value)| self.number(table, field, *value));
    }

    fn count(&mut self, place: Place, what: &str, count: usize, most: usize) {
        if count > most {
            self.add(place, format!("there are {count} {what}; the limit is {most}"));
        }
    }

    fn unique(&mut self, names: impl Iterator<Item = (Name, Place)>) {
        let mut seen = HashMap::new();
        for (name, place) in names {
            if let Some(other) = seen.insert(name.folded(), name.clone()) {
                self.add(
                    place,
                    format!("the name `{name}` is taken by `{other}`; case, `-` and `_` do not tell names apart"),
                );
            }
        }
    }
}

fn placed<'a>(group: &'a str, names: impl Iterator<Item = &'a Name>) -> impl Iterator<Item = (Name, Place)> {
    names.map(move |name| (name.clone(), Place::of(group, name)))
}

impl Project {
    pub fn problems(&self) -> Vec<Problem> {
        let mut found = Findings::default();
        let root = Place::default();
        found.group(&root.key("equalizer"), self.equalizer);
        found.count(root.key("waves"), "waves and samples", self.waves.len() + self.samples.len(), limits::WAVES);
        found.count(root.key("instruments"), "instruments", self.instruments.len(), limits::INSTRUMENTS);
        found.count(root.key("songs"), "songs", self.songs.len(), limits::SONGS);
        found.count(root.key("sounds"), "sounds", self.sounds.len(), limits::SOUNDS);
        found.number(&root.key("build"), BuildSettings::RATE, self.build.rate_hz as f32);
        found.group(&root.key("sound_bus"), self.sound_bus);
        let built_in = super::BUILT_IN_WAVES.into_iter().map(|(name, _)| (Name::from_any(name), root.clone()));
        found.unique(built_in.chain(placed("waves", self.waves.keys())).chain(placed("samples", self.samples.keys())));
        found.unique(placed("instruments", self.instruments.keys()));
        found.unique(placed("songs", self.songs.keys()).chain(placed("sounds", self.sounds.keys())));

        for (name, steps) in &self.waves {
            if let Err(cause) = Generator::Table(Table::Drawn(steps.clone())).check() {
                found.add(Place::of("waves", name).key("steps"), cause);
            }
        }
        for (name, sample) in &self.samples {
            if let Err(cause) = Generator::Sample(sample.clone()).check() {
                found.add(Place::of("samples", name), cause);
            }
        }
        for (name, instrument) in &self.instruments {
            self.check_instrument(&mut found, &Place::of("instruments", name), instrument);
        }
        for (name, song) in &self.songs {
            check_song(&mut found, &Place::of("songs", name), song);
        }
        for (name, sound) in &self.sounds {
            self.check_sound(&mut found, &Place::of("sounds", name), sound);
        }
        found.0
    }

    fn check_wave(&self, found: &mut Findings, place: Place, wave: &Name) {
        if self.wave(wave).is_none() {
            let known: Vec<_> = self.wave_names().take(12).map(String::from).collect();
            found.add(place, format!("there is no wave or sample `{wave}`; there are {}", known.join(", ")));
        }
    }

    fn check_sound(&self, found: &mut Findings, place: &Place, sound: &Sound) {
        found.number(place, GAIN, sound.playback.gain_db);
        if let Err(cause) = (bank::Playback { gain_db: 0.0, ..sound.playback }).check_loop() {
            found.add(place.key("loop"), cause);
        }
        found.group(&place.key("variation"), sound.variation);
        let layers = place.key("layers");
        found.count(layers.index(limits::LAYERS), "layers", sound.layers.len(), limits::LAYERS);
        if sound.layers.is_empty() {
            found.add(layers.clone(), "a sound needs a layer");
        }
        for (index, layer) in sound.layers.iter().enumerate() {
            let place = layers.index(index);
            self.check_wave(found, place.key("wave"), &layer.generators[0]);
            check_layer(found, &place, layer);
        }
    }

    fn check_instrument(&self, found: &mut Findings, place: &Place, instrument: &Instrument) {
        found.count(place.key("more_waves"), "waves", instrument.voice.generators.len(), limits::WAVES_IN_A_LAYER);
        for (index, wave) in instrument.voice.generators.iter().enumerate() {
            self.check_wave(found, place.key(if index == 0 { "wave" } else { "more_waves" }), wave);
        }
        if let Some(sound) = instrument.sound.as_ref().filter(|sound| !self.sounds.contains_key(*sound)) {
            found.add(place.key("sound"), format!("there is no sound `{sound}`"));
        }
        found.group(place, instrument.voice.tone);
        found.number(place, Instrument::GATE, instrument.gate_percent);
        found.number(place, Instrument::PITCH_DOWN, instrument.pitch_down_seconds);
        match instrument.midi {
            Some(MidiPatch::Program(program)) => found.number(place, MidiPatch::PROGRAM, program as f32),
            Some(MidiPatch::Drum(key)) => found.number(place, MidiPatch::DRUM, key as f32),
            None => {}
        }
        found.group(&place.key("envelope"), instrument.voice.envelope);
        found.group(&place.key("filter"), instrument.voice.filter.unwrap_or_default());
        found.group(&place.key("filter_envelope"), instrument.voice.filter_envelope);
        found.group(&place.key("vibrato"), instrument.voice.vibrato);
        for target in MacroTarget::ALL {
            if let Some(Err(cause)) = instrument.voice.macros[target as usize].as_ref().map(|steps| steps.check(target))
            {
                found.add(place.key("macros").key(target.field().key), cause);
            }
        }
    }
}

fn check_layer(found: &mut Findings, place: &Place, layer: &SoundLayer) {
    found.number(place, bank::Timing::START, layer.timing.start_seconds);
    found.number(place, Sound::LENGTH, layer.timing.length_seconds);
    found.number(place, bank::Timing::REPEAT, layer.timing.repeat_seconds);
    found.number(place, bank::Timing::PHASE, layer.timing.phase);
    found.group(place, layer.tone);
    found.group(place, layer.placement);
    found.group(&place.key("envelope"), layer.envelope);
    found.group(&place.key("filter"), layer.filter.unwrap_or_default());
    found.group(&place.key("vibrato"), layer.vibrato);
    found.group(&place.key("punch"), layer.punch);
    found.group(&place.key("flanger"), layer.flanger);
    found.group(&place.key("crush"), layer.crush);
    found.group(&place.key("low_cut"), layer.low_cut);
    found.count(place.key("jumps"), "jumps", layer.jumps.len(), limits::JUMPS);
    layer.jumps.iter().enumerate().for_each(|(index, jump)| found.group(&place.key("jumps").index(index), *jump));
    for target in CurveTarget::ALL {
        if let Some(Err(cause)) = layer.curve_for(target).map(|curve| curve.check(target)) {
            let table = if target == CurveTarget::Cutoff { place.key("filter") } else { place.clone() };
            found.add(table.key(target.field().key), cause);
        }
    }
}

fn check_song(found: &mut Findings, place: &Place, song: &Song) {
    found.number(place, Song::BPM, song.bpm);
    found.number(place, Song::ROWS_PER_BEAT, song.rows_per_beat as f32);
    found.number(place, Song::BEATS_PER_BAR, song.beats_per_bar as f32);
    found.number(place, Song::ROWS, song.rows as f32);
    found.number(place, Song::MASTER, song.master as f32);
    found.number(place, Song::SWING, song.swing_percent);
    found.number(place, GAIN, song.gain_db);
    found.count(place.key("groove"), "steps in the groove", song.groove.len(), Song::MOST_GROOVE_STEPS);
    song.groove.iter().for_each(|&step| found.number(place, Song::GROOVE_STEP, step as f32));
    found.group(&place.key("echo"), song.echo);
    found.group(&place.key("reverb"), song.reverb);
    for (index, position) in song.positions.iter().enumerate().filter(|(_, position)| **position != Default::default())
    {
        let place = place.key("positions").key(index);
        found.number(&place, Song::ROWS, position.rows.unwrap_or(1) as f32);
        found.number(&place, Song::BPM, position.bpm.unwrap_or(1.0));
    }
    let sections = song.positions.iter().enumerate().filter_map(|(index, position)| {
        Some((position.section.as_ref()?.name.clone(), place.key("positions").key(index).key("section")))
    });
    found.count(place.key("positions"), "sections", sections.clone().count(), limits::SECTIONS);
    found.unique(sections);
    let cues: std::collections::HashSet<_> =
        song.positions.iter().flat_map(|position| position.cues.values()).collect();
    found.count(place.key("positions"), "names of cues", cues.len(), limits::CUE_NAMES);

    let channels = place.key("channels");
    let positions = song.positions.len();
    found.count(channels.index(limits::CHANNELS), "channels", song.channels.len(), limits::CHANNELS);
    found.count(channels.index(0).key("order"), "positions", positions, Song::MOST_POSITIONS);
    if song.channels.is_empty() || positions == 0 {
        return found
            .add(channels.index(0).key("order"), "a song needs a channel with at least one entry in its order");
    }
    if let Some(position) = song.loop_position.filter(|&position| position >= positions) {
        found
            .add(place.key("loop"), format!("the loop goes to position {position}, but the last is {}", positions - 1));
    }
    let names = song.channels.iter().enumerate();
    found.unique(names.map(|(index, channel)| (channel.name.clone(), channels.index(index).key("name"))));
    for (index, channel) in song.channels.iter().enumerate() {
        check_channel(found, &channels.index(index), song, channel);
    }
}

fn check_channel(found: &mut Findings, place: &Place, song: &Song, channel: &Channel) {
    found.group(&place.key("mix"), channel.strip);
    found.number(place, Channel::EFFECT_COLUMNS, channel.effect_columns as f32);
    found.unique(channel.patterns.keys().map(|name| (name.clone(), place.key("patterns").key(name))));
    for (name, pattern) in &channel.patterns {
        if let Some(rows_per_beat) = pattern.rows_per_beat {
            found.number(&place.key("styles").key(name), Song::ROWS_PER_BEAT, rows_per_beat as f32);
        }
    }
    let (own, first) = (channel.order.len(), song.positions.len());
    if own != first {
        found.add(
            place.key("order"),
            format!("this order has {own} entries and the first has {first}; `.` is an empty one"),
        );
    }
    for (index, entry) in channel.order.iter().enumerate() {
        if let Some(entry) = entry.as_ref().filter(|entry| !channel.patterns.contains_key(&entry.pattern)) {
            let cause = format!("channel `{}` has no pattern `{}`", channel.name, entry.pattern);
            found.add(place.key("order").index(index), cause);
        }
    }

    let Some(follow) = &channel.follow else { return };
    let place = place.key("follow");
    found.number(&place, Follow::DELAY, follow.delay_rows);
    found.number(&place, bank::Follow::VOLUME, follow.volume);
    found.number(&place, bank::Follow::DETUNE, follow.detune_cents);
    match song.channel_index(&follow.leader) {
        None => found.add(place, format!("there is no channel `{}` to follow", follow.leader)),
        Some(leader) if song.channels[leader].follow.is_some() => {
            found.add(place, format!("`{}` cannot be followed, as it follows a channel itself", follow.leader));
        }
        Some(_) => {}
    }
}
