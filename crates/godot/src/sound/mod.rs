//! The nodes that play a sound at their place, and what the two have in common.

mod in_2d;
mod in_3d;

use godot::classes::Engine;
use godot::prelude::*;
use keyon_engine::{Error, Handle, PlayId};

use crate::bank::KeyonBank;
use crate::player::KeyonPlayer;
use crate::player::sharing::player_for;

/// A node's plays that may not be over yet.
#[derive(Default)]
struct Plays(Vec<Play>);

struct Play {
    player: Gd<KeyonPlayer>,
    id: PlayId,
    loops: bool,
}

/// What a node says of the sound that it plays.
struct SoundChoice<'a> {
    bank: Option<&'a Gd<KeyonBank>>,
    name: String,
    bus: &'a StringName,
}

impl Plays {
    /// Starts a play, with the player that the sound belongs to. Returns whether it has started.
    fn start(
        &mut self,
        node: &Gd<Node>,
        sound: SoundChoice,
        play: impl FnOnce(&mut Handle, &str) -> Result<PlayId, Error>,
    ) -> bool {
        let Some((bank, mut player)) = sound.bank.and_then(|bank| Some((bank, player_for(bank, sound.bus, node)?)))
        else {
            godot_error!("{}: it needs a bank, and to be in the tree", node.get_name());
            return false;
        };
        let Some(id) = player.bind_mut().call(|handle| play(handle, &sound.name)) else { return false };
        self.0.push(Play { player, id, loops: bank.bind().bank.sound_loops(&sound.name) });
        true
    }

    /// Makes a call for each play, and forgets those that are over.
    fn update(&mut self, call: impl Fn(&mut KeyonPlayer, &Play) -> bool) {
        self.0.retain(|play| play.player.is_instance_valid() && play.player.bind().is_playing(play.id));
        for play in &self.0 {
            call(&mut play.player.clone().bind_mut(), play);
        }
    }

    fn release(&mut self) {
        self.update(|player, play| player.request(|handle| handle.release_sound(play.id)));
    }

    fn stop(&mut self) {
        self.update(|player, play| player.request(|handle| handle.stop_sound(play.id)));
        self.0.clear();
    }

    /// Ends the loops of a node that leaves the tree. Its other plays ring out, as an enemy's last sound should.
    fn leave(&mut self) {
        self.0.retain(|play| play.loops);
        self.release();
        self.0.clear();
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn is_in_game() -> bool {
    !Engine::singleton().is_editor_hint()
}
