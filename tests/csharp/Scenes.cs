// Scenes URL DEVICE_ID SCENE: plays a scene that tests/system/test_csharp.py has set. That test
// sets the time limit.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;
using Paddock;
using Paddock.Records;

static class Scenes
{
    static string url;
    static string device;
    static PaddockContext context;
    static PaddockClient client;

    static void Main(string[] arguments)
    {
        url = arguments[0];
        device = arguments[1];
        using (context = new PaddockContext(url))
        {
            client = context.CreateClient(new PaddockClientOptions { DeviceId = device });
            typeof(Scenes).GetMethod(arguments[2]).Invoke(null, null);
        }
        Console.WriteLine($"{arguments[2]} passed");
    }

    static void Equal<T>(T expected, T found)
    {
        if (!EqualityComparer<T>.Default.Equals(expected, found))
            throw new Exception($"expected {expected}, and found {found}");
    }

    static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T fault) when (fault.GetType() == typeof(T))
        {
            return fault;
        }
        throw new Exception($"expected a {typeof(T).Name}");
    }

    static void Until(Func<bool> isMet)
    {
        for (context.Update(); !isMet(); context.Update())
            Thread.Sleep(10);
    }

    static T Await<T>(Task<T> task)
    {
        Until(() => task.IsCompleted);
        return task.Result;
    }

    static void Join() => Until(() => client.TryGetCharacter(out _) && client.Views.HasProgress);

    static PaddockEntity Find(string type)
    {
        Until(() => client.Entities.Any(entity => entity.Type == type));
        return client.Entities.First(entity => entity.Type == type);
    }

    // The library refuses each at once, so the next update brings them all.
    static PaddockClient Idle() =>
        context.CreateClient(new PaddockClientOptions { DeviceId = device, StartsIdle = true });

    public static void RecordsHaveTheServersValues()
    {
        Equal(false, client.Views.HasInventory);
        Equal(0, client.Views.Inventory.Bag.Count);
        Equal("", client.Views.Inventory.ActiveWeapon);
        Joined joined = default;
        client.Events.Joined += given => joined = given;
        Join();
        var me = Await(client.FetchMeAsync()).Value;
        Equal((me.PlayerId, "sandbox", 60f), (joined.PlayerId, joined.Map, joined.Position.X));
        Equal((1, 300.0), (me.Level, client.Views.Progress.Stats.Hp));
        Equal(1.0, client.WorldSettings.XpRate);
        var identity = Await(client.FetchIdentitiesAsync()).Value.Identities.Single();
        Equal(Provider.Device, identity.Provider);

        var before = client.Views.Inventory;
        var reply = Await(client.BagSplitAsync(0, 2)).Value;
        Equal("wood 3,wood 2", string.Join(",", reply.Bag.Select(s => $"{s.Item} {s.Count}")));
        var after = client.Views.Inventory;
        Equal((reply.Version, 2), (after.Version, after.Bag.Count));
        Equal(5, before.Bag.Single().Count);

        MapFog fog = default;
        while (fog.Revealed == 0)
            fog = Await(client.FetchMapAsync()).Value.Maps.FirstOrDefault();
        Equal(fog.Revealed, fog.Fog.Sum(bits => Convert.ToString(bits, 2).Count(b => b == '1')));

        string json = Await(client.FetchAsync("me")).Value;
        Equal(me.PlayerId.ToString(), client.JsonText(json, "player_id"));
        var refused = Await(client.BagSplitAsync(9, 1));
        Equal(false, refused.Ok);
        Equal(refused.Code, Throws<PaddockException>(() => _ = refused.Value).Code);
    }

    public static void StructsAndTextsCrossWhole()
    {
        Join();
        var crate = Find("crate");
        Equal(("prop", 66.0), (crate.Kind, Math.Round(crate.Position.Z)));
        Equal((300f, ""), (Find("player").MaxHp, Find("player").Gear.Head));
        Equal(true, client.TryGetMesh(crate.Id, out var mesh));
        Equal(mesh.VertexCount - 1, (int)mesh.CopyIndices().Max());
        Equal(0.35, Math.Round(mesh.CopyVertices().Max(vertex => vertex.X), 3));
        Equal(true, client.TryGetTerrain(out var terrain));
        Equal(terrain.Samples * terrain.Samples, (uint)terrain.CopyHeights().Length);
        var arc = new PaddockVec3[3];
        Equal((3, true), (client.SphereArc(new PaddockAim(0, 0.3f), arc), arc[2].Z > arc[1].Z));

        var site = new PaddockPlacement
        {
            Piece = "wood_foundation", Position = new PaddockVec3(64, 0, 60),
        };
        Equal("", client.Preview(site, out var ghost));
        Equal(("foundation", 3.0), (ghost.Shape, Math.Round(ghost.BoxAt(0).Extent.X)));
        Throws<ArgumentOutOfRangeException>(() => ghost.BoxAt((int)ghost.BoxCount));
        var cost = client.Evolutions("sprout").Single().CopyCost().Single();
        Equal(("berry", 10), (cost.Item, cost.Count));
        var unity = PaddockLibrary.PositionToEngine(PaddockEngine.Unity, new PaddockVec3(1, 2, 3));
        Equal("(-1, 2, 3)", unity.ToString());

        // More texts than the cache holds, and texts longer than it or the arguments' block takes.
        var texts = Enumerable.Range(0, 9000).Select(number => $"é{number}🌱");
        foreach (string text in texts.Concat(new[] { 255, 256, 257, 5000 }.Select(Letters)))
            Equal(text, client.JsonText($"\"{text}\"", ""));
        Throws<ArgumentException>(() => client.Say("near", "cut\0short", 0));
        Throws<ArgumentNullException>(() => client.ContentText(null));
        var fault = Throws<ArgumentException>(() => context.CreateClient(default));
        Equal(true, fault.Message.Contains("device"));
        Throws<ArgumentException>(() => new PaddockContext(""));
    }

    static string Letters(int count) => new string('x', count);

    public static void NothingIsReadPastItsLife()
    {
        Join();
        var crate = Find("crate");
        client.TryGetMesh(crate.Id, out var mesh);
        var walk = client.Entities.GetEnumerator();
        context.Update();
        Equal(60.0, Math.Round(crate.Position.X));
        Throws<InvalidOperationException>(() => _ = crate.Type);
        Throws<InvalidOperationException>(() => _ = crate.Gear.Head);
        Throws<InvalidOperationException>(() => mesh.CopyVertices());
        Throws<InvalidOperationException>(() => walk.MoveNext());

        var me = Find("player");
        var thread = new Thread(() =>
        {
            Throws<InvalidOperationException>(() => client.Respawn());
            Throws<InvalidOperationException>(() => _ = me.Name);
            Throws<InvalidOperationException>(context.Dispose);
        });
        thread.Start();
        thread.Join();
        client.StopPlaying();
        Throws<InvalidOperationException>(() => _ = me.Name);

        Await(client.PlayAsync(0)).EnsureOk();
        Join();
        me = Find("player");
        var progress = client.Views.Progress;
        var unanswered = new[] { client.FetchMeAsync(), context.NextUpdateAsync() };
        context.Dispose();
        Equal(true, unanswered.All(task => task.IsCanceled));
        Equal(300.0, progress.Stats.Hp);
        Throws<ObjectDisposedException>(() => _ = me.Name);
        Throws<ObjectDisposedException>(() => _ = client.Views.Progress);
        Throws<ObjectDisposedException>(() => client.Say("near", "hello", 0));
        Throws<ObjectDisposedException>(context.Update);
        client.Dispose();
    }

    public static void HandlersMayThrowOrDispose()
    {
        var idle = Idle();
        int calls = 0;
        Action<PaddockEvent> thrower = done => throw new FormatException();
        idle.Events.Done += thrower;
        idle.Events.Done += done => calls++;
        var first = idle.RespawnAsync();
        Throws<FormatException>(context.Update);
        idle.Respawn();
        var last = idle.RespawnAsync();
        Equal(2, Throws<AggregateException>(context.Update).InnerExceptions.Count);
        Equal((3, "not_joined", "not_joined"), (calls, first.Result.Code, last.Result.Code));
        idle.Events.Done -= thrower;

        idle.Events.Done += done => context.Update();
        idle.Respawn();
        Throws<InvalidOperationException>(context.Update);

        foreach (bool endsContext in new[] { false, true })
        {
            PaddockClient ended = Idle(), other = Idle();
            ended.Events.Done += done => (endsContext ? context : (IDisposable)ended).Dispose();
            ended.Events.Done += done => throw new Exception("raised after Dispose");
            var tasks = new[] { ended.RespawnAsync(), ended.RespawnAsync(), other.RespawnAsync() };
            context.Update();
            Equal((false, true, endsContext),
                  (tasks[0].IsCanceled, tasks[1].IsCanceled, tasks[2].IsCanceled));
            Equal(true, tasks.All(task => task.IsCompleted));
        }
    }

    public static void TasksGoOnInsideUpdate()
    {
        bool isUpdating = false;
        int thread = Environment.CurrentManagedThreadId;
        Func<Task> play = async () =>
        {
            for (int i = 0; i < 3; i++)
            {
                await context.NextUpdateAsync();
                Equal((true, thread), (isUpdating, Environment.CurrentManagedThreadId));
                await client.FetchMeAsync();
                Equal((true, thread), (isUpdating, Environment.CurrentManagedThreadId));
            }
        };
        var playing = Task.WhenAll(play(), play());
        while (!playing.IsCompleted)
        {
            isUpdating = true;
            context.Update();
            isUpdating = false;
            Thread.Sleep(10);
        }
        playing.Wait();
    }

    public static void EveryCallTakesZerosAndNulls()
    {
        var methods = typeof(PaddockClient).GetMethods()
            .Where(method => method.DeclaringType == typeof(PaddockClient))
            .Where(method => !new[] { "Dispose", "StopPlaying", "Play", "PlayAsync" }
                .Contains(method.Name));
        Join();
        foreach (var target in new[] { Idle(), client })
        {
            var tasks = new Dictionary<string, Task>();
            foreach (var method in methods)
            {
                if (Invoke(method, target) is Task task)
                    tasks[method.Name] = task;
                context.Update();
            }
            Until(() => tasks.Values.All(task => task.IsCompleted));
            Task.WaitAll(tasks.Values.ToArray());
            Equal(true, tasks.Count > 100);
            Equal(true, ((Task<PaddockResult<DexBook>>)tasks["FetchDexAsync"]).Result.Ok);
        }
    }

    static object Invoke(MethodInfo method, PaddockClient target)
    {
        try
        {
            object given = method.Invoke(target, new object[method.GetParameters().Length]);
            return (given as System.Collections.IEnumerable)?.Cast<object>().Count() ?? given;
        }
        catch (TargetInvocationException fault) when (fault.InnerException is ArgumentException)
        {
            return null;
        }
    }

    // A frame is steady if it reads the keys that the last did, and its only events are those of an
    // attack that is not the first.
    public static void ASteadyFrameAllocatesNothing()
    {
        Join();
        uint bush = Find("berry_bush").Id;
        int attacks = 0, hits = 0, steadyFrames = 0, steadyHits = 0, lastKeys = 0;
        bool isSteady = false, isAttacking = false;
        client.Events.Any += any =>
            isSteady &= any.Ok && (any.Name == "damage" || any.Name == "done");
        client.Events.Damage += damage => hits++;
        client.Events.Done += done =>
        {
            attacks += done.Ok ? 1 : 0;
            isAttacking = false;
        };
        while (steadyFrames < 50 || steadyHits == 0)
        {
            isSteady = attacks > 0 && hits > 0;
            int hitsBefore = hits;
            long before = GC.GetAllocatedBytesForCurrentThread();
            client.TryAimAt(bush, out var aim);
            client.SetInput(new PaddockInput { Aim = aim, Buttons = PaddockButton.LockOn });
            if (!isAttacking)
                isAttacking = client.Attack(aim) != 0;
            context.Update();
            int keys = ReadEverything();
            long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
            if (isSteady && keys == lastKeys)
            {
                Equal(0, allocated);
                steadyFrames++;
                steadyHits += hits - hitsBefore;
            }
            lastKeys = keys;
            Thread.Sleep(10);
        }
        long counted = GC.GetAllocatedBytesForCurrentThread();
        GC.KeepAlive(new object());
        Equal(true, GC.GetAllocatedBytesForCurrentThread() > counted);
    }

    static int ReadEverything()
    {
        int sum = 0;
        client.TryGetCharacter(out var me);
        foreach (var entity in client.Entities)
        {
            sum += (entity.Kind, entity.Type, entity.Name, entity.Action).GetHashCode();
            sum += entity.Skill.GetHashCode() + entity.Gear.Head.GetHashCode();
            foreach (var attribute in client.Attributes(entity.Id))
                sum += attribute.Key.GetHashCode();
            foreach (var effect in client.Effects(entity.Id))
                sum += effect.Key.GetHashCode();
        }
        foreach (var piece in client.Pieces)
            sum += piece.Type.GetHashCode();
        foreach (var stack in client.Views.Inventory.Bag)
            sum += client.ContentText("items/wood/name").GetHashCode() + stack.Item.GetHashCode();
        client.TryGetPrompt(new PaddockCamera(me.Position, default), out var prompt);
        sum += me.Action.GetHashCode() + prompt.Action.GetHashCode();
        return sum + client.Views.Progress.Level + client.WorldSettings.MaxPlayers;
    }

    public static void TheGameMaySendTheHttp()
    {
        context.Dispose();
        var options = new PaddockContextOptions { Url = url, Http = PaddockHttp.Host };
        using (context = new PaddockContext(options))
        {
            client = context.CreateClient(new PaddockClientOptions { DeviceId = device });
            Until(() =>
            {
                while (context.TryNextHttpRequest(out var request))
                    context.AnswerHttpRequest(request.Id, Send(request));
                return client.State == PaddockState.Playing;
            });
            Equal("Wood", client.ContentText("items/wood/name"));
        }
    }

    // HttpClient is not in Mono's smallest set of libraries
    static PaddockHttpResponse Send(PaddockHttpRequest request)
    {
        var web = WebRequest.CreateHttp(request.Url);
        web.Method = request.Method;
        web.Proxy = null;
        web.ServicePoint.Expect100Continue = false;
        foreach (var header in request.Headers)
        {
            if (!WebHeaderCollection.IsRestricted(header.Name))
                web.Headers[header.Name] = header.Value;
        }
        if (request.Body != "")
        {
            web.ContentType = "application/json";
            using (var writer = new StreamWriter(web.GetRequestStream()))
                writer.Write(request.Body);
        }
        using (var answer = (HttpWebResponse)web.GetResponse())
        {
            var body = new MemoryStream();
            answer.GetResponseStream().CopyTo(body);
            var headers = answer.Headers.AllKeys.Select(
                name => new PaddockHttpHeader { Name = name, Value = answer.Headers[name] });
            return new PaddockHttpResponse
            {
                Status = (int)answer.StatusCode, Headers = headers.ToArray(), Body = body.ToArray(),
            };
        }
    }
}
