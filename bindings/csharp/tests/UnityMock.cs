// Just enough of Unity to compile the sample and to run it.

using System;
using System.IO;
using System.Reflection;
using UnityEngine;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);

        public static Vector3 operator *(Vector3 a, float scale) => new Vector3(a.x * scale, a.y * scale, a.z * scale);
    }

    public struct LayerMask
    {
        public int value;

        public static implicit operator int(LayerMask mask) => mask.value;
    }

    public sealed class Transform
    {
        public Vector3 position { get; set; }
        public Vector3 forward { get; set; }
    }

    public sealed class TextAsset
    {
        public string name, text;
    }

    public class MonoBehaviour
    {
        public Transform transform { get; } = new Transform();
    }

    public static class Time
    {
        public static float deltaTime => 1f / 90;
    }

    public static class Physics
    {
        // Any layer at all blocks every line.
        public static bool Linecast(Vector3 start, Vector3 end, int layerMask) => layerMask != 0;
    }
}

static class UnityMock
{
    static Vector3 Play(int walls)
    {
        var guard = new WitsGuard
        {
            brainFile = new TextAsset { name = "guard", text = File.ReadAllText("guard.yaml") },
            player = new Transform { position = new Vector3(4, 0, 3) },
            walls = new LayerMask { value = walls },
        };
        Action<string> send = message =>
            typeof(WitsGuard).GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(guard, null);
        send("OnEnable");
        for (int frame = 0; frame < 180; frame++)
            send("Update");
        send("OnDisable");
        return guard.transform.position;
    }

    static void Main()
    {
        Vector3 blind = Play(1), seeing = Play(0);
        if (!(blind.x > 5 && blind.z == 0 && seeing.z > 2))
            throw new Exception($"Behind walls the guard went to {(Wits.Vec3)blind}, and without to {(Wits.Vec3)seeing}.");
    }
}
