//! A node with children and growable state, and an expression function, written outside Wits and
//! used from a brain file. Run it with `cargo run --example own_nodes`.

use wits::node::{Behavior, Child, Context, Function, Shape, Storage};
use wits::{Brain, Registry, Settings, Spawn, Status, Type, World};

/// `shuffle` runs each of its children once, in a random order, and fails when one does.
struct Shuffle {
    children: Vec<Child>,
    /// For each agent, the places of the children yet to start.
    deck: Storage<Vec<u32>>,
}

impl Behavior for Shuffle {
    /// The running child's place. It is fixed in size, so it lives in the agent's flat block.
    type State = u32;
    /// It moves on only when a child finishes, so the agent may sleep while a child does.
    const SLEEPS: bool = true;

    fn start(&self, running: &mut u32, context: &mut Context) -> Status {
        context.with_storage(&self.deck, |deck, _| {
            deck.clear();
            deck.extend(0..self.children.len() as u32);
        });
        if self.draw(running, context) { self.resume(running, context) } else { Status::Success }
    }

    fn resume(&self, running: &mut u32, context: &mut Context) -> Status {
        loop {
            let status = context.run(self.children[*running as usize]);
            if status != Status::Success || !self.draw(running, context) {
                return status;
            }
        }
    }
}

impl Shuffle {
    /// Takes a random child from the deck, and says whether there was one.
    fn draw(&self, running: &mut u32, context: &mut Context) -> bool {
        context.with_storage(&self.deck, |deck, context| {
            let has_more = !deck.is_empty();
            if has_more {
                *running = deck.swap_remove(context.random(|rng| rng.below(deck.len())));
            }
            has_more
        })
    }
}

/// The game's own data, which it lends to each step.
pub struct Weather {
    /// From 0 to 1.
    pub rain: f64,
}

/// A world with one farmer, whose brain uses `shuffle` and `rain()`.
pub fn farm() -> Result<World, Box<dyn std::error::Error>> {
    let mut registry = Registry::new();
    let about = "Runs each child once, in a random order, until one fails.";
    registry.node("shuffle", about, Shape::list(Shape::Node), |spec, compiler| Shuffle {
        // Only one child runs at a time, so as alternatives they share their space.
        children: spec.items().iter().map(|child| compiler.alternative(child)).collect(),
        deck: compiler.storage(),
    });
    let rain = Function::new("rain", &[], Type::Number, |call| {
        call.game::<Weather>().map_or(0.0, |weather| weather.rain).into()
    });
    registry.function(rain.about("How hard it rains, from 0 to 1."));

    let brain = Brain::parse("farmer.yaml", include_str!("farmer.yaml"), &registry)?;
    let mut world = World::new(Settings::default());
    world.set_tracing(true);
    world.spawn(Spawn::agent(&brain).label("farmer"))?;
    Ok(world)
}

/// Runs some ticks in which every action succeeds at once, and gives the actions asked for.
pub fn work(world: &mut World, weather: &Weather, ticks: u32) -> Vec<String> {
    let mut actions = Vec::new();
    for _ in 0..ticks {
        world.step_with(weather);
        let asked: Vec<_> =
            world.output().requests().map(|asked| (asked.ticket, asked.action)).collect();
        for (ticket, action) in asked {
            actions.extend(world.word(action).map(String::from));
            world.complete(ticket, true);
        }
    }
    actions
}

/// Prints three dry days and a wet one.
pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = farm()?;
    for rain in [0.0, 0.0, 0.0, 0.9] {
        println!("rain {rain}: {}", work(&mut world, &Weather { rain }, 5).join(", "));
    }
    Ok(())
}
