// Godot loads a game's assembly from memory, so .NET does not know to look beside it for the native
// library. This looks there once the usual search has failed.
#if NETCOREAPP3_0_OR_GREATER
namespace Paddock
{
    using System;
    using System.IO;
    using System.Runtime.InteropServices;
    using System.Runtime.Loader;

    public static partial class Native
    {
        // Not SetDllImportResolver: an assembly may have only one, and the game may need it.
        static Native() =>
            AssemblyLoadContext.GetLoadContext(typeof(Native).Assembly).ResolvingUnmanagedDll +=
                (assembly, name) => name == Library ? LoadFromGameFolder() : IntPtr.Zero;

        static IntPtr LoadFromGameFolder()
        {
            bool isWindows = RuntimeInformation.IsOSPlatform(OSPlatform.Windows);
            string file = isWindows ? $"{Library}.dll" : $"lib{Library}.so";
            string path = Path.Combine(AppContext.BaseDirectory, file);
            return File.Exists(path) ? NativeLibrary.Load(path) : IntPtr.Zero;
        }
    }
}
#endif
