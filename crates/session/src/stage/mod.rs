//! The Stage: a rehearsal of the game, which makes the very calls that a game would.

pub mod log;
pub mod mix;
pub mod music;
pub mod sounds;
pub mod space;

use std::sync::Arc;

use keyon_engine::Bank;
use keyon_engine::authoring::IntoBank;
use keyon_project::Project;
use keyon_project::compile::compile_project;

use crate::Session;
use crate::error::SongCompileError;
use crate::link::call::GameCall;
use crate::link::message::EngineMessage;
use crate::link::number::MessageNumber;
use crate::workspace::Workspace;
use log::{StageError, StageLog};
use mix::StageMix;
use music::{SavedMusic, StageMusic};
use sounds::StageSounds;
use space::StageSpace;

/// The game's bank, and what has been asked of it.
#[derive(Default)]
pub struct Stage {
    pub bank: Arc<Bank>,
    pub log: StageLog,
    pub music: StageMusic,
    pub mix: StageMix,
    pub sounds: StageSounds,
    pub space: StageSpace,
    pub saved_music: Option<SavedMusic>,
    /// The editor's version that the bank was made from.
    version: Option<u64>,
}

impl Session {
    /// Makes a game's call and logs it. Gives the message's number, unless the call is known to have failed.
    pub fn call_as_game(&mut self, call: GameCall) -> Option<MessageNumber> {
        if !self.can_play() {
            return None;
        }
        let engine = &mut self.live.engine;
        self.stage.log.write_call(&call);
        let number = engine.send(EngineMessage::Call(call))?;
        self.stage.log.await_answer(number);
        self.stage.log.write_refusals(engine);

        if engine.is_refused(number) { None } else { Some(number) }
    }

    /// Compiles the whole project, and gives the engine the new bank.
    pub fn reload_stage(&mut self) {
        match whole_bank(&self.editor.stored_project()) {
            Ok(bank) => {
                self.stage.mix.keep_groups_of(&bank);
                self.stage.bank = Arc::new(bank);
                self.call_as_game(GameCall::ReplaceBank(Arc::clone(&self.stage.bank)));
            }
            Err(error) => self.stage.log.write_error(error),
        }
    }

    /// Gives a new engine the bank, the controls and the held plays that the Stage had on the last one.
    pub(crate) fn restore_stage(&mut self) {
        if self.workspace != Workspace::Stage {
            return;
        }
        self.stage.log.forget_unanswered();
        self.stage.music.forget_awaited_section();
        self.live.set_staged(true);
        self.stage.version = Some(self.editor.version());
        self.reload_stage();

        let stage = &self.stage;
        let controls = [stage.music.controls(), stage.mix.controls(), stage.sounds.controls(), stage.space.controls()];
        for call in controls.into_iter().flatten() {
            self.live.engine.send(EngineMessage::Call(call));
        }
        self.restart_held_plays();
    }

    /// Reloads the bank after an edit, and catches up with what the engine has reported.
    pub(crate) fn sync_stage(&mut self) {
        let version = Some(self.editor.version());
        if self.stage.version != version {
            self.stage.version = version;
            self.reload_stage();
        }

        let engine = &mut self.live.engine;
        self.stage.log.write_refusals(engine);
        self.stage.music.forget_refused_section(engine);
        for event in engine.take_events() {
            self.stage.music.follow(&event);
            self.stage.log.write_event(&event);
        }
        if self.live.engine.is_connected() {
            self.retire_ended_plays();
        }
    }
}

fn whole_bank(project: &Project) -> Result<Bank, StageError> {
    let compiled =
        compile_project(project).map_err(|errors| StageError::Compile(SongCompileError::first_of(project, errors)))?;
    compiled.bank.into_bank().map_err(StageError::Bank)
}
