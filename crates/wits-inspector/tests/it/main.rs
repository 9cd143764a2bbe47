//! The window, driven by its buttons, keys and mouse, with no display.

mod breakpoints;
mod editing;
mod live;
mod mind;
mod own_game;
mod playing;
mod portraits;
mod recorded;
mod selecting;
mod time;
mod window;
mod write_back;
