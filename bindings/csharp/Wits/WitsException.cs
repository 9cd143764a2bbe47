// Turns the library's statuses into exceptions.

using System;
using Wits.Interop;

namespace Wits
{
    /// <summary>Why a call was refused. Later releases may add kinds.</summary>
    public enum ErrorKind
    {
        /// <summary>No refusal.</summary>
        None = (int)Native.WITS_OK,
        /// <summary>A number that is not finite or is out of range, a missing field, or an id that is no group.</summary>
        Argument = (int)Native.WITS_ERROR_ARGUMENT,
        /// <summary>The id names no living entity.</summary>
        Dead = (int)Native.WITS_ERROR_DEAD,
        /// <summary>The entity has no brain.</summary>
        NoBrain = (int)Native.WITS_ERROR_NO_BRAIN,
        /// <summary>There is no brain, key, param, material or word of that name.</summary>
        Unknown = (int)Native.WITS_ERROR_UNKNOWN,
        /// <summary>The key, param or argument cannot hold that value.</summary>
        WrongType = (int)Native.WITS_ERROR_WRONG_TYPE,
        /// <summary>A brain file or a level file cannot be read, or has mistakes.</summary>
        File = (int)Native.WITS_ERROR_FILE,
        /// <summary>A save cannot be made, or is cut, damaged, foreign or newer.</summary>
        Save = (int)Native.WITS_ERROR_SAVE,
        /// <summary>The system refused a file, a port or a watcher.</summary>
        IO = (int)Native.WITS_ERROR_IO,
        /// <summary>A limit is reached, such as that on entities.</summary>
        Limit = (int)Native.WITS_ERROR_LIMIT,
        /// <summary>The call does not fit how things stand, as when another thread is using the world.</summary>
        State = (int)Native.WITS_ERROR_STATE,
        /// <summary>A bug in Wits. A world that gave this can only be disposed.</summary>
        Panic = (int)Native.WITS_ERROR_PANIC,
    }

    /// <summary>A call that Wits refused. It changed nothing, unless the method says so.</summary>
    public sealed class WitsException : Exception
    {
        WitsException(ErrorKind kind, string message) : base(message)
        {
            Kind = kind;
        }

        /// <summary>The kind of cause; the message names it.</summary>
        public ErrorKind Kind { get; }

        internal static unsafe void Check(uint status)
        {
            if (status != Native.WITS_OK)
                throw new WitsException((ErrorKind)status, Utf8.Read(Native.wits_last_error()));
        }
    }
}
