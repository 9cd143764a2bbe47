//! The window, driven by its buttons, keys and mouse, with no display.

mod breakpoints;
mod editing;
mod playing;
mod selecting;
mod time;
mod window;
