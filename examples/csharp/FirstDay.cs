// Two new players' first day. One makes the first capture, buys from the shop and builds a hut.
// Then they chat and trade.

using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Paddock;
using Paddock.Records;

static class FirstDay
{
    const string Quest = "first_catch";

    static readonly PaddockPlacement[] Hut =
    {
        new PaddockPlacement { Piece = "wood_wall", Side = PaddockSide.North },
        new PaddockPlacement { Piece = "wood_window", Side = PaddockSide.East },
        new PaddockPlacement { Piece = "wood_wall", Side = PaddockSide.West },
        new PaddockPlacement { Piece = "wood_doorway", Side = PaddockSide.South },
        new PaddockPlacement { Piece = "wood_door", Side = PaddockSide.South },
        new PaddockPlacement { Piece = "wood_roof", Cell = new PaddockCell(0, 1, 0) },
    };

    static int Main(string[] arguments)
    {
        if (arguments.Length != 1 && arguments.Length != 3)
        {
            Console.WriteLine("usage: FirstDay URL [DEVICE_ID FRIENDS_DEVICE_ID]");
            return 2;
        }
        using (var context = new PaddockContext(arguments[0]))
        {
            var hero = new Player(context, arguments.ElementAtOrDefault(1));
            var friend = new Player(context, arguments.ElementAtOrDefault(2));
            var day = Play(hero, friend);
            while (!day.IsCompleted)
            {
                context.Update(); // Play goes on in here, whenever what it awaits is done
                Thread.Sleep(16); // a game would draw a frame
            }
            if (day.IsFaulted)
                Console.WriteLine(day.Exception.InnerException);
            return day.IsFaulted ? 1 : 0;
        }
    }

    static async Task Play(Player hero, Player friend)
    {
        hero.Client.Events.PickedUp += got => Console.WriteLine($"got {got.Count} {got.Item}");
        hero.Client.Events.Captured += pal => Console.WriteLine($"captured a {pal.Species}");
        await Task.WhenAll(hero.Join(), friend.Join());

        await MakeFirstCapture(hero);
        await Shop(hero);
        await BuildHut(hero);
        await hero.WalkTo(friend.Position, 3);
        await Chat(hero, friend);
        await Trade(hero, friend);
    }

    static async Task MakeFirstCapture(Player hero)
    {
        var client = hero.Client;
        await hero.Approach("warden", 2);
        await hero.Do(() => client.AcceptQuestAsync(Quest));
        while (client.Views.Party.Pals.Count == 0)
        {
            if (hero.Count("sphere") == 0)
                await CraftSphere(hero);
            uint sprout = await hero.Approach("sprout", 7);
            if (!client.TryAimSphere(sprout, out PaddockAim aim))
                continue;
            var thrown = await client.ThrowSphereAsync(aim);
            Console.WriteLine($"threw a sphere: {thrown}");
            if (thrown.Ok && thrown.Value.Caught)
                await hero.Until(() => client.Views.Party.Pals.Count > 0);
        }
        await hero.Approach("warden", 2);
        await hero.Until(() => FirstQuest(client).State == QuestState.Ready);
        await hero.Do(() => client.TurnInQuestAsync(Quest));
    }

    static QuestView FirstQuest(PaddockClient client) =>
        client.Views.Quests.Quests.FirstOrDefault(quest => quest.Quest == Quest);

    // At a bench, the first hold opens the menu, the second does the work, and the third collects.
    static async Task CraftSphere(Player hero)
    {
        var client = hero.Client;
        await hero.Harvest("tree", "wood", 2);
        await hero.Harvest("rock", "stone", 1);
        await hero.Until(() => FirstQuest(client).Step >= 1);
        uint bench = await hero.Approach("workbench", 2);
        await hero.Do(() => client.InteractAsync(bench));
        await hero.Do(() => client.CraftAsync(bench, "sphere", 1));
        await hero.Do(() => client.InteractAsync(bench));
        await hero.Until(() => client.Views.Bench.Bench.Output > 0);
        await hero.Do(() => client.InteractAsync(bench));
        await hero.Until(() => hero.Count("sphere") > 0 && FirstQuest(client).Step >= 2);
    }

    // The shop is a script of the default pack, so it is reached by its commands.
    static async Task Shop(Player hero)
    {
        var client = hero.Client;
        await hero.Harvest("tree", "wood", 3);
        await hero.Approach("shopkeeper", 3);
        await hero.Do(() => client.CommandAsync("sell", "{\"item\": \"wood\", \"count\": 3}"));
        await hero.Do(() => client.CommandAsync("buy", "{\"item\": \"berry\"}"));
        await hero.Until(() => hero.Count("berry") > 0);
        Console.WriteLine("bought a berry");
    }

    static async Task BuildHut(Player hero)
    {
        var client = hero.Client;
        await hero.Harvest("tree", "wood", 14);
        var foundation = await FindSite(hero);
        uint hut = (await hero.Do(() => client.BuildAsync(foundation))).Structure;
        foreach (var part in Hut)
        {
            var placement = part;
            placement.Structure = hut;
            await hero.Do(() => client.BuildAsync(placement));
        }
        await hero.Until(() => client.Pieces.Count(piece => piece.Structure == hut) == 7);
        Console.WriteLine("built a hut");
    }

    // Walks north until a foundation could go just ahead, with a metre to spare for its walls.
    static async Task<PaddockPlacement> FindSite(Player hero)
    {
        while (new[] { 3, 4, 5 }.Any(away => hero.Client.Preview(Ahead(hero, away), out _) != ""))
            await hero.WalkTo(Ahead(hero, 5).Position, 2);
        return Ahead(hero, 4);
    }

    static PaddockPlacement Ahead(Player hero, float away)
    {
        var point = new PaddockVec3(hero.Position.X, hero.Position.Y + 2, hero.Position.Z + away);
        point.Y = hero.Client.GroundHeight(point);
        return new PaddockPlacement { Piece = "wood_foundation", Position = point };
    }

    static async Task Chat(Player hero, Player friend)
    {
        var heard = new TaskCompletionSource<ChatMessage>();
        friend.Client.Events.Chat += line => heard.TrySetResult(line);
        await hero.Do(() => hero.Client.SayAsync("near", "A sprout for you, café friend?", 0));
        var message = await heard.Task;
        Console.WriteLine($"heard on {message.Channel}: {message.Text}");
    }

    // The hero gives the sprout and the berry, and asks for nothing.
    static async Task Trade(Player hero, Player friend)
    {
        var invitation = new TaskCompletionSource<TradeInvitation>();
        friend.Client.Events.TradeInvitation += given => invitation.TrySetResult(given);
        await hero.Do(() => hero.Client.TradeAsync(friend.Character.Entity));
        uint inviter = (await invitation.Task).Entity;
        await friend.Do(() => friend.Client.TradeAsync(inviter));

        var items = new[] { new PaddockItemCount { Item = "berry", Count = 1 } };
        var pals = new[] { hero.Client.Views.Party.Pals[0].Id };
        await hero.Do(() => hero.Client.TradeOfferAsync(items, pals));
        var views = friend.Client.Views;
        await friend.Until(() => views.Trade.Theirs.Pals.Count > 0);
        var seen = views.Trade;
        await Task.WhenAll(
            hero.Do(() => hero.Client.TradeAcceptAsync(seen.Revision)),
            friend.Do(() => friend.Client.TradeAcceptAsync(seen.Revision)));
        await friend.Until(() => views.Trade.State != TradeState.Open);
        if (views.Trade.State != TradeState.Completed)
            throw new PaddockException(views.Trade.Code, "The trade was cancelled.");
        Console.WriteLine($"traded a {seen.Theirs.Pals[0].Species}");
    }
}
