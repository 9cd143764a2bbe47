//! `wits graph`: draws a brain as Mermaid or DOT text.

use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use wits::Brain;
use wits::debug::Blueprint;
use wits::format::printable;

use crate::failure::Outcome;
use crate::manifest::Manifest;
use crate::output::Output;

/// Longer labels are cut, so that one long expression does not stretch the picture.
const LONGEST_LABEL: usize = 60;

#[derive(clap::Args)]
pub struct Arguments {
    /// A brain file.
    brain: PathBuf,
    /// A file of smart objects, whose offers are then drawn too.
    #[arg(long, value_name = "FILE")]
    kinds: Vec<PathBuf>,
    /// The language of the picture.
    #[arg(long, value_enum, default_value_t)]
    format: Language,
    #[command(flatten)]
    manifest: Manifest,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Language {
    #[default]
    Mermaid,
    Dot,
}

pub fn run(arguments: Arguments) -> Outcome {
    let mut registry = arguments.manifest.registry(&arguments.brain)?;
    arguments.kinds.iter().for_each(|path| _ = registry.kinds_file(path));
    let brain = Brain::load(&arguments.brain, &registry)?;
    let is_dot = arguments.format == Language::Dot;
    let mut out = Output::stdout();
    out.bytes(if is_dot { dot(&brain) } else { mermaid(&brain) }.as_bytes())?;
    out.finish()?;
    Ok(ExitCode::SUCCESS)
}

/// A brain as a Mermaid flowchart: states with arrows, and trees as trees.
fn mermaid(brain: &Brain) -> String {
    let escape = |text: &str| -> String {
        let plain = |letter: char| letter.is_alphanumeric() || " _.,:+-*/=()".contains(letter);
        let code = |it: char| if plain(it) { it.into() } else { format!("#{};", it as u32) };
        text.chars().map(code).collect()
    };
    let mut out = String::from("flowchart TD\n");
    for part in parts(brain) {
        let _ = match part {
            Element::Node(id, label) => writeln!(out, "  {id}[\"{}\"]", escape(&label)),
            Element::Branch(id, label) => writeln!(out, "  {id}([\"{} \"])", escape(&label)),
            Element::Child(from, to) => writeln!(out, "  {from} --- {to}"),
            Element::Arrow(from, to, label) => {
                writeln!(out, "  {from} ==>|\"{} \"| {to}", escape(&label))
            }
        };
    }
    out
}

/// A brain as a Graphviz graph.
fn dot(brain: &Brain) -> String {
    let escape = |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    let mut out =
        format!("digraph \"{}\" {{\n  node [shape=box];\n", escape(&shortened(brain.name())));
    for part in parts(brain) {
        let _ = match part {
            Element::Node(id, label) => writeln!(out, "  {id} [label=\"{}\"];", escape(&label)),
            Element::Branch(id, label) => {
                writeln!(out, "  {id} [label=\"{}\", style=\"rounded,bold\"];", escape(&label))
            }
            Element::Child(from, to) => {
                writeln!(out, "  {from} -> {to} [arrowhead=none, color=gray];")
            }
            Element::Arrow(from, to, label) => {
                writeln!(out, "  {from} -> {to} [label=\"{}\", style=bold];", escape(&label))
            }
        };
    }
    out + "}\n"
}

enum Element {
    Node(String, String),
    Branch(String, String),
    Child(String, String),
    Arrow(String, String, String),
}

fn shortened(label: &str) -> String {
    let kept: String = label.chars().take(LONGEST_LABEL).collect();
    let kept = printable(&kept.replace(char::is_control, " "));
    if label.chars().nth(LONGEST_LABEL).is_some() { kept + "..." } else { kept }
}

fn parts(brain: &Brain) -> Vec<Element> {
    let mut parts = Vec::new();
    let nodes = &Blueprint::of(brain).nodes;
    let mut waiting = vec![nodes.len() - 1];
    while let Some(index) = waiting.pop() {
        let node = &nodes[index];
        let id = |branch: Option<usize>| {
            branch.map_or(format!("n{index}"), |branch| format!("n{index}_{branch}"))
        };
        let name = node.name.as_ref().map_or(String::new(), |name| format!("{name}: "));
        let summary = if node.arrows.is_empty() { node.summary.as_str() } else { "" };
        parts.push(Element::Node(
            id(None),
            shortened(format!("{name}{} {summary}", node.kind).trim_end()),
        ));
        for (branch, label) in node.branches.iter().enumerate() {
            parts.push(Element::Branch(id(Some(branch)), shortened(label)));
            if !node.arrows.iter().any(|arrow| arrow.to == branch) {
                parts.push(Element::Child(id(None), id(Some(branch))));
            }
        }
        parts.extend(node.arrows.iter().map(|arrow| {
            Element::Arrow(id(arrow.from), id(Some(arrow.to)), shortened(&arrow.label))
        }));
        let child = |(node, branch): &(usize, _)| Element::Child(id(*branch), format!("n{node}"));
        parts.extend(node.children.iter().map(child));
        waiting.extend(node.children.iter().rev().map(|(child, _)| child));
    }
    parts
}
