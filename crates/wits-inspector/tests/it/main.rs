//! The window, driven by its buttons, keys and mouse, with no display.

mod breakpoints;
mod editing;
mod mind;
mod playing;
mod portraits;
mod selecting;
mod time;
mod window;
mod write_back;
