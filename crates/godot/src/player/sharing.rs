//! Finds the player for a sound node. Sounds that share one also share its groups, its voices and its music.

use std::cell::RefCell;

use godot::classes::node::ProcessMode;
use godot::prelude::*;

use super::KeyonPlayer;
use crate::bank::KeyonBank;

thread_local! {
    /// The players that have been in the tree, oldest first, and those that are about to be.
    static PLAYERS: RefCell<Vec<InstanceId>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn offer(player: InstanceId) {
    PLAYERS.with_borrow_mut(|players| {
        players.retain(|known| known.lookup_validity() && *known != player);
        players.push(player);
    });
}

/// The running player that has this bank and this bus. If there is none, one is added to the root of `node`'s tree.
pub fn player_for(bank: &Gd<KeyonBank>, bus: &StringName, node: &Gd<Node>) -> Option<Gd<KeyonPlayer>> {
    let known = PLAYERS.with_borrow(Vec::clone);
    let players = known.into_iter().filter_map(|id| Gd::<KeyonPlayer>::try_from_instance_id(id).ok());
    // One of the game's own is preferred, as its music can then be ducked.
    let fitting = players.filter(|player| fits(player, bank, bus)).min_by_key(|player| player.bind().is_automatic);
    fitting.or_else(|| add_player(bank, bus, node))
}

fn fits(player: &Gd<KeyonPlayer>, bank: &Gd<KeyonBank>, bus: &StringName) -> bool {
    let own = player.bind();
    let is_running = if player.is_inside_tree() { player.can_process() } else { own.is_automatic };
    let has_bank = own.bank.as_ref() == Some(bank) || own.added_banks.iter().any(|added| added.resource == *bank);
    is_running && has_bank && own.bus == *bus
}

fn add_player(bank: &Gd<KeyonBank>, bus: &StringName, node: &Gd<Node>) -> Option<Gd<KeyonPlayer>> {
    let tree = node.get_tree_or_null()?;
    let mut root = tree.get_root()?;

    let mut player = KeyonPlayer::new_alloc();
    {
        let mut own = player.bind_mut();
        own.bank = Some(bank.clone());
        own.bus = bus.clone();
        own.is_automatic = true;
    }
    // A sound that is played during a pause is a menu's.
    if tree.is_paused() {
        player.set_process_mode(ProcessMode::ALWAYS);
    }
    offer(player.instance_id());
    // The root takes no child while it is making a scene ready.
    root.call_deferred("add_child", &[player.to_variant()]);
    Some(player)
}
