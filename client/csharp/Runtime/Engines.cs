// Positions and rotations in an engine's own types and axes. Each engine defines its symbol.
#if UNITY_5_3_OR_NEWER || GODOT
namespace Paddock
{
#if GODOT
    using Godot;
#else
    using UnityEngine;
#endif

    public static class PaddockEngineExtensions
    {
#if GODOT
        const PaddockEngine Current = PaddockEngine.Godot;
#else
        const PaddockEngine Current = PaddockEngine.Unity;
#endif

        /// <summary>A position, a velocity or a vertex.</summary>
        public static Vector3 ToEngine(this PaddockVec3 position)
        {
            var theirs = PaddockLibrary.PositionToEngine(Current, position);
            return new Vector3(theirs.X, theirs.Y, theirs.Z);
        }

        public static Quaternion ToEngine(this PaddockQuat rotation)
        {
            var theirs = PaddockLibrary.RotationToEngine(Current, rotation);
            return new Quaternion(theirs.X, theirs.Y, theirs.Z, theirs.W);
        }

        /// <summary>Unity's eulerAngles, in degrees, or Godot's Rotation, in radians.</summary>
        public static Vector3 ToEngine(this PaddockAim aim)
        {
            var theirs = PaddockLibrary.AimToEngine(Current, aim);
            return new Vector3(theirs.Pitch, theirs.Yaw, 0);
        }

        /// <summary>A position, a velocity or a vertex.</summary>
        public static PaddockVec3 ToPaddock(this Vector3 position) =>
            PaddockLibrary.PositionFromEngine(
                Current, new PaddockVec3(position[0], position[1], position[2]));
    }
}
#endif
