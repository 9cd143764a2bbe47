// What agents see and hear, and what the game does to them.

using System;
using System.Collections.Generic;
using Wits.Interop;

namespace Wits
{
    /// <summary>How an agent regards another entity.</summary>
    public enum Relation
    {
        /// <summary>Of the same faction, or an ally.</summary>
        Friendly = (int)Native.WITS_RELATION_FRIENDLY,
        /// <summary>Either one has no faction, or the game said so.</summary>
        Neutral = (int)Native.WITS_RELATION_NEUTRAL,
        /// <summary>Of another faction.</summary>
        Hostile = (int)Native.WITS_RELATION_HOSTILE,
        /// <summary>A thing and not a character.</summary>
        Object = (int)Native.WITS_RELATION_OBJECT,
    }

    public sealed unsafe partial class World
    {
        /// <summary>
        /// Makes a noise for the next step. A loudness of 1 carries as far as a listener's hearing. The maker may
        /// be none.
        /// </summary>
        public void Noise(EntityId maker, Vec3 position, float loudness) =>
            Check(Native.wits_world_noise(Raw, maker.Bits, position.Raw, loudness));

        /// <summary>Scales the range at which others see an entity: 1 is normal and 0 is invisible.</summary>
        public void SetVisibility(EntityId id, float visibility) =>
            Check(Native.wits_world_set_visibility(Raw, id.Bits, visibility));

        /// <summary>Moves an entity to a faction, or to none with null.</summary>
        public void SetFaction(EntityId id, string faction)
        {
            using (Arena arena = Arena.Take())
                Check(Native.wits_world_set_faction(Raw, id.Bits, arena.OptionalText(faction, nameof(faction))));
        }

        /// <summary>Says how one faction regards another; call it twice for both ways.</summary>
        public void SetRelation(string faction, string toward, Relation relation)
        {
            using (Arena arena = Arena.Take())
            {
                Check(Native.wits_world_set_relation(
                    Raw, arena.Text(faction, nameof(faction)), arena.Text(toward, nameof(toward)), (uint)relation));
            }
        }

        /// <summary>Fills a list with what an agent sees and remembers.</summary>
        public void Perception(EntityId id, List<Contact> into) => Lists.Ask(
            this, id, sizeof(WitsContact),
            (world, of, key, all, room, count) => Native.wits_world_perception(world, of, (WitsContact*)all, room, count),
            (all, i) => new Contact(((WitsContact*)all)[i]), into);

        /// <summary>An agent's sight range, and the width of its cone in degrees; 0 without sight.</summary>
        public void Sight(EntityId id, out float range, out float cone)
        {
            fixed (float* rangeAt = &range, coneAt = &cone)
                Check(Native.wits_world_sight(Raw, id.Bits, rangeAt, coneAt));
        }

        /// <summary>Answers one of the output's rays: 1 when it is clear, and 0 when it is blocked.</summary>
        public void AnswerRay(int index, float clarity) =>
            Check(Native.wits_world_answer_ray(Raw, (UIntPtr)(uint)index, clarity));

        /// <summary>Answers all the output's rays, from the start of an array.</summary>
        public void AnswerRays(float[] clarities, int count)
        {
            fixed (float* first = clarities)
                Check(Native.wits_world_answer_rays(Raw, first, Within(clarities, count, nameof(clarities))));
        }
    }
}
