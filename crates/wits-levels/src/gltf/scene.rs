//! Walks the nodes of a file's default scene, and tells what each is for.

use gltf::json::Node;
use wits::glam::DAffine3;

use super::file::{Root, item};
use super::shapes::local_transform;
use super::tags::Tags;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Floors and walls, or a group of nodes.
    Level,
    Navmesh,
    Area,
    Link,
    Route,
    Object,
    /// It lies within an object, a link or a route, and adds nothing of its own.
    Part,
    Ignored,
}

/// A node in its place.
pub(super) struct Placed<'a> {
    pub node: &'a Node,
    /// Its index in the file.
    index: usize,
    pub tags: Tags<'a>,
    pub role: Role,
    pub transform: DAffine3,
    /// Indices into the list of placed nodes.
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

impl Placed<'_> {
    /// Says which node a message is about.
    pub fn blame(&self, cause: String) -> String {
        format!("{}: {cause}", describe(self.node, self.index))
    }
}

fn describe(node: &Node, index: usize) -> String {
    node.name.as_ref().map_or(format!("node {index}"), |name| format!("node `{name:.80}`"))
}

fn children(node: &Node) -> impl DoubleEndedIterator<Item = usize> {
    node.children.iter().flatten().map(|child| child.value())
}

/// The nodes of the default scene, each before its children. `agents` are the classes that stand for
/// characters.
pub(super) fn walk<'a>(root: &'a Root, agents: &[String]) -> Result<Vec<Placed<'a>>, String> {
    let parents = parents(&root.nodes)?;
    let tops: Vec<usize> = if root.scenes.is_empty() && root.scene.is_none() {
        (0..parents.len()).filter(|node| parents[*node].is_none()).collect()
    } else {
        let scene = item(&root.scenes, root.scene.unwrap_or(0), "scene")?;
        scene.nodes.iter().map(|node| node.value()).collect()
    };
    let mut joints = Vec::from_iter(root.skins.iter().flat_map(|skin| &skin.joints));
    joints.sort_unstable();
    let (mut all, mut is_placed) = (Vec::<Placed>::new(), vec![false; parents.len()]);
    let mut open = Vec::from_iter(tops.into_iter().rev().map(|node| (node, None::<usize>)));
    while let Some((index, parent)) = open.pop() {
        let (node, at) = (item(&root.nodes, index, "node")?, all.len());
        if std::mem::replace(&mut is_placed[index], true) {
            return Err(format!("{} is in the scene twice", describe(node, index)));
        }
        parent.into_iter().for_each(|parent| all[parent].children.push(at));
        let transform = parent.map_or(DAffine3::IDENTITY, |it| all[it].transform);
        let transform = transform * local_transform(node);
        let mut tags = Tags::new(&node.name, &node.extras);
        let role = match parent.map_or(Role::Level, |parent| all[parent].role) {
            _ if joints.binary_search(&&index).is_ok() => Role::Ignored,
            outer => role(node, &mut tags, outer, root, agents),
        };
        all.push(Placed { node, index, tags, role, transform, parent, children: Vec::new() });
        open.extend(children(node).rev().map(|child| (child, Some(at))));
    }
    Ok(all)
}

/// Each node's parent, if the nodes form trees.
fn parents(nodes: &[Node]) -> Result<Vec<Option<usize>>, String> {
    let (mut parents, mut waiting) = (vec![None; nodes.len()], vec![0; nodes.len()]);
    for (index, node) in nodes.iter().enumerate() {
        for child in children(node) {
            item(nodes, child, "node")
                .map_err(|why| format!("{}: {why}", describe(node, index)))?;
            parents[child] = Some(index);
            waiting[child] += 1;
        }
    }
    let shared = waiting.iter().position(|parents| *parents > 1);
    // Taking away every node whose parents are gone leaves the cycles, and what hangs from them.
    let mut free = Vec::from_iter((0..nodes.len()).filter(|node| waiting[*node] == 0));
    while let Some(node) = free.pop() {
        for child in children(&nodes[node]) {
            waiting[child] -= 1;
            free.extend((waiting[child] == 0).then_some(child));
        }
    }
    match (waiting.iter().position(|parents| *parents > 0), shared) {
        (Some(at), _) => Err(format!("the nodes form a cycle, at {}", describe(&nodes[at], at))),
        (_, Some(at)) => Err(format!("{} has two parents", describe(&nodes[at], at))),
        _ => Ok(parents),
    }
}

/// Whether a node is only a place: no mesh, camera, light or collision shape.
fn is_empty(node: &Node) -> bool {
    let mut extensions = node.extensions.iter().flat_map(|it| it.others.keys());
    node.mesh.is_none() && node.camera.is_none() && extensions.all(|it| it.starts_with("KHR_node_"))
}

fn role(node: &Node, tags: &mut Tags, outer: Role, root: &Root, agents: &[String]) -> Role {
    let is_marker = |node: &Node| is_empty(node) && children(node).next().is_none();
    let is_left_out = ["noimp", "occonly"].iter().any(|suffix| tags.has_suffix(suffix));
    if outer == Role::Ignored || is_left_out || tags.flag("ignore") == Some(true) {
        return Role::Ignored;
    }
    if matches!(outer, Role::Link | Role::Route) {
        return Role::Part;
    }
    if is_marker(node) {
        tags.take_word("spawn");
    } else if is_empty(node) && children(node).all(|child| is_marker(&root.nodes[child])) {
        tags.take_word("route");
        tags.take_word("link");
    }
    let is_class = |class| tags.text("class").is_some_and(|it| it.eq_ignore_ascii_case(class));
    let is_inside = matches!(outer, Role::Object | Role::Part);
    let is_agent = !is_inside && agents.iter().any(|it| it.eq_ignore_ascii_case(tags.stem));
    if tags.has_suffix("route") || is_class("route") {
        Role::Route
    } else if tags.text("class").is_some() || tags.is("spawn") || is_agent {
        Role::Object
    } else if tags.is("link") {
        Role::Link
    } else if tags.is("area") {
        Role::Area
    } else if is_inside || node.skin.is_some() || tags.has_suffix("rigid") {
        Role::Part
    } else if tags.has_suffix("navmesh") {
        Role::Navmesh
    } else if is_marker(node) && !tags.name.is_empty() {
        Role::Object
    } else if outer == Role::Area && node.mesh.is_some() {
        Role::Area
    } else {
        Role::Level
    }
}
