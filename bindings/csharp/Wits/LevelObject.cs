// The spawn points, routes and props that a designer placed on a level.

using System.Collections.Generic;
using Wits.Interop;

namespace Wits
{
    /// <summary>A value that a designer put on an object. A list gives one for each of its items.</summary>
    public sealed class LevelProperty
    {
        internal unsafe LevelProperty(WitsProperty raw)
        {
            Name = Utf8.Read(raw.name);
            Text = raw.text == null ? null : Utf8.Read(raw.text);
            Value = new Value(raw.value);
        }

        /// <summary>What the file calls it.</summary>
        public string Name { get; }

        /// <summary>Null unless it is text.</summary>
        public string Text { get; }

        /// <summary>Text is given here as a name, and another object as the number of its index.</summary>
        public Value Value { get; }
    }

    /// <summary>Something placed on a level.</summary>
    public sealed class LevelObject
    {
        internal unsafe LevelObject(WitsObject raw)
        {
            Name = Utf8.Read(raw.name);
            ClassName = Utf8.Read(raw.class_name);
            Position = new Vec3(raw.position);
            Size = new Vec3(raw.dimensions);
            IsClosed = raw.is_closed != 0;
            var points = new List<Vec3>();
            Lists.Copy(raw.points, raw.point_count, (all, i) => new Vec3(((WitsVec3*)all)[i]), points);
            Points = points;
            var properties = new List<LevelProperty>();
            Lists.Copy(
                raw.properties, raw.property_count, (all, i) => new LevelProperty(((WitsProperty*)all)[i]), properties);
            Properties = properties;
        }

        /// <summary>Its own name, which may be empty.</summary>
        public string Name { get; }

        /// <summary>What kind of thing it is, such as guard or route. It may be empty.</summary>
        public string ClassName { get; }

        /// <summary>Its center, or the first point of a route.</summary>
        public Vec3 Position { get; }

        /// <summary>Its whole width along x and depth along z; zero for a point or a route.</summary>
        public Vec3 Size { get; }

        /// <summary>Its route or outline.</summary>
        public IReadOnlyList<Vec3> Points { get; }

        /// <summary>Whether the last point joins the first.</summary>
        public bool IsClosed { get; }

        /// <summary>The designer's values, in the order of the file.</summary>
        public IReadOnlyList<LevelProperty> Properties { get; }
    }
}
