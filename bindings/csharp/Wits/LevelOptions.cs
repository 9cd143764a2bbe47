// Materials, and how a level file's cells get them.

using System;
using System.Collections.Generic;
using Wits.Interop;

namespace Wits
{
    /// <summary>What a cell is made of. It starts as open ground.</summary>
    public sealed class LevelMaterial
    {
        /// <summary>One that brain files call by this name.</summary>
        public LevelMaterial(string name)
        {
            Name = NativeResource.Given(name, nameof(name));
        }

        /// <summary>What brain files call it.</summary>
        public string Name { get; }

        /// <summary>Whether it stops movement.</summary>
        public bool IsSolid { get; set; }

        /// <summary>The cost of one unit of distance through it.</summary>
        public float Cost { get; set; } = 1;

        /// <summary>The share of sight range left after one unit through it: 0 blocks, and 1 is clear.</summary>
        public float Sight { get; set; } = 1;

        /// <summary>The same for hearing.</summary>
        public float Sound { get; set; } = 1;

        /// <summary>How high it stands if it is solid, for flyers. Null is too high, but for water, pit and lava.</summary>
        public float? Height { get; set; }

        internal unsafe WitsMaterial Raw(Arena arena) => new WitsMaterial
        {
            size = (uint)sizeof(WitsMaterial),
            name = arena.Text(Name, nameof(Name)),
            is_solid = IsSolid ? 1u : 0u,
            cost = Defaults.Field(Cost),
            sight = Defaults.Field(Sight),
            sound = Defaults.Field(Sound),
            height = Defaults.Field(Height),
        };
    }

    /// <summary>How to read a Tiled or LDtk file. Values come first, then classes, layers and its names.</summary>
    public sealed class LevelOptions
    {
        /// <summary>Which level of an LDtk project; null for the first.</summary>
        public string Name { get; set; }

        /// <summary>To add. Each replaces a built-in one, or the file's own, of the same name.</summary>
        public IList<LevelMaterial> Materials { get; } = new List<LevelMaterial>();

        /// <summary>From an LDtk IntGrid value, or a Tiled tile's global id, to a material.</summary>
        public IDictionary<uint, string> Values { get; } = new SortedDictionary<uint, string>();

        /// <summary>From the name of a layer, or of a group of them, to a material.</summary>
        public IDictionary<string, string> Layers { get; } = new SortedDictionary<string, string>(StringComparer.Ordinal);

        /// <summary>From a Tiled class, or an LDtk IntGrid value, tag or entity, to a material.</summary>
        public IDictionary<string, string> Classes { get; } = new SortedDictionary<string, string>(StringComparer.Ordinal);

        internal unsafe WitsLevelOptions Raw(Arena arena) => new WitsLevelOptions
        {
            size = (uint)sizeof(WitsLevelOptions),
            name = arena.OptionalText(Name, nameof(Name)),
            materials = RawMaterials(arena),
            material_count = (UIntPtr)Materials.Count,
            values = RawValues(arena),
            value_count = (UIntPtr)Values.Count,
            layers = Rules(arena, Layers, nameof(Layers)),
            layer_count = (UIntPtr)Layers.Count,
            classes = Rules(arena, Classes, nameof(Classes)),
            class_count = (UIntPtr)Classes.Count,
        };

        unsafe WitsMaterial* RawMaterials(Arena arena)
        {
            var all = (WitsMaterial*)arena.Allocate(Materials.Count, sizeof(WitsMaterial));
            for (int i = 0; i < Materials.Count; i++)
                all[i] = NativeResource.Given(Materials[i], nameof(Materials)).Raw(arena);
            return all;
        }

        unsafe WitsValueRule* RawValues(Arena arena)
        {
            var all = (WitsValueRule*)arena.Allocate(Values.Count, sizeof(WitsValueRule));
            WitsValueRule* next = all;
            foreach (KeyValuePair<uint, string> rule in Values)
                *next++ = new WitsValueRule { value = rule.Key, material = arena.Text(rule.Value, nameof(Values)) };
            return all;
        }

        static unsafe WitsMaterialRule* Rules(Arena arena, IDictionary<string, string> rules, string name)
        {
            var all = (WitsMaterialRule*)arena.Allocate(rules.Count, sizeof(WitsMaterialRule));
            WitsMaterialRule* next = all;
            foreach (KeyValuePair<string, string> rule in rules)
            {
                *next++ = new WitsMaterialRule
                {
                    name = arena.Text(rule.Key, name),
                    material = arena.Text(rule.Value, name),
                };
            }
            return all;
        }
    }
}
