// A managed copy of what a step gave, in memory that is used again.

using System;
using System.Collections;
using System.Collections.Generic;
using Wits.Interop;

namespace Wits
{
    /// <summary>A list that the next step fills again. A foreach over it makes no garbage.</summary>
    public sealed class Batch<T> : IReadOnlyList<T>
    {
        internal readonly List<T> Items = new List<T>();

        internal Batch()
        {
        }

        /// <inheritdoc/>
        public int Count => Items.Count;

        /// <inheritdoc/>
        public T this[int index] => Items[index];

        /// <summary>For foreach.</summary>
        public List<T>.Enumerator GetEnumerator() => Items.GetEnumerator();

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => Items.GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => Items.GetEnumerator();
    }

    /// <summary>An action that an agent asks the game to carry out.</summary>
    public struct Request
    {
        readonly Arguments arguments;
        readonly int round, first, count;

        internal unsafe Request(WitsRequest raw, Arguments arguments)
        {
            Ticket = new Ticket(raw.ticket);
            Action = new Name(raw.action);
            this.arguments = arguments;
            round = arguments.Round;
            first = arguments.All.Count;
            count = (int)raw.arg_count;
            for (int i = 0; i < count; i++)
                arguments.All.Add(raw.args[i]);
        }

        /// <summary>For completing it. It also names the agent.</summary>
        public Ticket Ticket { get; }

        /// <summary>Which action.</summary>
        public Name Action { get; }

        /// <summary>The argument of that name, or none. Read it before Output is filled again.</summary>
        public Value Arg(string name) => Arg(new Name(name));

        /// <summary>The argument of that name, or none. Read it before Output is filled again.</summary>
        public Value Arg(Name name)
        {
            if (count > 0 && round != arguments.Round)
                throw new InvalidOperationException("A request's arguments last until Output is filled again.");
            for (int i = first; i < first + count; i++)
            {
                if (arguments.All[i].name == name.Bits)
                    return new Value(arguments.All[i].value);
            }
            return Value.None;
        }
    }

    /// <summary>The arguments of a list of requests.</summary>
    internal sealed class Arguments
    {
        public readonly List<WitsArg> All = new List<WitsArg>();

        /// <summary>Tells a request that its arguments were replaced.</summary>
        public int Round { get; private set; }

        public void Clear()
        {
            All.Clear();
            Round = unchecked(Round + 1);
        }
    }

    /// <summary>All that the last step or advance gave. Handle the cancels before the requests.</summary>
    public sealed class Output
    {
        readonly Arguments arguments = new Arguments();

        internal Output()
        {
        }

        /// <summary>Requests to stop.</summary>
        public Batch<Cancel> Cancels { get; } = new Batch<Cancel>();

        /// <summary>New requests.</summary>
        public Batch<Request> Requests { get; } = new Batch<Request>();

        /// <summary>For every agent, and then for those with no brain that are being knocked back.</summary>
        public Batch<Steering> Steering { get; } = new Batch<Steering>();

        /// <summary>Cues raised.</summary>
        public Batch<Cue> Cues { get; } = new Batch<Cue>();

        /// <summary>Damage that status effects did.</summary>
        public Batch<Damage> Damage { get; } = new Batch<Damage>();

        /// <summary>Faults survived.</summary>
        public Batch<Warning> Warnings { get; } = new Batch<Warning>();

        /// <summary>To answer before the next step, when the settings leave rays to the game.</summary>
        public Batch<SightRay> Rays { get; } = new Batch<SightRay>();

        /// <summary>To answer now or later, when the settings leave paths to the game.</summary>
        public Batch<PathRequest> PathRequests { get; } = new Batch<PathRequest>();

        internal unsafe void Refill(WitsOutput raw)
        {
            Refill(Cancels, raw.cancels, raw.cancel_count, (all, i) => new Cancel(((WitsCancel*)all)[i]));
            Refill(Steering, raw.steering, raw.steering_count, (all, i) => new Steering(((WitsSteering*)all)[i]));
            Refill(Cues, raw.cues, raw.cue_count, (all, i) => new Cue(((WitsCue*)all)[i]));
            Refill(Damage, raw.damage, raw.damage_count, (all, i) => new Damage(((WitsDamage*)all)[i]));
            Refill(Warnings, raw.warnings, raw.warning_count, (all, i) => new Warning(((WitsWarning*)all)[i]));
            Refill(Rays, raw.rays, raw.ray_count, (all, i) => new SightRay(((WitsRay*)all)[i]));
            Refill(PathRequests, raw.path_requests, raw.path_request_count,
                (all, i) => new PathRequest(((WitsPathRequest*)all)[i]));
            arguments.Clear();
            Requests.Items.Clear();
            for (int i = 0; i < (int)raw.request_count; i++)
                Requests.Items.Add(new Request(raw.requests[i], arguments));
        }

        static unsafe void Refill<T>(Batch<T> batch, void* all, UIntPtr count, Lists.Reader<T> read) =>
            Lists.Copy(all, count, read, batch.Items);
    }
}
