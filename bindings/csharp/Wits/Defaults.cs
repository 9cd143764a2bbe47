// Writes the fields in which 0 stands for a default.

namespace Wits.Interop
{
    /// <summary>Null asks for the default, so that 0 can mean 0.</summary>
    internal static class Defaults
    {
        // WITS_ZERO: the generator of the imports leaves out negative constants.
        const int Zero = -1000000;

        public static float Field(float? amount) => amount == 0 ? Zero : amount.GetValueOrDefault();

        public static int Field(int? count) => count == 0 ? Zero : count.GetValueOrDefault();
    }
}
