//! What passes between a person and a game: an [`Input`] for each tick, and a [`Hud`] to show.

use wits::{EntityId, Vec2};

use crate::picture::Color;

/// A key that a game may use, beside those that give [`Input::movement`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Key {
    Shift,
    Space,
    C,
    E,
    Q,
}

/// A set of keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys(u8);

impl Keys {
    /// Whether the key is among them.
    pub fn has(self, key: Key) -> bool {
        self.0 & (1 << key as u8) != 0
    }

    /// Adds a key.
    pub fn add(&mut self, key: Key) {
        self.0 |= 1 << key as u8;
    }
}

impl FromIterator<Key> for Keys {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        let mut all = Self::default();
        keys.into_iter().for_each(|key| all.add(key));
        all
    }
}

/// What a person does on one tick. Every point is on the ground, in units of the world. A press, a
/// click or a box belongs to exactly one tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    /// The way to move: x is right and y is down. Anything longer than 1 counts as 1.
    pub movement: Vec2,
    /// The keys that are down.
    pub held: Keys,
    /// The keys that went down since the last tick, even if they are up again.
    pub pressed: Keys,
    /// Where the pointer is, if it is over the ground.
    pub pointer: Option<Vec2>,
    /// A click of the left button.
    pub click: Option<Vec2>,
    /// A click of the right button.
    pub right_click: Option<Vec2>,
    /// Two opposite corners of a box, on the tick when dragging it ends.
    pub dragged: Option<(Vec2, Vec2)>,
}

impl Input {
    /// Whether a key is down, or was tapped between two ticks.
    pub fn is_down(&self, key: Key) -> bool {
        self.held.has(key) || self.pressed.has(key)
    }

    /// With finite numbers only, a movement no longer than 1, and the box's least corner first.
    pub(crate) fn tidied(&self) -> Self {
        let sound = |point: Option<Vec2>| point.filter(|point| point.length_squared().is_finite());
        let corners =
            self.dragged.and_then(|(one, other)| sound(Some(one)).zip(sound(Some(other))));
        Self {
            movement: sound(Some(self.movement)).unwrap_or_default().clamp_length_max(1.0),
            pointer: sound(self.pointer),
            click: sound(self.click),
            right_click: sound(self.right_click),
            dragged: corners.map(|(one, other)| (one.min(other), one.max(other))),
            ..*self
        }
    }
}

/// What a game tells the person who plays or watches it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hud {
    /// What the player is to do, in a sentence.
    pub aim: String,
    /// Each key or button, with what it does. There are none if nobody can play.
    pub controls: &'static [(&'static str, &'static str)],
    /// Health and the like.
    pub bars: Vec<Bar>,
    /// Each with its name, such as `("Loot", "1 of 3")`.
    pub counters: Vec<(&'static str, String)>,
    /// A few words on what has just happened. It goes by itself.
    pub message: Option<String>,
    /// The player's entity, in a game that has one.
    pub player: Option<EntityId>,
    /// The agent whose brain a person stands in for. It need not be on the map.
    pub played_agent: Option<EntityId>,
    /// Where a camera should look: at the player, in a game that has one.
    pub position: Option<Vec2>,
    /// Whether dragging selects with a box. In other games the window may use it to pan.
    pub takes_boxes: bool,
    /// How the game has ended. Only a person's game ends. The world runs on but takes no more
    /// input, and handing the player to the script starts a new round.
    pub outcome: Option<Outcome>,
}

/// A named meter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    /// What it measures.
    pub name: &'static str,
    /// How full it is, from 0 to 1.
    pub share: f32,
    /// The color of its filling.
    pub color: Color,
}

impl Bar {
    /// A bar whose share is kept from 0 to 1.
    pub fn new(name: &'static str, share: f32, color: Color) -> Self {
        Self { name, share: if share > 0.0 { share.min(1.0) } else { 0.0 }, color }
    }
}

/// The end of a person's game.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Outcome {
    /// Whether the person won.
    pub is_won: bool,
    /// What happened, in a sentence.
    pub line: String,
}
