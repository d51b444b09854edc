//! The cases for the commands of the File menu and its examples.

use keyon_session::commands::Command::*;

use super::Case;

pub const CASES: &[Case] = &[
    Case { command: NewProject, keys: "$", changes: "dialog: New project" },
    Case { command: Open, keys: "Ctrl+Shift+S 'copy Enter $ 'song.keyon Enter", changes: "file: song" },
    Case { command: Recover, keys: "$", changes: "notice: There is no unsaved work to recover" },
    Case { command: Save, keys: "Delete $", changes: "file: song" },
    Case { command: SaveAs, keys: "$ 'copy Enter", changes: "file: copy; folder: copy.keyon song.keyon" },
    Case { command: Export, keys: "$ 'music.kob Enter", changes: "folder: music.kob song.keyon" },
    Case { command: ExportAll, keys: "$ Enter", changes: "folder: audio song.keyon" },
    Case { command: Settings, keys: "$", changes: "dialog: Settings" },
    Case { command: Quit, keys: "$", changes: "window: closed" },
    Case { command: OpenDemo, keys: "Delete $", changes: "dialog: Save your changes?" },
    Case { command: OpenFrog, keys: "Delete $", changes: "dialog: Save your changes?" },
    Case { command: OpenSkyward, keys: "Delete $", changes: "dialog: Save your changes?" },
    Case { command: OpenIronRun, keys: "Delete $", changes: "dialog: Save your changes?" },
    Case { command: OpenLanternTown, keys: "Delete $", changes: "dialog: Save your changes?" },
    Case { command: OpenStarCourier, keys: "Delete $", changes: "dialog: Save your changes?" },
    Case { command: OpenNeonCauseway, keys: "Delete $", changes: "dialog: Save your changes?" },
    Case { command: OpenRasterMoon, keys: "Delete $", changes: "dialog: Save your changes?" },
    Case { command: OpenInvaders, keys: "Delete $", changes: "dialog: Save your changes?" },
    Case { command: OpenArcadePack, keys: "Delete $", changes: "dialog: Save your changes?" },
    Case { command: OpenHarbourLights, keys: "Delete $", changes: "dialog: Save your changes?" },
    Case { command: StartScreen, keys: "$", changes: "dialog: Start" },
];
