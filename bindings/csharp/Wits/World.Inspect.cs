// Shows what happened and why: the trace, explanations, recordings and the inspector's listener.

using Wits.Interop;

namespace Wits
{
    public sealed unsafe partial class World
    {
        /// <summary>Switches the trace on or off. While it is off it costs nothing.</summary>
        public void SetTracing(bool isOn) => Check(Native.wits_world_set_tracing(Raw, isOn ? 1u : 0u));

        /// <summary>The trace of the last step or advance, as a line of JSON for each entry.</summary>
        public string Trace()
        {
            WitsBuffer lines;
            Check(Native.wits_world_trace(Raw, &lines));
            return Buffers.Text(lines);
        }

        /// <summary>Switches on or off the notes from which Why tells of the past.</summary>
        public void SetExplaining(bool isOn) => Check(Native.wits_world_set_explaining(Raw, isOn ? 1u : 0u));

        /// <summary>All the reasons for what an agent does, as text for people.</summary>
        public string Why(EntityId id)
        {
            WitsBuffer why;
            Check(Native.wits_world_why(Raw, id.Bits, &why));
            return Buffers.Text(why);
        }

        /// <summary>Records all that happens from now on into a file, which it replaces.</summary>
        public void Record(string path)
        {
            using (Arena arena = Arena.Take())
                Check(Native.wits_world_record(Raw, arena.Text(path, nameof(path))));
        }

        /// <summary>Ends the recording, if there is one. A write that failed during it throws here.</summary>
        public void StopRecording() => Check(Native.wits_world_stop_recording(Raw));

        /// <summary>
        /// Lets the inspector attach on this port of 127.0.0.1, or a free one with 0, and gives it.
        /// </summary>
        public ushort Listen(ushort port)
        {
            ushort bound;
            Check(Native.wits_world_listen(Raw, port, &bound));
            return bound;
        }

        /// <summary>Closes the port, and lets go of any inspector.</summary>
        public void StopListening() => Check(Native.wits_world_stop_listening(Raw));
    }
}
