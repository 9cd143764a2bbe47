// Reads and writes memory and params, and sends events.

using System;
using System.Collections.Generic;
using Wits.Interop;

namespace Wits
{
    /// <summary>A stat or a memory key of one brain, resolved so that using it takes no look-up.</summary>
    public sealed unsafe class Key : NativeResource
    {
        internal Key(WitsKey* raw) : base((IntPtr)raw, it => Native.wits_key_free((WitsKey*)it))
        {
        }

        internal WitsKey* Raw => (WitsKey*)Address;
    }

    public sealed unsafe partial class World
    {
        /// <summary>
        /// Writes an agent's stat or memory key, or a key that brains can read on an entity with no brain.
        /// On a group it writes one that the members share.
        /// </summary>
        public void Set(EntityId id, string key, Value value)
        {
            using (Arena arena = Arena.Take())
                Check(Native.wits_world_set(Raw, id.Bits, arena.Text(key, nameof(key)), value.Raw));
        }

        /// <summary>The same with a resolved key.</summary>
        public void Set(EntityId id, Key key, Value value) =>
            Check(Native.wits_world_set_key(Raw, id.Bits, Given(key, nameof(key)).Raw, value.Raw), key);

        /// <summary>Reads what Set writes.</summary>
        public Value Get(EntityId id, string key)
        {
            WitsValue value;
            using (Arena arena = Arena.Take())
                Check(Native.wits_world_get(Raw, id.Bits, arena.Text(key, nameof(key)), &value));
            return new Value(value);
        }

        /// <summary>The same with a resolved key.</summary>
        public Value Get(EntityId id, Key key)
        {
            WitsValue value;
            Check(Native.wits_world_get_key(Raw, id.Bits, Given(key, nameof(key)).Raw, &value), key);
            return new Value(value);
        }

        /// <summary>Writes a memory key of type list, which holds each entity once.</summary>
        public void SetList(EntityId id, string key, IReadOnlyList<EntityId> ids)
        {
            using (Arena arena = Arena.Take())
            {
                var all = (ulong*)arena.Allocate(Given(ids, nameof(ids)).Count, sizeof(ulong));
                for (int i = 0; i < ids.Count; i++)
                    all[i] = ids[i].Bits;
                Check(Native.wits_world_set_list(Raw, id.Bits, arena.Text(key, nameof(key)), all, (UIntPtr)ids.Count));
            }
        }

        /// <summary>Fills a list with the living entities in such a key, in the order of their ids.</summary>
        public void List(EntityId id, string key, List<EntityId> into) => Lists.AskIds(
            this, id,
            (world, of, name, all, room, count) => Native.wits_world_list(world, of, name, (ulong*)all, room, count),
            into, Given(key, nameof(key)));

        /// <summary>Resolves a stat or a memory key of one of the world's brains.</summary>
        public Key Key(string brain, string name)
        {
            WitsKey* key;
            using (Arena arena = Arena.Take())
            {
                Check(Native.wits_world_key(
                    Raw, arena.Text(brain, nameof(brain)), arena.Text(name, nameof(name)), &key));
            }
            return new Key(key);
        }

        /// <summary>Changes a param for every agent on a brain, now and to come.</summary>
        public void SetParam(string brain, string param, Value value)
        {
            using (Arena arena = Arena.Take())
            {
                Check(Native.wits_world_set_param(
                    Raw, arena.Text(brain, nameof(brain)), arena.Text(param, nameof(param)), value.Raw));
            }
        }

        /// <summary>Reads a param, as it is tuned.</summary>
        public Value Param(string brain, string param)
        {
            WitsValue value;
            using (Arena arena = Arena.Take())
            {
                Check(Native.wits_world_param(
                    Raw, arena.Text(brain, nameof(brain)), arena.Text(param, nameof(param)), &value));
            }
            return new Value(value);
        }

        /// <summary>
        /// Gives an agent an event for its next think. One that its brain does not know is ignored.
        /// </summary>
        public void Send(EntityId id, string name)
        {
            using (Arena arena = Arena.Take())
                Check(Native.wits_world_send(Raw, id.Bits, arena.Text(name, nameof(name)), null, UIntPtr.Zero));
        }

        /// <summary>The same with one argument.</summary>
        public void Send(EntityId id, string name, string arg, Value value)
        {
            using (Arena arena = Arena.Take())
            {
                var raw = new WitsNamedValue { name = arena.Text(arg, nameof(arg)), value = value.Raw };
                Check(Native.wits_world_send(Raw, id.Bits, arena.Text(name, nameof(name)), &raw, (UIntPtr)1));
            }
        }

        /// <summary>The same with any number of arguments.</summary>
        public void Send(EntityId id, string name, IReadOnlyList<NamedValue> args)
        {
            using (Arena arena = Arena.Take())
            {
                Check(Native.wits_world_send(
                    Raw, id.Bits, arena.Text(name, nameof(name)), arena.Values(args, nameof(args)),
                    (UIntPtr)args.Count));
            }
        }

        /// <summary>The name of a word, which the world learns, for the trace and for Word.</summary>
        public Name Name(string word)
        {
            ulong name;
            using (Arena arena = Arena.Take())
                Check(Native.wits_world_name(Raw, arena.Text(word, nameof(word)), &name));
            return new Name(name);
        }

        /// <summary>
        /// The word behind a name from one of the world's brains or from the game's own calls, or behind that of
        /// an activity that some agent is in now.
        /// </summary>
        public string Word(Name name) => Utf8.Read(
            this, (text, room, length) => Native.wits_world_word(Raw, name.Bits, text, room, length));
    }
}
