// The scripted scene of bindings/c/tests/scene/scene.rs, on the C# API. Run it in bindings/.

using System;
using Wits;

static class Scene
{
    static void Main()
    {
        using (var world = new World())
            Play(world);
    }

    static void Play(World world)
    {
        Vec3 post = new Vec3(1.5f, 0, 1.5f), corner = new Vec3(11.5f, 0, 1.5f);
        Vec3 cover = new Vec3(6.5f, 0, 4.5f), open = new Vec3(3.5f, 0, 1.5f);
        world.SetTracing(true);
        using (Level level = Level.Load("c/tests/scene/yard.txt"))
            world.SetLevel(level);
        using (Brain brain = Brain.Load("guard.yaml"))
            world.AddBrain(brain);
        Name round = world.SetRoute("round", new[] { post, corner });
        EntityId guard = world.Spawn(Spawn.Agent("guard").Label("ann").Faction("watch").At(post).Set("route", round));
        EntityId player = world.Spawn(Spawn.Character("player").Label("pat").Faction("thieves").At(cover));
        world.SetParam("guard", "pause", 0.25);

        Ticket busy = default(Ticket);
        int due = -1;
        Vec3 position = post;
        for (int tick = 0; tick < 600; tick++)
        {
            if (tick == 100) world.Noise(player, cover, 3);
            if (tick == 200) world.Set(guard, "health", 50);
            if (tick == 300) world.Teleport(player, open);
            if (tick == 460) world.Teleport(player, cover);
            if (tick == due) world.Complete(busy);
            world.Step();

            Console.Write(world.Trace());
            foreach (Cancel cancel in world.Output.Cancels)
            {
                Console.WriteLine($"stop {world.Word(cancel.Action)} ours={(cancel.Ticket == busy ? 1 : 0)}");
                due = -1;
            }
            foreach (Request request in world.Output.Requests)
            {
                int atPlayer = request.Arg("target").AsEntity() == player ? 1 : 0;
                Value damage = request.Arg("damage") == Value.None ? 0 : request.Arg("damage");
                Console.WriteLine($"start {world.Word(request.Action)} at_player={atPlayer} damage={damage}");
                busy = request.Ticket;
                due = tick + 30;
            }
            foreach (Cue cue in world.Output.Cues)
                Console.WriteLine($"play {world.Word(cue.Name)}");
            Steering steering = world.Output.Steering[0];
            position += steering.Velocity * (1f / 60);
            world.SetPoses(new[] { new EntityPose(guard, position, steering.Facing) }, 1);
            if (tick % 60 == 0)
                Console.WriteLine($"tick {tick} cell {(int)position.X} {(int)position.Z}");
        }
        Console.WriteLine($"hash {world.StateHash():x16}");
    }
}
