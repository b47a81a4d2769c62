// Loads a game's assembly from memory, as Godot does, and prints the native library's version.

using System;
using System.IO;
using System.Runtime.Loader;

static class MemoryHost
{
    static void Main(string[] arguments)
    {
        string folder = Path.GetDirectoryName(arguments[0]);
        AppDomain.CurrentDomain.SetData("APP_CONTEXT_BASE_DIRECTORY", folder + "/");
        var game = new AssemblyLoadContext("game").LoadFromStream(File.OpenRead(arguments[0]));
        var library = game.GetType("Paddock.PaddockLibrary");
        Console.WriteLine(library.GetProperty("Version").GetValue(null));
    }
}
