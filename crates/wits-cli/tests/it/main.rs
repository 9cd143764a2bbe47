//! The `wits` command as a user runs it, in one binary because linking is slow.

mod completions;
mod earlier_releases;
mod examples;
mod files;
mod floors;
mod folder;
mod frame;
mod groups;
mod guards;
mod level;
mod listen;
mod manual;
mod outcomes;
mod outputs;
mod path;
mod path_mesh;
mod plan;
mod play;
mod run;
mod saves;
mod scenario_levels;
mod smart_objects;
mod sweep;
mod tutorial;
mod warnings;
mod why;
