//! Commands on channels. Mute and solo are not part of the project.

use std::collections::HashSet;
use std::sync::Arc;

use keyon_bank::Module;

use super::{Editor, Field, Selection};
use keyon_project::{Channel, EFFECT_COLUMNS, Name};

pub fn blank_channel(name: Name, positions: usize) -> Arc<Channel> {
    let order = vec![None; positions];
    Arc::new(Channel {
        name,
        order,
        patterns: Default::default(),
        strip: Default::default(),
        layer: None,
        follow: None,
        effect_columns: 1,
    })
}

fn toggle(names: &mut HashSet<Name>, name: Name) {
    if !names.remove(&name) {
        names.insert(name);
    }
}

impl Editor {
    /// To the right of the cursor's.
    pub fn add_channel(&mut self) {
        self.selection = Selection::None;
        self.edit("add channel", |draft| {
            let (index, song) = (draft.cursor.channel + 1, draft.song());
            if song.module == Module::Vgs && song.channels.len() >= song.module.most_channels() {
                return Err(format!("VGS has {} channels", song.module.most_channels()));
            }
            let name = Name::from_any(&format!("ch-{}", song.channels.len() + 1));
            let name = name.made_unique(song.channels.iter().map(|channel| &channel.name));
            song.channels.insert(index, blank_channel(name, song.positions.len()));
            (draft.cursor.channel, draft.cursor.column) = (index, Default::default());
            Ok(())
        });
    }

    /// Channels that followed it stop following.
    pub fn delete_channel(&mut self) {
        self.selection = Selection::None;
        self.edit("delete channel", |draft| {
            let (index, channels) = (draft.cursor.channel, &mut draft.song().channels);
            if channels.len() == 1 {
                return Err("a song needs at least one channel".into());
            }
            let gone = channels.remove(index);
            channels
                .iter_mut()
                .for_each(|it| _ = Arc::make_mut(it).follow.take_if(|follow| follow.leader == gone.name));
            Ok(())
        });
    }

    pub fn shift_channel(&mut self, by: isize) {
        self.selection = Selection::None;
        self.edit("move channel", |draft| {
            let from = draft.cursor.channel;
            let to = from.saturating_add_signed(by).min(draft.song().channels.len() - 1);
            draft.song().channels.swap(from, to);
            draft.cursor.channel = to;
            Ok(())
        });
    }

    pub fn rename_channel(&mut self, name: Name) -> bool {
        let old = self.channel().name.clone();
        let is_done = self.edit("rename channel", |draft| {
            for channel in draft.song().channels.iter_mut().map(Arc::make_mut) {
                let leader = channel.follow.as_mut().map(|follow| &mut follow.leader);
                leader
                    .into_iter()
                    .chain([&mut channel.name])
                    .filter(|it| **it == old)
                    .for_each(|it| *it = name.clone());
            }
            Ok(())
        });
        for names in [&mut self.muted, &mut self.soloed] {
            if is_done && names.contains(&old) {
                names.insert(name.clone());
            }
        }
        is_done
    }

    pub fn change_effect_columns(&mut self, by: isize) {
        let shown = Field::count_in(self.channel()) - Field::Effect(0).index();
        let wanted = shown.saturating_add_signed(by).clamp(1, EFFECT_COLUMNS);
        self.edit("change effect columns", |draft| {
            let channel = draft.channel(draft.cursor.channel);
            channel.effect_columns = wanted;
            let is_shown_as_wanted = Field::count_in(channel) == Field::Effect(wanted).index();
            is_shown_as_wanted.then_some(()).ok_or("the last column still holds effects".into())
        });
    }

    pub fn toggle_mute(&mut self, channel: usize) {
        let name = self.song().channels[channel].name.clone();
        toggle(&mut self.muted, name);
    }

    pub fn toggle_solo(&mut self, channel: usize) {
        let name = self.song().channels[channel].name.clone();
        toggle(&mut self.soloed, name);
    }

    pub fn is_muted(&self, channel: usize) -> bool {
        self.muted.contains(&self.song().channels[channel].name)
    }

    pub fn is_soloed(&self, channel: usize) -> bool {
        self.soloed.contains(&self.song().channels[channel].name)
    }

    pub fn hear_all_channels(&mut self) {
        self.muted.clear();
        self.soloed.clear();
    }

    /// One bit for each channel that mute or solo silences.
    pub fn silenced_mask(&self) -> u32 {
        let channels = 0..self.song().channels.len();
        let has_solo = channels.clone().any(|channel| self.is_soloed(channel));
        channels.filter(|&it| if has_solo { !self.is_soloed(it) } else { self.is_muted(it) }).map(|it| 1 << it).sum()
    }
}
