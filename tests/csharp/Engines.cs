// The few names of Unity and Godot that the samples use, written from their manuals. Compiling
// against these checks how the samples call Paddock, and proves nothing of how they call an engine.

// Godot compiles the package with the game, whose global types must not hide those that it uses.
public class Menu { }

public class Encoding { }

#if GODOT
namespace Godot
{
    public class ExportAttribute : System.Attribute { }

    public struct Vector2 { public float X, Y; }

    public class Node3D
    {
        public Vector3 Position, Rotation;
        public virtual void _EnterTree() { }
        public virtual void _ExitTree() { }
        public virtual void _Process(double delta) { }
        public void AddChild(Node3D child) { }
        public void QueueFree() { }
    }

    public class CapsuleMesh { }

    public class MeshInstance3D : Node3D { public CapsuleMesh Mesh; }

    public static class GD { public static void Print(string text) { } }

    public static class ProjectSettings { public static string GlobalizePath(string path) => path; }

    public static class Input
    {
        public static Vector2 GetVector(string left, string right, string up, string down) =>
            default;
        public static bool IsActionJustPressed(string action) => false;
    }
#else
namespace UnityEngine
{
    public enum KeyCode { Space }

    public enum PrimitiveType { Capsule }

    public class MonoBehaviour { public static void Destroy(GameObject target) { } }

    public class Transform { public Vector3 position, eulerAngles; }

    public class GameObject
    {
        public Transform transform;
        public static GameObject CreatePrimitive(PrimitiveType type) => null;
    }

    public static class Debug { public static void Log(object message) { } }

    public static class PlayerPrefs
    {
        public static string GetString(string key, string otherwise) => otherwise;
        public static void SetString(string key, string value) { }
    }

    public static class Input
    {
        public static float GetAxis(string name) => 0;
        public static bool GetKeyDown(KeyCode key) => false;
    }
#endif

    public struct Quaternion { public Quaternion(float x, float y, float z, float w) { } }

    public struct Vector3
    {
#if GODOT
        public static Vector3 Up => default;
#else
        public static Vector3 up => default;
#endif
        public Vector3(float x, float y, float z) { }
        public float this[int index] => 0;
        public static Vector3 operator +(Vector3 left, Vector3 right) => left;
    }
}
