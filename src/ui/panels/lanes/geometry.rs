//! Where the entries of the order lanes lie on the screen.

use eframe::egui::{Pos2, Rect, Vec2, vec2};
use keyon_project::{GridRange, Position};
use keyon_session::edit::OrderBlock;

pub const LANE_HEIGHT: f32 = 17.0;
/// The width of the channels' names, left of the entries.
pub const NAMES_WIDTH: f32 = 70.0;
/// The height of the positions' numbers, above the entries.
pub const RULER_HEIGHT: f32 = 19.0;
/// The room that the names and the ruler take. They do not scroll.
pub const HEADINGS_SIZE: Vec2 = vec2(NAMES_WIDTH, RULER_HEIGHT);
/// The room right of the last position, for the button that adds one.
pub const ADD_BUTTON_ROOM: f32 = 36.0;

/// Names one entry of the order.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct EntryAddress {
    pub position: Position,
    pub channel: usize,
}

/// Where everything in the order lanes lies, in one frame.
pub struct LanesGeometry {
    /// The part of the panel that is not under the names or the ruler.
    pub visible: Rect,
    pub entry_width: f32,
    pub lane_height: f32,
    /// The top left corner of the first entry, which may be scrolled out of view.
    origin: Pos2,
}

impl LanesGeometry {
    /// Lays out the lanes in `content`, which scrolls within `panel`.
    pub fn new(panel: Rect, content: Rect, entry_size: Vec2) -> Self {
        Self {
            visible: Rect::from_min_max(panel.min + HEADINGS_SIZE, panel.max),
            entry_width: entry_size.x,
            lane_height: entry_size.y,
            origin: content.min + HEADINGS_SIZE,
        }
    }

    pub fn block(&self, block: &OrderBlock) -> Rect {
        let min = self.corner(block.positions.start, block.channels.start);
        let max = self.corner(block.positions.end, block.channels.end);
        Rect::from_min_max(min, max)
    }

    pub fn entry(&self, position: Position, channel: usize) -> Rect {
        Rect::from_min_max(self.corner(position, channel), self.corner(position + 1, channel + 1))
    }

    /// Returns the top left corner of an entry.
    pub fn corner(&self, position: Position, channel: usize) -> Pos2 {
        self.origin + vec2(position.index() as f32 * self.entry_width, channel as f32 * self.lane_height)
    }

    /// Returns the part of the ruler above a position.
    pub fn ruler(&self, position: Position) -> Rect {
        let bottom = self.visible.top();
        Rect::from_x_y_ranges(self.entry(position, 0).x_range(), bottom - RULER_HEIGHT..=bottom)
    }

    /// Returns the room for a channel's name.
    pub fn name(&self, channel: usize) -> Rect {
        let right = self.visible.left();
        Rect::from_x_y_ranges(right - NAMES_WIDTH + 8.0..=right - 2.0, self.entry(Position::FIRST, channel).y_range())
    }

    pub fn add_button(&self, position_count: usize) -> Rect {
        Rect::from_min_size(self.corner(Position(position_count), 0) + vec2(4.0, 1.0), vec2(22.0, LANE_HEIGHT - 2.0))
    }

    /// Returns the position at `x`, which right of the entries is one that does not exist.
    pub fn position_at(&self, x: f32) -> Position {
        Position(((x - self.origin.x) / self.entry_width) as usize)
    }

    /// Returns the position whose start is nearest to `x`.
    pub fn position_starting_near(&self, x: f32) -> Position {
        self.position_at(x + self.entry_width / 2.0)
    }

    /// Returns the channel at `y`, which below the lanes is one that does not exist.
    pub fn channel_at(&self, y: f32) -> usize {
        ((y - self.origin.y) / self.lane_height) as usize
    }

    /// Returns which of the song's `position_count` positions are at least partly in view.
    pub fn visible_positions(&self, position_count: usize) -> impl Iterator<Item = Position> + use<> {
        let first = self.position_at(self.visible.left());
        let last = self.position_at(self.visible.right());
        (first..Position(position_count).min(last + 1)).iter()
    }
}
