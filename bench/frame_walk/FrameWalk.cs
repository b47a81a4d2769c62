// FrameWalk URL DEVICE_ID FRAMES: frame_walk.c, through the C# package.

using System;
using System.Diagnostics;
using System.Text;
using System.Threading;
using Paddock;

static class FrameWalk
{
    public static float Drawn;

    static double Microseconds() => Stopwatch.GetTimestamp() * 1e6 / Stopwatch.Frequency;

    static int Walk(PaddockClient client)
    {
        int count = 0;
        foreach (var entity in client.Entities)
        {
            Drawn = entity.Position.X + entity.Yaw + entity.Hp + entity.Type.Length;
            count++;
        }
        return count;
    }

    static void Main(string[] arguments)
    {
        var lines = new StringBuilder();
        using (var context = new PaddockContext(arguments[0]))
        {
            var client = context.CreateClient(new PaddockClientOptions { DeviceId = arguments[1] });
            for (int frames = int.Parse(arguments[2]); frames > 0; frames--)
            {
                double began = Microseconds();
                context.Update();
                double updated = Microseconds();
                int count = Walk(client);
                double walked = Microseconds();
                lines.AppendLine($"{updated - began:F1} {walked - updated:F1} {count}");
                Thread.Sleep(16);
            }
        }
        Console.Write(lines);
    }
}
