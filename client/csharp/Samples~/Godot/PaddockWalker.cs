// For Godot 4 with .NET. Attach this to a Node3D in a scene that has a camera, and run it: it
// joins, walks by the arrow keys, and attacks by the space bar.

using System;
using System.Collections.Generic;
using System.IO;
using Godot;
using Paddock;

public partial class PaddockWalker : Node3D
{
    [Export] public string Url = "http://127.0.0.1:7480";

    readonly Dictionary<uint, Node3D> shown = new Dictionary<uint, Node3D>();
    readonly HashSet<uint> gone = new HashSet<uint>();
    PaddockContext context;
    PaddockClient client;
    PaddockAim aim;

    public override void _EnterTree()
    {
        // A device id is as good as a password, so it is random, and kept.
        string path = ProjectSettings.GlobalizePath("user://paddock-device");
        if (!File.Exists(path))
            File.WriteAllText(path, Guid.NewGuid().ToString());

        context = new PaddockContext(Url);
        client = context.CreateClient(
            new PaddockClientOptions { DeviceId = File.ReadAllText(path) });
        client.Events.Joined += joined => Greet();
        client.Events.Disconnected += reason => GD.Print(reason.Detail);
        client.Events.Damage += damage => GD.Print($"{damage.Target} lost {damage.Amount} HP");
    }

    public override void _ExitTree() => context?.Dispose();

    public override void _Process(double delta)
    {
        var stick = Input.GetVector("ui_left", "ui_right", "ui_up", "ui_down");
        var move = new Vector3(stick.X, 0, stick.Y).ToPaddock();
        if (move.X != 0 || move.Z != 0)
            aim.Yaw = (float)Math.Atan2(move.X, move.Z);
        client.SetInput(new PaddockInput { MoveX = move.X, MoveZ = move.Z, Aim = aim });
        if (Input.IsActionJustPressed("ui_select"))
            client.Attack(aim);

        context.Update();
        Draw();
    }

    async void Greet()
    {
        try
        {
            var me = await client.FetchMeAsync();
            GD.Print(me.Ok ? $"Playing as {me.Value.Name}" : me.Detail);
        }
        catch (OperationCanceledException)
        {
            // The scene ended first.
        }
    }

    void Draw()
    {
        client.TryGetCharacter(out var me);
        foreach (uint id in shown.Keys)
            gone.Add(id);
        foreach (var entity in client.Entities)
        {
            gone.Remove(entity.Id);
            if (!shown.TryGetValue(entity.Id, out var model))
            {
                shown[entity.Id] = model = new MeshInstance3D { Mesh = new CapsuleMesh() };
                AddChild(model);
            }
            var feet = entity.Id == me.Entity ? me.DisplayPosition : entity.Position;
            model.Position = feet.ToEngine() + Vector3.Up;
            model.Rotation = new PaddockAim(entity.Yaw, 0).ToEngine();
        }
        foreach (uint id in gone)
        {
            shown[id].QueueFree();
            shown.Remove(id);
        }
        gone.Clear();
    }
}
