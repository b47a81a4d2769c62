// FrameWalk URL DEVICE_ID FRAMES: frame_walk.c, through the C# package.

using System;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using Paddock;

static class FrameWalk
{
    const int ThreadCpuClock = 3;

    public static float Drawn;

    [DllImport("libc")]
    static extern unsafe int clock_gettime(int clock, long* time);

    static unsafe double CpuMicroseconds()
    {
        long* used = stackalloc long[2];
        clock_gettime(ThreadCpuClock, used);
        return used[0] * 1e6 + used[1] / 1e3;
    }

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
                double began = CpuMicroseconds();
                context.Update();
                double updated = CpuMicroseconds();
                int count = Walk(client);
                double walked = CpuMicroseconds();
                lines.AppendLine($"{updated - began:F1} {walked - updated:F1} {count}");
                Thread.Sleep(16);
            }
        }
        Console.Write(lines);
    }
}
