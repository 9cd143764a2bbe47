//! The window, driven by its buttons, keys and mouse, with no display.

mod agent_views;
mod breakpoints;
mod editing;
mod editor;
mod floors;
mod listening;
mod live;
mod mind;
mod own_game;
mod playing;
mod recorded;
mod selecting;
mod time;
mod window;
mod write_back;
