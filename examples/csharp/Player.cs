// What a person at the keys would do: walk, punch and pick up. Each method ends in a later frame.

using System;
using System.Diagnostics;
using System.Linq;
using System.Threading.Tasks;
using Paddock;

sealed class Player
{
    static readonly string[] PassingRefusals = { "wrong_state", "not_ready", "interrupted" };

    public readonly PaddockClient Client;

    public Player(PaddockContext context, string deviceId)
    {
        deviceId = deviceId ?? Guid.NewGuid().ToString();
        Client = context.CreateClient(new PaddockClientOptions { DeviceId = deviceId });
        Client.Events.Disconnected += why => Console.WriteLine($"disconnected: {why.Detail}");
    }

    public PaddockCharacter Character => Client.TryGetCharacter(out var me) ? me : default;
    public PaddockVec3 Position => Character.Position;

    public int Count(string item) =>
        Client.Views.Inventory.Bag.Where(stack => stack.Item == item).Sum(stack => stack.Count);

    public Task Join() => Until(() => Character.Entity != 0 && Client.Views.HasInventory);

    public async Task Until(Func<bool> isMet)
    {
        while (!isMet())
            await NextFrame();
    }

    // Repeats a request that came too soon, as during a swing. Any other refusal is thrown.
    public async Task<T> Do<T>(Func<Task<PaddockResult<T>>> request)
    {
        while (true)
        {
            var result = await request();
            if (!PassingRefusals.Contains(result.Code))
                return result.Value;
        }
    }

    // It ends once the server has the character there, since that is where reach is measured from.
    public async Task WalkTo(PaddockVec3 goal, float within)
    {
        while (Distance(Character.ConfirmedPosition, goal) > within)
            await Steer(goal, () => Distance(Position, goal) <= within);
    }

    // Walks to the nearest entity of that type, and gives its id.
    public async Task<uint> Approach(string type, float within)
    {
        await Until(() => Nearest(type).Id != 0);
        var target = Nearest(type);
        await WalkTo(target.Position, target.Radius + within);
        return target.Id;
    }

    // Punches nodes, and walks over what they drop, until the bag has that many.
    public async Task Harvest(string node, string item, int count)
    {
        while (Count(item) < count)
        {
            var drop = Nearest(item);
            if (drop.Id != 0)
                await Steer(drop.Position, () => Nearest(item).Id != drop.Id);
            else if (Nearest(node).Id != 0)
                await Punch(await Approach(node, 0.8f));
            await NextFrame();
        }
    }

    // Goes straight there, and sidesteps while something is in the way. Then it stops.
    async Task Steer(PaddockVec3 goal, Func<bool> isDone)
    {
        var sinceGain = Stopwatch.StartNew();
        for (double nearest = double.MaxValue; !isDone();)
        {
            if (Distance(Position, goal) < nearest - 0.1)
            {
                nearest = Distance(Position, goal);
                sinceGain.Restart();
            }
            double yaw = Math.Atan2(goal.X - Position.X, goal.Z - Position.Z);
            yaw += sinceGain.Elapsed.Seconds % 4 == 2 ? Math.PI / 2 : 0;
            Client.SetInput(new PaddockInput
            {
                MoveX = (float)Math.Sin(yaw), MoveZ = (float)Math.Cos(yaw),
            });
            await NextFrame();
        }
        Client.SetInput(default);
        uint stop = Character.LastInput + 1;
        await Until(() => Character.ConfirmedInput >= stop);
    }

    // Each punch delays the refill of stamina, so one long rest beats many short ones.
    async Task Punch(uint target)
    {
        if (!Client.TryAimAt(target, out PaddockAim aim))
            return;
        var punch = await Client.AttackAsync(aim);
        if (punch.Code == "not_enough_stamina")
            await Until(() => Character.Stamina + 1 > Client.Views.Progress.Stats.Stamina);
    }

    PaddockEntity Nearest(string type)
    {
        var here = Position;
        return Client.Entities
            .Where(entity => entity.Type == type && !entity.Dead && !entity.Hidden)
            .OrderBy(entity => Distance(entity.Position, here))
            .FirstOrDefault();
    }

    async Task NextFrame()
    {
        if (Client.State == PaddockState.Closed)
            throw new InvalidOperationException("The client has given up.");
        if (Client.TryFindEntity(Character.Entity, out PaddockEntity me) && me.Dead)
            await Client.RespawnAsync();
        await Client.Context.NextUpdateAsync();
    }

    static double Distance(PaddockVec3 from, PaddockVec3 to) =>
        Math.Sqrt(Math.Pow(to.X - from.X, 2) + Math.Pow(to.Z - from.Z, 2));
}
