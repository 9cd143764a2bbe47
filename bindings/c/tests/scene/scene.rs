//! The scripted scene, on the Rust API. C and C# play the same script and must print the same.
//! Run it in `bindings/`.

use wits::{Brain, Registry, Settings, Spawn, Ticket, Vec3, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (post, corner) = (Vec3::new(1.5, 0.0, 1.5), Vec3::new(11.5, 0.0, 1.5));
    let (cover, open) = (Vec3::new(6.5, 0.0, 4.5), Vec3::new(3.5, 0.0, 1.5));
    let mut world = World::new(Settings::default());
    world.set_tracing(true);
    world.set_level(wits_levels::load("c/tests/scene/yard.txt")?.level);
    let brain = world.add_brain(&Brain::load("guard.yaml", &Registry::new())?)?;
    let round = world.set_route("round", &[post, corner])?;
    let guard = Spawn::agent(&brain).label("ann").faction("watch").at(post).set("route", round);
    let guard = world.spawn(guard)?;
    let player =
        world.spawn(Spawn::character("player").label("pat").faction("thieves").at(cover))?;
    world.set_param("guard", "pause", 0.25)?;

    // The guard does one thing at a time, and each takes 30 ticks.
    let mut busy: Option<(Ticket, u32)> = None;
    let mut position = post;
    for tick in 0..600 {
        match tick {
            100 => world.noise(player, cover, 3.0)?,
            200 => world.set(guard, "health", 50)?,
            300 => world.teleport(player, open)?,
            460 => world.teleport(player, cover)?,
            _ => {}
        }
        if let Some((ticket, _)) = busy.take_if(|(_, due)| *due == tick) {
            world.complete(ticket, true);
        }
        world.step();

        let output = world.output();
        output.trace().iter().for_each(|entry| println!("{}", entry.json_line(world.tick_rate())));
        for cancel in output.cancels() {
            let was_ours = busy.take().is_some_and(|(ticket, _)| ticket == cancel.ticket);
            println!(
                "stop {} ours={}",
                world.word(cancel.action).unwrap_or("?"),
                u8::from(was_ours)
            );
        }
        for request in output.requests() {
            let at_player = u8::from(request.args.get("target").entity() == Some(player));
            let damage = request.args.get("damage").number().unwrap_or(0.0);
            let action = world.word(request.action).unwrap_or("?");
            println!("start {action} at_player={at_player} damage={damage}");
            busy = Some((request.ticket, tick + 30));
        }
        for cue in output.cues() {
            println!("play {}", world.word(cue.name).unwrap_or("?"));
        }
        let steering = world.steering_of(guard)?;
        position += steering.velocity * (1.0 / 60.0);
        world.set_pose(guard, position, steering.facing)?;
        if tick % 60 == 0 {
            println!("tick {tick} cell {} {}", position.x as i32, position.z as i32);
        }
    }
    println!("hash {:016x}", world.state_hash());
    Ok(())
}
