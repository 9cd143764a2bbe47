//! Whether a person or the script controls the player, and the messages that a person sees.

use serde::{Deserialize, Serialize};
use wits::{EntityId, Tick, Vec2};
use wits_sandbox::picture::{Color, Drawing, Pen, palette};
use wits_sandbox::play::{Hud, Input, Outcome};
use wits_sandbox::{Error, Stage};

/// The script's brain is stunned for this many seconds at a time, so it is back within that time.
const HOLD: f32 = 0.25;
const MESSAGE_SECONDS: f32 = 3.0;
const FLASH_SECONDS: f32 = 0.7;

/// Whose tick it is.
pub(crate) enum Turn<'a> {
    Script,
    /// The script's, just after a person's game has ended. The rules set up the next.
    NewRound,
    Person(&'a Input),
    /// Nobody's: a person's game has ended.
    Over,
}

/// A ring, and perhaps a word, where something has happened.
#[derive(Clone, Serialize, Deserialize)]
struct Flash {
    began: Tick,
    at: Vec2,
    word: String,
    color: Color,
}

/// The player keeps the same entity and brain under a person or the script, so other agents still
/// know it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct PlaySession {
    is_taken: bool,
    /// Ticks that a person has played in this round.
    played: u64,
    outcome: Option<Outcome>,
    message: Option<(Tick, String)>,
    flashes: Vec<Flash>,
}

impl PlaySession {
    /// Holds the player's brain still while there is input, and lets it go on when there is none.
    pub fn turn<'a>(
        &mut self,
        input: Option<&'a Input>,
        player: EntityId,
        stage: &mut Stage,
    ) -> Result<Turn<'a>, Error> {
        self.flashes.retain(|flash| stage.since(flash.began) < FLASH_SECONDS);
        let was_taken = std::mem::replace(&mut self.is_taken, input.is_some());
        let Some(input) = input else {
            if was_taken && let Some(&body) = stage.world.body(player) {
                // Its path began elsewhere.
                stage.world.teleport(player, body.position)?;
                stage.world.set_visibility(player, 1.0)?;
            }
            if self.outcome.is_none() {
                return Ok(Turn::Script);
            }
            *self = Self::default();
            return Ok(Turn::NewRound);
        };
        if !was_taken {
            stage.interrupt(player);
        }
        if stage.world.mind(player).is_ok() && !stage.world.is_stunned(player) {
            stage.world.stun(player, HOLD)?;
        }
        if self.outcome.is_none() {
            self.played += 1;
            return Ok(Turn::Person(input));
        }
        if stage.world.body(player).is_some() {
            stage.world.set_visibility(player, 0.0)?;
        }
        Ok(Turn::Over)
    }

    /// Whether a person has the player, even after the end.
    pub fn is_taken(&self) -> bool {
        self.is_taken
    }

    /// Whether a person's game has ended. Nothing harms the player then.
    pub fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    /// Seconds that a person has played in this round.
    pub fn seconds(&self, stage: &Stage) -> f64 {
        stage.world.tick_rate().seconds(self.played)
    }

    /// The same as a counter of the HUD, which is blank while the script plays.
    pub fn time(&self, stage: &Stage) -> (&'static str, String) {
        ("Time", if self.is_taken { clock(self.seconds(stage)) } else { "–".into() })
    }

    /// Ends a person's game, unless it has ended.
    pub fn end(&mut self, is_won: bool, line: impl Into<String>) {
        self.outcome.get_or_insert(Outcome { is_won, line: line.into() });
    }

    /// Gives a person a message.
    pub fn say(&mut self, text: impl Into<String>, stage: &Stage) {
        if self.is_taken {
            self.message = Some((stage.world.tick(), text.into()));
        }
    }

    /// Shows a person that something has happened at a place. The word may be empty.
    pub fn flash(&mut self, at: Vec2, word: impl Into<String>, color: Color, stage: &Stage) {
        if self.is_taken {
            self.flashes.push(Flash { began: stage.world.tick(), at, word: word.into(), color });
        }
    }

    /// The same, on an entity.
    pub fn flash_on(&mut self, id: EntityId, word: impl Into<String>, color: Color, stage: &Stage) {
        if let Some(at) = stage.position(id) {
            self.flash(at, word, color, stage);
        }
    }

    /// The part of a HUD that is alike in every game.
    pub fn hud(&self, player: EntityId, stage: &Stage) -> Hud {
        let is_fresh = |tick| stage.since(tick) < MESSAGE_SECONDS && !self.is_over();
        let position = stage.position(player);
        Hud {
            message: self.message.clone().filter(|said| is_fresh(said.0)).map(|said| said.1),
            player: position.map(|_| player),
            played_agent: position.map(|_| player),
            position,
            outcome: self.outcome.clone(),
            ..Hud::default()
        }
    }

    /// The player's color: its own, or gray after a loss.
    pub fn tint(&self, color: Color) -> Color {
        if self.outcome.as_ref().is_some_and(|end| !end.is_won) { palette::GRAY } else { color }
    }

    /// Draws the flashes, and a halo and a pointer on a person's player.
    pub fn draw(&self, player: EntityId, stage: &Stage, drawing: &mut Drawing) {
        for Flash { began, at, word, color } in &self.flashes {
            let age = stage.since(*began) / FLASH_SECONDS;
            drawing.ring(*at, 0.4 + 0.6 * age, Pen::solid(color.alpha(1.0 - age), 2.5));
            if !word.is_empty() {
                drawing.label(*at - Vec2::Y * (0.9 + 0.6 * age), word, *color);
            }
        }
        if let Some(at) = stage.position(player).filter(|_| self.is_taken) {
            let tip = at - Vec2::Y * (stage.radius(player) + 0.3);
            let corners = [tip, tip + Vec2::new(-0.25, -0.35), tip + Vec2::new(0.25, -0.35)];
            drawing.polygon(corners, palette::TEXT);
            let halo = stage.radius(player) + 0.25;
            drawing.circle(at, halo, palette::TEXT.alpha(0.18));
            drawing.keep_clear(at - Vec2::new(halo, halo + 0.4), at + halo);
        }
    }
}

/// Seconds as `1:05`, rounded up.
pub(crate) fn clock(seconds: f64) -> String {
    let whole = seconds.ceil() as u64;
    format!("{}:{:02}", whole / 60, whole % 60)
}
