// Tile levels, from a file or from cells.

using System;
using System.Collections.Generic;
using Wits.Interop;

namespace Wits
{
    /// <summary>One of a level's materials. Those that are defined or loaded come after these.</summary>
    public enum MaterialId
    {
        /// <summary>Open, and damps nothing.</summary>
        Ground = (int)Native.WITS_MATERIAL_GROUND,
        /// <summary>Solid, stops sight and damps sound.</summary>
        Wall = (int)Native.WITS_MATERIAL_WALL,
        /// <summary>Open, damps sight and leaves sound alone.</summary>
        Bush = (int)Native.WITS_MATERIAL_BUSH,
    }

    /// <summary>A grid of cells on the ground plane. Cell (x, z) is centered on (x + 0.5, z + 0.5).</summary>
    public sealed unsafe class Level : NativeResource
    {
        /// <summary>Open ground, so many cells along x and along z.</summary>
        public Level(int width, int depth) : this(Create(width, depth))
        {
        }

        internal Level(IntPtr raw) : base(raw, it => Native.wits_level_free((WitsLevel*)it))
        {
            uint width, depth;
            Check(Native.wits_level_size(Raw, &width, &depth));
            Width = (int)width;
            Depth = (int)depth;
            UIntPtr count;
            Check(Native.wits_level_object_count(Raw, &count));
            var objects = new LevelObject[(int)count];
            for (int i = 0; i < objects.Length; i++)
            {
                var found = new WitsObject { size = (uint)sizeof(WitsObject) };
                Check(Native.wits_level_object(Raw, (UIntPtr)i, &found));
                objects[i] = new LevelObject(found);
            }
            Objects = objects;
            GC.KeepAlive(this);
        }

        static IntPtr Create(int width, int depth)
        {
            WitsLevel* level;
            WitsException.Check(Native.wits_level_new((uint)Math.Max(0, width), (uint)Math.Max(0, depth), &level));
            return (IntPtr)level;
        }

        internal WitsLevel* Raw => (WitsLevel*)Address;

        /// <summary>Cells along x.</summary>
        public int Width { get; }

        /// <summary>Cells along z.</summary>
        public int Depth { get; }

        /// <summary>Its spawn points, routes and props, in the order of its file.</summary>
        public IReadOnlyList<LevelObject> Objects { get; }

        /// <summary>The material of a cell. Everything outside the grid is wall.</summary>
        public MaterialId this[int x, int z]
        {
            get
            {
                uint id;
                Check(Native.wits_level_get(Raw, x, z, &id));
                return (MaterialId)id;
            }
            set { Check(Native.wits_level_set(Raw, x, z, (uint)value)); }
        }

        /// <summary>Reads a text, Moving AI, Tiled or LDtk level.</summary>
        public static Level Load(string path, LevelOptions options = null)
        {
            WitsLevel* level;
            using (Arena arena = Arena.Take())
            {
                WitsLevelOptions raw = (options ?? new LevelOptions()).Raw(arena);
                WitsException.Check(Native.wits_level_load(arena.Text(path, nameof(path)), &raw, &level));
            }
            return new Level((IntPtr)level);
        }

        /// <summary>The same from memory: the path, and each that it names, is a key of the files.</summary>
        public static Level Load(string path, IReadOnlyDictionary<string, byte[]> files, LevelOptions options = null)
        {
            WitsLevel* level;
            using (Arena arena = Arena.Take())
            {
                WitsLevelOptions raw = (options ?? new LevelOptions()).Raw(arena);
                WitsException.Check(Native.wits_level_load_from(
                    arena.Text(path, nameof(path)), &raw, arena.Files(files), (UIntPtr)files.Count, &level));
            }
            return new Level((IntPtr)level);
        }

        /// <summary>Adds a material, or replaces the one with its name.</summary>
        public MaterialId Define(LevelMaterial material)
        {
            uint id;
            using (Arena arena = Arena.Take())
            {
                WitsMaterial raw = Given(material, nameof(material)).Raw(arena);
                Check(Native.wits_level_define(Raw, &raw, &id));
            }
            return (MaterialId)id;
        }

        /// <summary>The material with this name.</summary>
        public MaterialId Find(string name)
        {
            uint id;
            using (Arena arena = Arena.Take())
                Check(Native.wits_level_find(Raw, arena.Text(name, nameof(name)), &id));
            return (MaterialId)id;
        }

        /// <summary>Sets every cell. The material of (x, z) is at z * Width + x.</summary>
        public void SetCells(byte[] cells)
        {
            fixed (byte* first = Given(cells, nameof(cells)))
                Check(Native.wits_level_set_cells(Raw, first, (UIntPtr)cells.Length));
        }
    }
}
