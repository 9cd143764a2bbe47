// A guard that watches for the player through Unity's physics. Untested in Unity: it has only been
// compiled and run against a mock of these few types.

using UnityEngine;
using Wits;

public sealed class WitsGuard : MonoBehaviour
{
    public TextAsset brainFile; // guard.yaml
    public Transform player;
    public LayerMask walls;

    World world;
    Wits.EntityId guardId, playerId; // Unity 6 has an EntityId too.

    void OnEnable()
    {
        world = new World(new Settings { Rays = Answerer.Game, Threads = 1 });
        using (Brain brain = Brain.Parse(brainFile.name, brainFile.text))
            world.AddBrain(brain);
        guardId = world.Spawn(Spawn.Agent("guard").Faction("watch").At(transform.position));
        playerId = world.Spawn(Spawn.Character("player").Faction("thieves").At(player.position));
    }

    void Update()
    {
        world.SetPose(guardId, transform.position, transform.forward);
        world.SetPose(playerId, player.position, player.forward);
        bool hasStepped = world.Advance(Time.deltaTime) > 0; // If not, the rays are those of the last frame.

        var eyes = new Vec3(0, 1.6f, 0);
        for (int i = 0; hasStepped && i < world.Output.Rays.Count; i++)
        {
            SightRay ray = world.Output.Rays[i];
            world.AnswerRay(i, Physics.Linecast(ray.From + eyes, ray.To + eyes, walls) ? 0 : 1);
        }
        foreach (Request request in world.Output.Requests)
            world.Complete(request.Ticket); // Or start an animation, and complete it from an event.
        Steering steering = world.SteeringOf(guardId);
        transform.position += steering.Velocity * Time.deltaTime;
        transform.forward = steering.Facing;
    }

    void OnDisable() => world?.Dispose();
}
