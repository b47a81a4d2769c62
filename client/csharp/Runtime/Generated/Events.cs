// Written by scripts/generate-sdk: do not edit.

namespace Paddock
{
    using System;
    using Paddock.Records;

    public sealed partial class PaddockEvents
    {
        readonly EventSource<Joined> joinedSource = new EventSource<Joined>();

        /// <summary>The event "joined".</summary>
        public event Action<Joined> Joined
        {
            add => joinedSource.Add(value);
            remove => joinedSource.Remove(value);
        }

        readonly EventSource<InventoryView> inventorySource = new EventSource<InventoryView>();

        /// <summary>The event "inventory".</summary>
        public event Action<InventoryView> InventoryChanged
        {
            add => inventorySource.Add(value);
            remove => inventorySource.Remove(value);
        }

        readonly EventSource<ProgressView> progressSource = new EventSource<ProgressView>();

        /// <summary>The event "progress".</summary>
        public event Action<ProgressView> ProgressChanged
        {
            add => progressSource.Add(value);
            remove => progressSource.Remove(value);
        }

        readonly EventSource<PartyView> partySource = new EventSource<PartyView>();

        /// <summary>The event "party".</summary>
        public event Action<PartyView> PartyChanged
        {
            add => partySource.Add(value);
            remove => partySource.Remove(value);
        }

        readonly EventSource<QuestLog> questsSource = new EventSource<QuestLog>();

        /// <summary>The event "quests".</summary>
        public event Action<QuestLog> QuestsChanged
        {
            add => questsSource.Add(value);
            remove => questsSource.Remove(value);
        }

        readonly EventSource<DexView> dexSource = new EventSource<DexView>();

        /// <summary>The event "dex".</summary>
        public event Action<DexView> DexChanged
        {
            add => dexSource.Add(value);
            remove => dexSource.Remove(value);
        }

        readonly EventSource<Damage> damageSource = new EventSource<Damage>();

        /// <summary>The event "damage".</summary>
        public event Action<Damage> Damage
        {
            add => damageSource.Add(value);
            remove => damageSource.Remove(value);
        }

        readonly EventSource<Reveal> revealSource = new EventSource<Reveal>();

        /// <summary>The event "reveal".</summary>
        public event Action<Reveal> Reveal
        {
            add => revealSource.Add(value);
            remove => revealSource.Remove(value);
        }

        readonly EventSource<Captured> capturedSource = new EventSource<Captured>();

        /// <summary>The event "captured".</summary>
        public event Action<Captured> Captured
        {
            add => capturedSource.Add(value);
            remove => capturedSource.Remove(value);
        }

        readonly EventSource<Notice> noticeSource = new EventSource<Notice>();

        /// <summary>The event "notice".</summary>
        public event Action<Notice> Notice
        {
            add => noticeSource.Add(value);
            remove => noticeSource.Remove(value);
        }

        readonly EventSource<ItemCount> pickedUpSource = new EventSource<ItemCount>();

        /// <summary>The event "picked_up".</summary>
        public event Action<ItemCount> PickedUp
        {
            add => pickedUpSource.Add(value);
            remove => pickedUpSource.Remove(value);
        }

        readonly EventSource<Menu> menuSource = new EventSource<Menu>();

        /// <summary>The event "menu".</summary>
        public event Action<Menu> MenuChanged
        {
            add => menuSource.Add(value);
            remove => menuSource.Remove(value);
        }

        readonly EventSource<BenchStatus> benchSource = new EventSource<BenchStatus>();

        /// <summary>The event "bench".</summary>
        public event Action<BenchStatus> BenchChanged
        {
            add => benchSource.Add(value);
            remove => benchSource.Remove(value);
        }

        readonly EventSource<GiverOffers> offersSource = new EventSource<GiverOffers>();

        /// <summary>The event "offers".</summary>
        public event Action<GiverOffers> Offers
        {
            add => offersSource.Add(value);
            remove => offersSource.Remove(value);
        }

        readonly EventSource<Discovery> discoveredSource = new EventSource<Discovery>();

        /// <summary>The event "discovered".</summary>
        public event Action<Discovery> Discovered
        {
            add => discoveredSource.Add(value);
            remove => discoveredSource.Remove(value);
        }

        readonly EventSource<OpenContainer> containerSource = new EventSource<OpenContainer>();

        /// <summary>The event "container".</summary>
        public event Action<OpenContainer> ContainerChanged
        {
            add => containerSource.Add(value);
            remove => containerSource.Remove(value);
        }

        readonly EventSource<Blast> blastSource = new EventSource<Blast>();

        /// <summary>The event "blast".</summary>
        public event Action<Blast> Blast
        {
            add => blastSource.Add(value);
            remove => blastSource.Remove(value);
        }

        readonly EventSource<Break> breakSource = new EventSource<Break>();

        /// <summary>The event "break".</summary>
        public event Action<Break> Break
        {
            add => breakSource.Add(value);
            remove => breakSource.Remove(value);
        }

        readonly EventSource<StreakCue> streakSource = new EventSource<StreakCue>();

        /// <summary>The event "streak".</summary>
        public event Action<StreakCue> Streak
        {
            add => streakSource.Add(value);
            remove => streakSource.Remove(value);
        }

        readonly EventSource<RunView> runSource = new EventSource<RunView>();

        /// <summary>The event "run".</summary>
        public event Action<RunView> RunChanged
        {
            add => runSource.Add(value);
            remove => runSource.Remove(value);
        }

        readonly EventSource<Announcement> announcementSource = new EventSource<Announcement>();

        /// <summary>The event "announcement".</summary>
        public event Action<Announcement> Announcement
        {
            add => announcementSource.Add(value);
            remove => announcementSource.Remove(value);
        }

        readonly EventSource<ContentChanged> contentSource = new EventSource<ContentChanged>();

        /// <summary>The event "content".</summary>
        public event Action<ContentChanged> Content
        {
            add => contentSource.Add(value);
            remove => contentSource.Remove(value);
        }

        readonly EventSource<ScriptEvent> scriptSource = new EventSource<ScriptEvent>();

        /// <summary>The event "script".</summary>
        public event Action<ScriptEvent> Script
        {
            add => scriptSource.Add(value);
            remove => scriptSource.Remove(value);
        }

        readonly EventSource<ChatMessage> chatSource = new EventSource<ChatMessage>();

        /// <summary>The event "chat".</summary>
        public event Action<ChatMessage> Chat
        {
            add => chatSource.Add(value);
            remove => chatSource.Remove(value);
        }

        readonly EventSource<GroupStanding> groupSource = new EventSource<GroupStanding>();

        /// <summary>The event "group".</summary>
        public event Action<GroupStanding> GroupChanged
        {
            add => groupSource.Add(value);
            remove => groupSource.Remove(value);
        }

        readonly EventSource<Mute> muteSource = new EventSource<Mute>();

        /// <summary>The event "mute".</summary>
        public event Action<Mute> MuteChanged
        {
            add => muteSource.Add(value);
            remove => muteSource.Remove(value);
        }

        readonly EventSource<PalView> hatchedSource = new EventSource<PalView>();

        /// <summary>The event "hatched".</summary>
        public event Action<PalView> Hatched
        {
            add => hatchedSource.Add(value);
            remove => hatchedSource.Remove(value);
        }

        readonly EventSource<TradeInvitation> tradeInvitationSource = new EventSource<TradeInvitation>();

        /// <summary>The event "trade_invitation".</summary>
        public event Action<TradeInvitation> TradeInvitation
        {
            add => tradeInvitationSource.Add(value);
            remove => tradeInvitationSource.Remove(value);
        }

        readonly EventSource<TradeView> tradeSource = new EventSource<TradeView>();

        /// <summary>The event "trade".</summary>
        public event Action<TradeView> TradeChanged
        {
            add => tradeSource.Add(value);
            remove => tradeSource.Remove(value);
        }

        void PostRecord(string name, RawRecord data)
        {
            switch (name)
            {
                case "joined": Post(joinedSource, new Joined(data.As("Joined"))); break;
                case "inventory": Post(inventorySource, new InventoryView(data.As("InventoryView"))); break;
                case "progress": Post(progressSource, new ProgressView(data.As("ProgressView"))); break;
                case "party": Post(partySource, new PartyView(data.As("PartyView"))); break;
                case "quests": Post(questsSource, new QuestLog(data.As("QuestLog"))); break;
                case "dex": Post(dexSource, new DexView(data.As("DexView"))); break;
                case "damage": Post(damageSource, new Damage(data.As("Damage"))); break;
                case "reveal": Post(revealSource, new Reveal(data.As("Reveal"))); break;
                case "captured": Post(capturedSource, new Captured(data.As("Captured"))); break;
                case "notice": Post(noticeSource, new Notice(data.As("Notice"))); break;
                case "picked_up": Post(pickedUpSource, new ItemCount(data.As("ItemCount"))); break;
                case "menu": Post(menuSource, new Menu(data.As("Menu"))); break;
                case "bench": Post(benchSource, new BenchStatus(data.As("BenchStatus"))); break;
                case "offers": Post(offersSource, new GiverOffers(data.As("GiverOffers"))); break;
                case "discovered": Post(discoveredSource, new Discovery(data.As("Discovery"))); break;
                case "container": Post(containerSource, new OpenContainer(data.As("OpenContainer"))); break;
                case "blast": Post(blastSource, new Blast(data.As("Blast"))); break;
                case "break": Post(breakSource, new Break(data.As("Break"))); break;
                case "streak": Post(streakSource, new StreakCue(data.As("StreakCue"))); break;
                case "run": Post(runSource, new RunView(data.As("RunView"))); break;
                case "announcement": Post(announcementSource, new Announcement(data.As("Announcement"))); break;
                case "content": Post(contentSource, new ContentChanged(data.As("ContentChanged"))); break;
                case "script": Post(scriptSource, new ScriptEvent(data.As("ScriptEvent"))); break;
                case "chat": Post(chatSource, new ChatMessage(data.As("ChatMessage"))); break;
                case "group": Post(groupSource, new GroupStanding(data.As("GroupStanding"))); break;
                case "mute": Post(muteSource, new Mute(data.As("Mute"))); break;
                case "hatched": Post(hatchedSource, new PalView(data.As("PalView"))); break;
                case "trade_invitation": Post(tradeInvitationSource, new TradeInvitation(data.As("TradeInvitation"))); break;
                case "trade": Post(tradeSource, new TradeView(data.As("TradeView"))); break;
            }
        }
    }

    public sealed partial class PaddockViews
    {
        readonly View<InventoryView> inventoryView;

        /// <summary>The view "inventory", which is empty until the server has sent it.</summary>
        public InventoryView Inventory => inventoryView.Latest;
        public bool HasInventory => inventoryView.HasCome;

        readonly View<ProgressView> progressView;

        /// <summary>The view "progress", which is empty until the server has sent it.</summary>
        public ProgressView Progress => progressView.Latest;
        public bool HasProgress => progressView.HasCome;

        readonly View<PartyView> partyView;

        /// <summary>The view "party", which is empty until the server has sent it.</summary>
        public PartyView Party => partyView.Latest;
        public bool HasParty => partyView.HasCome;

        readonly View<QuestLog> questsView;

        /// <summary>The view "quests", which is empty until the server has sent it.</summary>
        public QuestLog Quests => questsView.Latest;
        public bool HasQuests => questsView.HasCome;

        readonly View<DexView> dexView;

        /// <summary>The view "dex", which is empty until the server has sent it.</summary>
        public DexView Dex => dexView.Latest;
        public bool HasDex => dexView.HasCome;

        readonly View<Menu> menuView;

        /// <summary>The view "menu", which is empty until the server has sent it.</summary>
        public Menu Menu => menuView.Latest;
        public bool HasMenu => menuView.HasCome;

        readonly View<BenchStatus> benchView;

        /// <summary>The view "bench", which is empty until the server has sent it.</summary>
        public BenchStatus Bench => benchView.Latest;
        public bool HasBench => benchView.HasCome;

        readonly View<OpenContainer> containerView;

        /// <summary>The view "container", which is empty until the server has sent it.</summary>
        public OpenContainer Container => containerView.Latest;
        public bool HasContainer => containerView.HasCome;

        readonly View<RunView> runView;

        /// <summary>The view "run", which is empty until the server has sent it.</summary>
        public RunView Run => runView.Latest;
        public bool HasRun => runView.HasCome;

        readonly View<GroupStanding> groupView;

        /// <summary>The view "group", which is empty until the server has sent it.</summary>
        public GroupStanding Group => groupView.Latest;
        public bool HasGroup => groupView.HasCome;

        readonly View<Mute> muteView;

        /// <summary>The view "mute", which is empty until the server has sent it.</summary>
        public Mute Mute => muteView.Latest;
        public bool HasMute => muteView.HasCome;

        readonly View<TradeView> tradeView;

        /// <summary>The view "trade", which is empty until the server has sent it.</summary>
        public TradeView Trade => tradeView.Latest;
        public bool HasTrade => tradeView.HasCome;

        internal PaddockViews(PaddockClient client)
        {
            all = new View[]
            {
                inventoryView = new View<InventoryView>(client, "inventory", "InventoryView", record => new InventoryView(record)),
                progressView = new View<ProgressView>(client, "progress", "ProgressView", record => new ProgressView(record)),
                partyView = new View<PartyView>(client, "party", "PartyView", record => new PartyView(record)),
                questsView = new View<QuestLog>(client, "quests", "QuestLog", record => new QuestLog(record)),
                dexView = new View<DexView>(client, "dex", "DexView", record => new DexView(record)),
                menuView = new View<Menu>(client, "menu", "Menu", record => new Menu(record)),
                benchView = new View<BenchStatus>(client, "bench", "BenchStatus", record => new BenchStatus(record)),
                containerView = new View<OpenContainer>(client, "container", "OpenContainer", record => new OpenContainer(record)),
                runView = new View<RunView>(client, "run", "RunView", record => new RunView(record)),
                groupView = new View<GroupStanding>(client, "group", "GroupStanding", record => new GroupStanding(record)),
                muteView = new View<Mute>(client, "mute", "Mute", record => new Mute(record)),
                tradeView = new View<TradeView>(client, "trade", "TradeView", record => new TradeView(record)),
            };
        }
    }
}
