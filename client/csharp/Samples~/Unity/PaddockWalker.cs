// Put this on an empty object, and press Play: it joins, walks by the arrow keys, and attacks by
// the space bar. It reads the old Input Manager, so set the Player's Active Input Handling to Both.

using System;
using System.Collections.Generic;
using Paddock;
using UnityEngine;

public sealed class PaddockWalker : MonoBehaviour
{
    public string url = "http://127.0.0.1:7480";

    readonly Dictionary<uint, GameObject> shown = new Dictionary<uint, GameObject>();
    readonly HashSet<uint> gone = new HashSet<uint>();
    PaddockContext context;
    PaddockClient client;
    PaddockAim aim;

    void OnEnable()
    {
        // A device id is as good as a password, so it is random, and kept.
        string device = PlayerPrefs.GetString("paddock-device", Guid.NewGuid().ToString());
        PlayerPrefs.SetString("paddock-device", device);

        context = new PaddockContext(url);
        client = context.CreateClient(new PaddockClientOptions { DeviceId = device });
        client.Events.Joined += joined => Greet();
        client.Events.Disconnected += reason => Debug.Log(reason.Detail);
        client.Events.Damage += damage => Debug.Log($"{damage.Target} lost {damage.Amount} HP");
    }

    // Unity also calls this before it reloads scripts.
    void OnDisable() => context?.Dispose();

    void Update()
    {
        var stick = new Vector3(Input.GetAxis("Horizontal"), 0, Input.GetAxis("Vertical"));
        var move = stick.ToPaddock();
        if (move.X != 0 || move.Z != 0)
            aim.Yaw = (float)Math.Atan2(move.X, move.Z);
        client.SetInput(new PaddockInput { MoveX = move.X, MoveZ = move.Z, Aim = aim });
        if (Input.GetKeyDown(KeyCode.Space))
            client.Attack(aim);

        context.Update();
        Draw();
    }

    async void Greet()
    {
        try
        {
            var me = await client.FetchMeAsync();
            Debug.Log(me.Ok ? $"Playing as {me.Value.Name}" : me.Detail);
        }
        catch (OperationCanceledException)
        {
            // Play ended first.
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
                shown[entity.Id] = model = GameObject.CreatePrimitive(PrimitiveType.Capsule);
            var feet = entity.Id == me.Entity ? me.DisplayPosition : entity.Position;
            model.transform.position = feet.ToEngine() + Vector3.up;
            model.transform.eulerAngles = new PaddockAim(entity.Yaw, 0).ToEngine();
        }
        foreach (uint id in gone)
        {
            Destroy(shown[id]);
            shown.Remove(id);
        }
        gone.Clear();
    }
}
