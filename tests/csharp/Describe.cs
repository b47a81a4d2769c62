// Lists what the compiled package declares, as its runtime lays it out, for
// tests/system/test_csharp_parity.py to hold against the C headers.

using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Paddock;

static class Describe
{
    static void Print(params object[] words) => Console.WriteLine(string.Join(" ", words));

    static string Name(Type type) => type.IsGenericType
        ? $"{type.Name.Split('`')[0]}:{Name(type.GetGenericArguments()[0])}"
        : type.Name;

    static FieldInfo[] Fields(Type type) =>
        type.GetFields().Where(field => !field.IsStatic).OrderBy(f => f.MetadataToken).ToArray();

    static void PrintLayout(Type type)
    {
        // Only a blittable value can be pinned.
        GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free();
        Print("struct", type.Name, Marshal.SizeOf(type));
        foreach (var field in Fields(type))
        {
            string kind = field.FieldType.IsNested && field.FieldType.DeclaringType == type
                ? "SByte[]"
                : field.FieldType.Name;
            Print("field", type.Name, field.Name, kind, Marshal.OffsetOf(type, field.Name));
        }
    }

    static void Main()
    {
        foreach (var call in typeof(Native).GetMethods().Where(method => method.IsStatic))
        {
            var types = call.GetParameters().Select(each => each.ParameterType.Name);
            Print("function", call.Name, call.ReturnType.Name, string.Join(" ", types));
        }
        foreach (var type in typeof(Native).Assembly.GetExportedTypes())
        {
            if (type.IsEnum)
            {
                foreach (var value in Enum.GetValues(type))
                    Print("constant", type.Name, value, Convert.ToInt64(value));
            }
            else if (type.Namespace == "Paddock.Records")
            {
                foreach (var field in Fields(type))
                    Print("member", type.Name, field.Name, Name(field.FieldType));
            }
            else if (type.DeclaringType == typeof(Native)
                     || type.IsValueType && type.IsDefined(typeof(SerializableAttribute), false))
            {
                if (Fields(type).Length > 0)
                    PrintLayout(type);
            }
        }
        foreach (var each in typeof(PaddockEvents).GetEvents())
            Print("event", each.Name, each.EventHandlerType.GetGenericArguments()[0].Name);
        foreach (var each in typeof(PaddockViews).GetProperties())
            Print("view", each.Name, each.PropertyType.Name);
    }
}
