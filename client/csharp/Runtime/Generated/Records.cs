// Written by scripts/generate-sdk: do not edit.

namespace Paddock.Records
{
    using System;

    public enum Sex
    {
        Unknown = -1,
        Female,
        Male,
    }

    public enum QuestState
    {
        Unknown = -1,
        Active,
        Ready,
        Completed,
    }

    public enum DiscoveryKind
    {
        Unknown = -1,
        Region,
        Stone,
    }

    public enum RunStatus
    {
        Unknown = -1,
        Running,
        Succeeded,
        Failed,
    }

    public enum RunFailure
    {
        Unknown = -1,
        None,
        Timeout,
        OwnerDown,
        OwnerLeft,
        TargetLost,
        Error,
        FailureStage,
    }

    public enum ChatChannel
    {
        Unknown = -1,
        Near,
        World,
        Group,
        Direct,
    }

    public enum GroupRank
    {
        Unknown = -1,
        Member,
        Officer,
        Leader,
    }

    public enum TradeState
    {
        Unknown = -1,
        Open,
        Completed,
        Cancelled,
    }

    public enum TierState
    {
        Unknown = -1,
        InProgress,
        Ready,
        Claimed,
    }

    public enum Provider
    {
        Unknown = -1,
        Password,
        Device,
        Steam,
        Oidc,
    }

    static class Choices
    {
        internal static readonly string[] Sex = { "female", "male" };
        internal static readonly string[] QuestState = { "active", "ready", "completed" };
        internal static readonly string[] DiscoveryKind = { "region", "stone" };
        internal static readonly string[] RunStatus = { "running", "succeeded", "failed" };
        internal static readonly string[] RunFailure = { "none", "timeout", "owner_down", "owner_left", "target_lost", "error", "failure_stage" };
        internal static readonly string[] ChatChannel = { "near", "world", "group", "direct" };
        internal static readonly string[] GroupRank = { "member", "officer", "leader" };
        internal static readonly string[] TradeState = { "open", "completed", "cancelled" };
        internal static readonly string[] TierState = { "in_progress", "ready", "claimed" };
        internal static readonly string[] Provider = { "password", "device", "steam", "oidc" };
    }

    public readonly struct Joined
    {
        public readonly ulong PlayerId;
        public readonly uint Entity;
        public readonly string Zone;
        public readonly string Map;
        public readonly PaddockVec3 Position;
        public readonly uint Tick;
        public readonly string Content;

        internal Joined(RawRecord record)
        {
            PlayerId = unchecked((ulong)record.Integer("player_id"));
            Entity = unchecked((uint)record.Integer("entity"));
            Zone = record.Text("zone");
            Map = record.Text("map");
            Position = record.Vec3("position");
            Tick = unchecked((uint)record.Integer("tick"));
            Content = record.Text("content");
        }
    }

    public readonly struct Done
    {
        public readonly ulong Op;
        public readonly string Code;
        public readonly bool Caught;
        public readonly uint Id;
        public readonly uint Structure;
        public readonly int Support;
        public readonly string Detail;

        internal Done(RawRecord record)
        {
            Op = unchecked((ulong)record.Integer("op"));
            Code = record.Text("code");
            Caught = record.Bool("caught");
            Id = unchecked((uint)record.Integer("id"));
            Structure = unchecked((uint)record.Integer("structure"));
            Support = unchecked((int)record.Integer("support"));
            Detail = record.Text("detail");
        }
    }

    public readonly struct BagStack
    {
        /// <summary>A name from the content pack.</summary>
        public readonly string Item;
        public readonly int Count;
        public readonly ulong Instance;

        internal BagStack(RawRecord record)
        {
            Item = record.Text("item");
            Count = unchecked((int)record.Integer("count"));
            Instance = unchecked((ulong)record.Integer("instance"));
        }
    }

    public readonly struct WornItem
    {
        public readonly string Slot;
        /// <summary>A name from the content pack.</summary>
        public readonly string Item;
        public readonly ulong Instance;

        internal WornItem(RawRecord record)
        {
            Slot = record.Text("slot");
            Item = record.Text("item");
            Instance = unchecked((ulong)record.Integer("instance"));
        }
    }

    public readonly struct OwedItem
    {
        /// <summary>A name from the content pack.</summary>
        public readonly string Item;
        public readonly long Count;

        internal OwedItem(RawRecord record)
        {
            Item = record.Text("item");
            Count = record.Integer("count");
        }
    }

    public readonly struct StrandedItem
    {
        /// <summary>A name from the content pack.</summary>
        public readonly string Item;

        internal StrandedItem(RawRecord record)
        {
            Item = record.Text("item");
        }
    }

    public readonly struct InventoryView
    {
        /// <summary>Rises with each change. Indices shift, so a request may name the version that
        /// it was made for, and is then refused with stale_version if that is no longer the
        /// latest.</summary>
        public readonly long Version;
        public readonly PaddockList<BagStack> Bag;
        /// <summary>By slot. An empty slot is left out.</summary>
        public readonly PaddockList<WornItem> Equipment;
        public readonly PaddockList<OwedItem> Owed;
        /// <summary>A name from the content pack.</summary>
        public readonly string ActiveWeapon;
        public readonly double Weight;
        /// <summary>Items above that the pack no longer has. Left out if there are none.</summary>
        public readonly PaddockList<StrandedItem> Stranded;

        internal InventoryView(RawRecord record)
        {
            Version = record.Integer("version");
            Bag = record.List("bag", item => new BagStack(item));
            Equipment = record.List("equipment", item => new WornItem(item));
            Owed = record.List("owed", item => new OwedItem(item));
            ActiveWeapon = record.Text("active_weapon");
            Weight = record.Real("weight");
            Stranded = record.List("stranded", item => new StrandedItem(item));
        }
    }

    public readonly struct StatsView
    {
        public readonly double Hp;
        public readonly double Attack;
        public readonly double Defence;
        public readonly double Stamina;
        public readonly double RunSpeed;
        public readonly double JumpSpeed;
        public readonly double WorkSpeed;
        public readonly double MaxWeight;

        internal StatsView(RawRecord record)
        {
            Hp = record.Real("hp");
            Attack = record.Real("attack");
            Defence = record.Real("defence");
            Stamina = record.Real("stamina");
            RunSpeed = record.Real("run_speed");
            JumpSpeed = record.Real("jump_speed");
            WorkSpeed = record.Real("work_speed");
            MaxWeight = record.Real("max_weight");
        }
    }

    public readonly struct SpentPoints
    {
        /// <summary>A name from the content pack.</summary>
        public readonly string Stat;
        public readonly int Points;

        internal SpentPoints(RawRecord record)
        {
            Stat = record.Text("stat");
            Points = unchecked((int)record.Integer("points"));
        }
    }

    public readonly struct ProgressView
    {
        public readonly int Level;
        public readonly long Xp;
        public readonly long XpNeeded;
        public readonly long Score;
        /// <summary>Those that are yet to be spent.</summary>
        public readonly int StatPoints;
        public readonly StatsView Stats;
        /// <summary>Left out while there are none.</summary>
        public readonly PaddockList<SpentPoints> SpentPoints;

        internal ProgressView(RawRecord record)
        {
            Level = unchecked((int)record.Integer("level"));
            Xp = record.Integer("xp");
            XpNeeded = record.Integer("xp_needed");
            Score = record.Integer("score");
            StatPoints = unchecked((int)record.Integer("stat_points"));
            Stats = new StatsView(record.Nested("stats"));
            SpentPoints = record.List("spent_points", item => new SpentPoints(item));
        }
    }

    public readonly struct Talents
    {
        public readonly int Hp;
        public readonly int Attack;
        public readonly int Defence;

        internal Talents(RawRecord record)
        {
            Hp = unchecked((int)record.Integer("hp"));
            Attack = unchecked((int)record.Integer("attack"));
            Defence = unchecked((int)record.Integer("defence"));
        }
    }

    public readonly struct PalTrait
    {
        /// <summary>A name from the content pack.</summary>
        public readonly string Trait;

        internal PalTrait(RawRecord record)
        {
            Trait = record.Text("trait");
        }
    }

    public readonly struct PalView
    {
        public readonly ulong Id;
        /// <summary>A name from the content pack.</summary>
        public readonly string Species;
        public readonly int Level;
        public readonly long Xp;
        public readonly string Name;
        public readonly double HpLost;
        /// <summary>Unix time; only while it is dead.</summary>
        public readonly long RevivesAtMs;
        public readonly Sex Sex;
        public readonly Talents Talents;
        public readonly PaddockList<PalTrait> Traits;
        /// <summary>Unix time; only while it rests after breeding.</summary>
        public readonly long RestsUntilMs;
        /// <summary>While a trade, an evolution or a breeding of it is being stored.</summary>
        public readonly bool Reserved;

        internal PalView(RawRecord record)
        {
            Id = unchecked((ulong)record.Integer("id"));
            Species = record.Text("species");
            Level = unchecked((int)record.Integer("level"));
            Xp = record.Integer("xp");
            Name = record.Text("name");
            HpLost = record.Real("hp_lost");
            RevivesAtMs = record.Integer("revives_at_ms");
            Sex = (Sex)Array.IndexOf(Choices.Sex, record.Text("sex"));
            Talents = new Talents(record.Nested("talents"));
            Traits = record.List("traits", item => new PalTrait(item));
            RestsUntilMs = record.Integer("rests_until_ms");
            Reserved = record.Bool("reserved");
        }
    }

    public readonly struct EggView
    {
        public readonly ulong Id;
        /// <summary>Unix time. After that it is waiting for room.</summary>
        public readonly long HatchesAtMs;

        internal EggView(RawRecord record)
        {
            Id = unchecked((ulong)record.Integer("id"));
            HatchesAtMs = record.Integer("hatches_at_ms");
        }
    }

    public readonly struct PartyView
    {
        public readonly ulong PlayerId;
        public readonly long Version;
        public readonly PaddockList<PalView> Pals;
        /// <summary>An index into pals; 0 while that is empty.</summary>
        public readonly int Selected;
        public readonly ulong Out;
        /// <summary>Left out if there are none.</summary>
        public readonly PaddockList<EggView> Eggs;
        /// <summary>Eggs have hatched that the player has yet to be told of in the game.</summary>
        public readonly bool HasBirths;

        internal PartyView(RawRecord record)
        {
            PlayerId = unchecked((ulong)record.Integer("player_id"));
            Version = record.Integer("version");
            Pals = record.List("pals", item => new PalView(item));
            Selected = unchecked((int)record.Integer("selected"));
            Out = unchecked((ulong)record.Integer("out"));
            Eggs = record.List("eggs", item => new EggView(item));
            HasBirths = record.Bool("has_births");
        }
    }

    public readonly struct ObjectiveView
    {
        public readonly int Progress;
        public readonly int Required;

        internal ObjectiveView(RawRecord record)
        {
            Progress = unchecked((int)record.Integer("progress"));
            Required = unchecked((int)record.Integer("required"));
        }
    }

    public readonly struct QuestView
    {
        /// <summary>A name from the content pack.</summary>
        public readonly string Quest;
        public readonly QuestState State;
        /// <summary>The number of steps done.</summary>
        public readonly int Step;
        public readonly PaddockList<ObjectiveView> Objectives;
        public readonly bool Tracked;

        internal QuestView(RawRecord record)
        {
            Quest = record.Text("quest");
            State = (QuestState)Array.IndexOf(Choices.QuestState, record.Text("state"));
            Step = unchecked((int)record.Integer("step"));
            Objectives = record.List("objectives", item => new ObjectiveView(item));
            Tracked = record.Bool("tracked");
        }
    }

    public readonly struct StrandedQuest
    {
        /// <summary>A name from the content pack.</summary>
        public readonly string Quest;
        public readonly QuestState State;
        /// <summary>The open step's key, or empty.</summary>
        public readonly string Step;

        internal StrandedQuest(RawRecord record)
        {
            Quest = record.Text("quest");
            State = (QuestState)Array.IndexOf(Choices.QuestState, record.Text("state"));
            Step = record.Text("step");
        }
    }

    public readonly struct QuestLog
    {
        public readonly PaddockList<QuestView> Quests;
        /// <summary>Kept records whose quest or open step the pack no longer has.</summary>
        public readonly PaddockList<StrandedQuest> Stranded;

        internal QuestLog(RawRecord record)
        {
            Quests = record.List("quests", item => new QuestView(item));
            Stranded = record.List("stranded", item => new StrandedQuest(item));
        }
    }

    public readonly struct DexEntry
    {
        public readonly string Species;
        public readonly long Kills;
        public readonly long Captures;
        public readonly uint ClaimedTiers;
        /// <summary>They have had one: captured, granted, evolved, hatched or traded.</summary>
        public readonly bool Owned;

        internal DexEntry(RawRecord record)
        {
            Species = record.Text("species");
            Kills = record.Integer("kills");
            Captures = record.Integer("captures");
            ClaimedTiers = unchecked((uint)record.Integer("claimed_tiers"));
            Owned = record.Bool("owned");
        }
    }

    public readonly struct SeenSpecies
    {
        /// <summary>A name from the content pack.</summary>
        public readonly string Species;
        public readonly string Name;

        internal SeenSpecies(RawRecord record)
        {
            Species = record.Text("species");
            Name = record.Text("name");
        }
    }

    public readonly struct DexView
    {
        public readonly PaddockList<DexEntry> Entries;
        /// <summary>Those with no entry yet. Left out if empty.</summary>
        public readonly PaddockList<SeenSpecies> Seen;

        internal DexView(RawRecord record)
        {
            Entries = record.List("entries", item => new DexEntry(item));
            Seen = record.List("seen", item => new SeenSpecies(item));
        }
    }

    public readonly struct Damage
    {
        public readonly uint Attacker;
        public readonly uint Target;
        public readonly double Amount;
        public readonly PaddockVec3 Position;
        public readonly bool WeakPoint;
        public readonly double ElementFactor;

        internal Damage(RawRecord record)
        {
            Attacker = unchecked((uint)record.Integer("attacker"));
            Target = unchecked((uint)record.Integer("target"));
            Amount = record.Real("amount");
            Position = record.Vec3("position");
            WeakPoint = record.Bool("weak_point");
            ElementFactor = record.Real("element_factor");
        }
    }

    public readonly struct Reveal
    {
        public readonly uint Thrower;
        public readonly uint Target;
        public readonly double Chance;
        public readonly bool Caught;
        public readonly int Segments;
        public readonly int SegmentsFilled;
        public readonly double DurationS;

        internal Reveal(RawRecord record)
        {
            Thrower = unchecked((uint)record.Integer("thrower"));
            Target = unchecked((uint)record.Integer("target"));
            Chance = record.Real("chance");
            Caught = record.Bool("caught");
            Segments = unchecked((int)record.Integer("segments"));
            SegmentsFilled = unchecked((int)record.Integer("segments_filled"));
            DurationS = record.Real("duration_s");
        }
    }

    public readonly struct Captured
    {
        public readonly uint Target;
        public readonly ulong PalId;
        public readonly string Species;
        public readonly int Level;

        internal Captured(RawRecord record)
        {
            Target = unchecked((uint)record.Integer("target"));
            PalId = unchecked((ulong)record.Integer("pal_id"));
            Species = record.Text("species");
            Level = unchecked((int)record.Integer("level"));
        }
    }

    public readonly struct Notice
    {
        public readonly string Code;

        internal Notice(RawRecord record)
        {
            Code = record.Text("code");
        }
    }

    public readonly struct ItemCount
    {
        /// <summary>A name from the content pack.</summary>
        public readonly string Item;
        public readonly int Count;

        internal ItemCount(RawRecord record)
        {
            Item = record.Text("item");
            Count = unchecked((int)record.Integer("count"));
        }
    }

    public readonly struct Menu
    {
        public readonly uint Station;

        internal Menu(RawRecord record)
        {
            Station = unchecked((uint)record.Integer("station"));
        }
    }

    public readonly struct BenchView
    {
        public readonly ulong Owner;
        public readonly ulong Job;
        public readonly ulong Starter;
        public readonly string Recipe;
        public readonly int Units;
        public readonly int UnitsDone;
        public readonly double Work;
        public readonly double WorkPerUnit;
        public readonly long Output;
        public readonly long StartedAtMs;

        internal BenchView(RawRecord record)
        {
            Owner = unchecked((ulong)record.Integer("owner"));
            Job = unchecked((ulong)record.Integer("job"));
            Starter = unchecked((ulong)record.Integer("starter"));
            Recipe = record.Text("recipe");
            Units = unchecked((int)record.Integer("units"));
            UnitsDone = unchecked((int)record.Integer("units_done"));
            Work = record.Real("work");
            WorkPerUnit = record.Real("work_per_unit");
            Output = record.Integer("output");
            StartedAtMs = record.Integer("started_at_ms");
        }
    }

    public readonly struct BenchStatus
    {
        public readonly uint Station;
        public readonly int Mode;
        public readonly BenchView Bench;

        internal BenchStatus(RawRecord record)
        {
            Station = unchecked((uint)record.Integer("station"));
            Mode = unchecked((int)record.Integer("mode"));
            Bench = new BenchView(record.Nested("bench"));
        }
    }

    public readonly struct QuestChoice
    {
        /// <summary>A name from the content pack.</summary>
        public readonly string Quest;

        internal QuestChoice(RawRecord record)
        {
            Quest = record.Text("quest");
        }
    }

    public readonly struct GiverOffers
    {
        public readonly string Giver;
        public readonly PaddockList<QuestChoice> Offers;
        public readonly PaddockList<QuestChoice> TurnIns;
        public readonly string Says;

        internal GiverOffers(RawRecord record)
        {
            Giver = record.Text("giver");
            Offers = record.List("offers", item => new QuestChoice(item));
            TurnIns = record.List("turn_ins", item => new QuestChoice(item));
            Says = record.Text("says");
        }
    }

    public readonly struct Discovery
    {
        public readonly DiscoveryKind Kind;
        public readonly string Key;

        internal Discovery(RawRecord record)
        {
            Kind = (DiscoveryKind)Array.IndexOf(Choices.DiscoveryKind, record.Text("kind"));
            Key = record.Text("key");
        }
    }

    public readonly struct OpenContainer
    {
        public readonly uint Container;
        public readonly long Version;
        public readonly int Slots;
        public readonly PaddockList<BagStack> Stacks;

        internal OpenContainer(RawRecord record)
        {
            Container = unchecked((uint)record.Integer("container"));
            Version = record.Integer("version");
            Slots = unchecked((int)record.Integer("slots"));
            Stacks = record.List("stacks", item => new BagStack(item));
        }
    }

    public readonly struct Blast
    {
        public readonly PaddockVec3 Position;
        public readonly float Radius;

        internal Blast(RawRecord record)
        {
            Position = record.Vec3("position");
            Radius = unchecked((float)record.Real("radius"));
        }
    }

    public readonly struct Break
    {
        public readonly uint Prop;
        public readonly string Type;
        public readonly PaddockVec3 Position;
        public readonly ulong PlayerId;

        internal Break(RawRecord record)
        {
            Prop = unchecked((uint)record.Integer("prop"));
            Type = record.Text("type");
            Position = record.Vec3("position");
            PlayerId = unchecked((ulong)record.Integer("player_id"));
        }
    }

    public readonly struct StreakCue
    {
        public readonly int Breaks;

        internal StreakCue(RawRecord record)
        {
            Breaks = unchecked((int)record.Integer("breaks"));
        }
    }

    public readonly struct RunView
    {
        public readonly string Dungeon;
        public readonly ulong Owner;
        public readonly RunStatus Status;
        public readonly string Stage;
        public readonly uint StageEnds;
        public readonly uint RunEnds;
        public readonly uint Sealed;
        public readonly int Objectives;
        public readonly string Branch;
        public readonly RunFailure Failure;
        public readonly string Grade;
        public readonly double TimeS;

        internal RunView(RawRecord record)
        {
            Dungeon = record.Text("dungeon");
            Owner = unchecked((ulong)record.Integer("owner"));
            Status = (RunStatus)Array.IndexOf(Choices.RunStatus, record.Text("status"));
            Stage = record.Text("stage");
            StageEnds = unchecked((uint)record.Integer("stage_ends"));
            RunEnds = unchecked((uint)record.Integer("run_ends"));
            Sealed = unchecked((uint)record.Integer("sealed"));
            Objectives = unchecked((int)record.Integer("objectives"));
            Branch = record.Text("branch");
            Failure = (RunFailure)Array.IndexOf(Choices.RunFailure, record.Text("failure"));
            Grade = record.Text("grade");
            TimeS = record.Real("time_s");
        }
    }

    public readonly struct Announcement
    {
        public readonly string Text;
        public readonly string Zone;

        internal Announcement(RawRecord record)
        {
            Text = record.Text("text");
            Zone = record.Text("zone");
        }
    }

    public readonly struct ContentChanged
    {
        public readonly string Hash;

        internal ContentChanged(RawRecord record)
        {
            Hash = record.Text("hash");
        }
    }

    public readonly struct WorldSettings
    {
        /// <summary>Who may play at once; 0 for no limit, in an open world.</summary>
        public readonly int MaxPlayers;
        public readonly double XpRate;
        public readonly double DropRate;
        public readonly double CaptureRate;
        public readonly double DamageDealtRate;
        public readonly double DamageTakenRate;
        /// <summary>The real seconds that 24 hours take.</summary>
        public readonly double DayS;
        public readonly bool Pvp;

        internal WorldSettings(RawRecord record)
        {
            MaxPlayers = unchecked((int)record.Integer("max_players"));
            XpRate = record.Real("xp_rate");
            DropRate = record.Real("drop_rate");
            CaptureRate = record.Real("capture_rate");
            DamageDealtRate = record.Real("damage_dealt_rate");
            DamageTakenRate = record.Real("damage_taken_rate");
            DayS = record.Real("day_s");
            Pvp = record.Bool("pvp");
        }
    }

    public readonly struct ScriptEvent
    {
        public readonly string Name;
        /// <summary>JSON.</summary>
        public readonly string Data;

        internal ScriptEvent(RawRecord record)
        {
            Name = record.Text("name");
            Data = record.Text("data");
        }
    }

    public readonly struct DataEntry
    {
        public readonly string Key;
        /// <summary>JSON.</summary>
        public readonly string Value;

        internal DataEntry(RawRecord record)
        {
            Key = record.Text("key");
            Value = record.Text("value");
        }
    }

    public readonly struct ChatMessage
    {
        public readonly ChatChannel Channel;
        public readonly ulong From;
        /// <summary>The sender's, at the time.</summary>
        public readonly string Name;
        public readonly string Text;
        /// <summary>Left out for near, which is not stored.</summary>
        public readonly ulong Id;
        /// <summary>The player of a direct message, or the group.</summary>
        public readonly ulong To;
        /// <summary>Unix time.</summary>
        public readonly long AtMs;

        internal ChatMessage(RawRecord record)
        {
            Channel = (ChatChannel)Array.IndexOf(Choices.ChatChannel, record.Text("channel"));
            From = unchecked((ulong)record.Integer("from"));
            Name = record.Text("name");
            Text = record.Text("text");
            Id = unchecked((ulong)record.Integer("id"));
            To = unchecked((ulong)record.Integer("to"));
            AtMs = record.Integer("at_ms");
        }
    }

    public readonly struct Invitation
    {
        public readonly ulong Group;
        /// <summary>The group's.</summary>
        public readonly string Name;
        /// <summary>The player who invited.</summary>
        public readonly ulong From;
        /// <summary>Unix time.</summary>
        public readonly long ExpiresAtMs;

        internal Invitation(RawRecord record)
        {
            Group = unchecked((ulong)record.Integer("group"));
            Name = record.Text("name");
            From = unchecked((ulong)record.Integer("from"));
            ExpiresAtMs = record.Integer("expires_at_ms");
        }
    }

    public readonly struct GroupStanding
    {
        /// <summary>Of the player's group. Left out if they have none.</summary>
        public readonly ulong Id;
        public readonly string Name;
        public readonly GroupRank Rank;
        public readonly PaddockList<Invitation> Invitations;

        internal GroupStanding(RawRecord record)
        {
            Id = unchecked((ulong)record.Integer("id"));
            Name = record.Text("name");
            Rank = (GroupRank)Array.IndexOf(Choices.GroupRank, record.Text("rank"));
            Invitations = record.List("invitations", item => new Invitation(item));
        }
    }

    public readonly struct Mute
    {
        public readonly string Reason;
        /// <summary>Unix time. Left out of one for good.</summary>
        public readonly long ExpiresAtMs;

        internal Mute(RawRecord record)
        {
            Reason = record.Text("reason");
            ExpiresAtMs = record.Integer("expires_at_ms");
        }
    }

    public readonly struct TradeInvitation
    {
        public readonly uint Entity;
        public readonly ulong PlayerId;
        public readonly string Name;
        public readonly double ExpiresInS;

        internal TradeInvitation(RawRecord record)
        {
            Entity = unchecked((uint)record.Integer("entity"));
            PlayerId = unchecked((ulong)record.Integer("player_id"));
            Name = record.Text("name");
            ExpiresInS = record.Real("expires_in_s");
        }
    }

    public readonly struct TradeOfferView
    {
        public readonly ulong PlayerId;
        public readonly string Name;
        public readonly PaddockList<ItemCount> Items;
        public readonly PaddockList<PalView> Pals;
        public readonly bool Accepted;

        internal TradeOfferView(RawRecord record)
        {
            PlayerId = unchecked((ulong)record.Integer("player_id"));
            Name = record.Text("name");
            Items = record.List("items", item => new ItemCount(item));
            Pals = record.List("pals", item => new PalView(item));
            Accepted = record.Bool("accepted");
        }
    }

    public readonly struct TradeView
    {
        public readonly TradeState State;
        /// <summary>From 1. It rises with each offer.</summary>
        public readonly long Revision;
        public readonly TradeOfferView Mine;
        public readonly TradeOfferView Theirs;
        /// <summary>Why it was cancelled.</summary>
        public readonly string Code;

        internal TradeView(RawRecord record)
        {
            State = (TradeState)Array.IndexOf(Choices.TradeState, record.Text("state"));
            Revision = record.Integer("revision");
            Mine = new TradeOfferView(record.Nested("mine"));
            Theirs = new TradeOfferView(record.Nested("theirs"));
            Code = record.Text("code");
        }
    }

    public readonly struct Profile
    {
        public readonly ulong PlayerId;
        public readonly string Name;
        public readonly int Level;
        public readonly long Xp;
        public readonly long Score;
        public readonly StatsView Stats;
        public readonly string World;
        public readonly long XpNeeded;
        /// <summary>Those that are yet to be spent.</summary>
        public readonly int StatPoints;
        /// <summary>Left out while there are none.</summary>
        public readonly PaddockList<SpentPoints> SpentPoints;

        internal Profile(RawRecord record)
        {
            PlayerId = unchecked((ulong)record.Integer("player_id"));
            Name = record.Text("name");
            Level = unchecked((int)record.Integer("level"));
            Xp = record.Integer("xp");
            Score = record.Integer("score");
            Stats = new StatsView(record.Nested("stats"));
            World = record.Text("world");
            XpNeeded = record.Integer("xp_needed");
            StatPoints = unchecked((int)record.Integer("stat_points"));
            SpentPoints = record.List("spent_points", item => new SpentPoints(item));
        }
    }

    public readonly struct PlayerData
    {
        /// <summary>By key. One that has no value is left out.</summary>
        public readonly PaddockList<DataEntry> Data;

        internal PlayerData(RawRecord record)
        {
            Data = record.List("data", item => new DataEntry(item));
        }
    }

    public readonly struct Standing
    {
        /// <summary>From 1. Left out until the player has scored.</summary>
        public readonly long Rank;
        public readonly ulong PlayerId;
        public readonly string Name;
        public readonly long Score;

        internal Standing(RawRecord record)
        {
            Rank = record.Integer("rank");
            PlayerId = unchecked((ulong)record.Integer("player_id"));
            Name = record.Text("name");
            Score = record.Integer("score");
        }
    }

    public readonly struct Leaderboard
    {
        public readonly PaddockList<Standing> Entries;
        public readonly Standing Me;
        /// <summary>Left out on the last page.</summary>
        public readonly string NextCursor;

        internal Leaderboard(RawRecord record)
        {
            Entries = record.List("entries", item => new Standing(item));
            Me = new Standing(record.Nested("me"));
            NextCursor = record.Text("next_cursor");
        }
    }

    public readonly struct PalBoxPage
    {
        public readonly PaddockList<PalView> Pals;
        /// <summary>In the whole box.</summary>
        public readonly int Total;
        public readonly int Capacity;
        /// <summary>Left out on the last page.</summary>
        public readonly ulong NextCursor;
        /// <summary>How many of those the filters let through.</summary>
        public readonly int Matches;

        internal PalBoxPage(RawRecord record)
        {
            Pals = record.List("pals", item => new PalView(item));
            Total = unchecked((int)record.Integer("total"));
            Capacity = unchecked((int)record.Integer("capacity"));
            NextCursor = unchecked((ulong)record.Integer("next_cursor"));
            Matches = unchecked((int)record.Integer("matches"));
        }
    }

    public readonly struct ElementView
    {
        /// <summary>A name from the content pack.</summary>
        public readonly string Element;

        internal ElementView(RawRecord record)
        {
            Element = record.Text("element");
        }
    }

    public readonly struct TierView
    {
        public readonly TierState State;
        /// <summary>The tier's minimum.</summary>
        public readonly int Kills;
        /// <summary>The tier's minimum.</summary>
        public readonly int Captures;

        internal TierView(RawRecord record)
        {
            State = (TierState)Array.IndexOf(Choices.TierState, record.Text("state"));
            Kills = unchecked((int)record.Integer("kills"));
            Captures = unchecked((int)record.Integer("captures"));
        }
    }

    public readonly struct DexPage
    {
        /// <summary>A name from the content pack.</summary>
        public readonly string Species;
        public readonly long Kills;
        public readonly long Captures;
        public readonly string Name;
        public readonly string Description;
        public readonly PaddockList<ElementView> Elements;
        public readonly PaddockList<TierView> Tiers;
        /// <summary>They have had one: captured, granted, evolved, hatched or traded.</summary>
        public readonly bool Owned;

        internal DexPage(RawRecord record)
        {
            Species = record.Text("species");
            Kills = record.Integer("kills");
            Captures = record.Integer("captures");
            Name = record.Text("name");
            Description = record.Text("description");
            Elements = record.List("elements", item => new ElementView(item));
            Tiers = record.List("tiers", item => new TierView(item));
            Owned = record.Bool("owned");
        }
    }

    public readonly struct DexTotals
    {
        public readonly int Species;
        public readonly int Discovered;
        public readonly int Killed;
        public readonly int Captured;

        internal DexTotals(RawRecord record)
        {
            Species = unchecked((int)record.Integer("species"));
            Discovered = unchecked((int)record.Integer("discovered"));
            Killed = unchecked((int)record.Integer("killed"));
            Captured = unchecked((int)record.Integer("captured"));
        }
    }

    public readonly struct DexBook
    {
        public readonly PaddockList<DexPage> Entries;
        /// <summary>Each counts species, not creatures.</summary>
        public readonly DexTotals Totals;
        /// <summary>Those with no entry yet. Left out if empty.</summary>
        public readonly PaddockList<SeenSpecies> Seen;

        internal DexBook(RawRecord record)
        {
            Entries = record.List("entries", item => new DexPage(item));
            Totals = new DexTotals(record.Nested("totals"));
            Seen = record.List("seen", item => new SeenSpecies(item));
        }
    }

    public readonly struct DungeonRecord
    {
        /// <summary>A name from the content pack.</summary>
        public readonly string Dungeon;
        public readonly long Clears;
        public readonly long Fails;
        /// <summary>Monsters killed in the player's runs.</summary>
        public readonly long Kills;
        /// <summary>Items paid.</summary>
        public readonly long Rewards;
        /// <summary>Of a clear.</summary>
        public readonly double BestTimeS;
        /// <summary>A name from the content pack.</summary>
        public readonly string LastBranch;

        internal DungeonRecord(RawRecord record)
        {
            Dungeon = record.Text("dungeon");
            Clears = record.Integer("clears");
            Fails = record.Integer("fails");
            Kills = record.Integer("kills");
            Rewards = record.Integer("rewards");
            BestTimeS = record.Real("best_time_s");
            LastBranch = record.Text("last_branch");
        }
    }

    public readonly struct DungeonRecords
    {
        public readonly PaddockList<DungeonRecord> Records;

        internal DungeonRecords(RawRecord record)
        {
            Records = record.List("records", item => new DungeonRecord(item));
        }
    }

    public readonly struct MapFog
    {
        /// <summary>A name from the content pack.</summary>
        public readonly string Map;
        /// <summary>512 bytes. Cell row * 64 + column is bit cell % 8 of byte cell / 8, set once
        /// seen. Row 0 lies at the greatest X, and column 0 at the least Z.</summary>
        public readonly byte[] Fog;
        /// <summary>Cells seen, of 4,096.</summary>
        public readonly int Revealed;

        internal MapFog(RawRecord record)
        {
            Map = record.Text("map");
            Fog = record.Bytes("fog");
            Revealed = unchecked((int)record.Integer("revealed"));
        }
    }

    public readonly struct KnownPlace
    {
        /// <summary>A name from the content pack.</summary>
        public readonly string Key;
        /// <summary>A name from the content pack.</summary>
        public readonly string Map;
        public readonly PaddockVec3 Position;

        internal KnownPlace(RawRecord record)
        {
            Key = record.Text("key");
            Map = record.Text("map");
            Position = record.Vec3("position");
        }
    }

    public readonly struct AtlasView
    {
        public readonly PaddockList<MapFog> Maps;
        public readonly PaddockList<KnownPlace> Regions;
        public readonly PaddockList<KnownPlace> Stones;

        internal AtlasView(RawRecord record)
        {
            Maps = record.List("maps", item => new MapFog(item));
            Regions = record.List("regions", item => new KnownPlace(item));
            Stones = record.List("stones", item => new KnownPlace(item));
        }
    }

    public readonly struct OwnPlayer
    {
        public readonly ulong PlayerId;
        public readonly string Name;
        public readonly string World;

        internal OwnPlayer(RawRecord record)
        {
            PlayerId = unchecked((ulong)record.Integer("player_id"));
            Name = record.Text("name");
            World = record.Text("world");
        }
    }

    public readonly struct OwnPlayers
    {
        public readonly PaddockList<OwnPlayer> Players;

        internal OwnPlayers(RawRecord record)
        {
            Players = record.List("players", item => new OwnPlayer(item));
        }
    }

    public readonly struct PlayerReceipt
    {
        public readonly ulong PlayerId;

        internal PlayerReceipt(RawRecord record)
        {
            PlayerId = unchecked((ulong)record.Integer("player_id"));
        }
    }

    public readonly struct IdentityView
    {
        public readonly ulong Id;
        public readonly Provider Provider;
        /// <summary>The name that goes with a password, a Steam id, or an issuer.</summary>
        public readonly string Name;
        /// <summary>Unix time.</summary>
        public readonly long AddedAtMs;

        internal IdentityView(RawRecord record)
        {
            Id = unchecked((ulong)record.Integer("id"));
            Provider = (Provider)Array.IndexOf(Choices.Provider, record.Text("provider"));
            Name = record.Text("name");
            AddedAtMs = record.Integer("added_at_ms");
        }
    }

    public readonly struct IdentityListing
    {
        public readonly PaddockList<IdentityView> Identities;

        internal IdentityListing(RawRecord record)
        {
            Identities = record.List("identities", item => new IdentityView(item));
        }
    }

    public readonly struct WorldView
    {
        public readonly string Id;
        public readonly string Name;
        /// <summary>Anyone may join it, with no invite.</summary>
        public readonly bool IsOpen;
        public readonly bool IsOwner;
        /// <summary>Only for its owner, and the role admin.</summary>
        public readonly string Invite;
        /// <summary>The account's first player there. Left out until it has joined, and in
        /// main.</summary>
        public readonly ulong PlayerId;
        public readonly WorldSettings Settings;
        /// <summary>0 for main, to which all belong.</summary>
        public readonly int Members;
        public readonly int Online;
        /// <summary>Unix time.</summary>
        public readonly long CreatedAtMs;
        /// <summary>Only while it is deleted.</summary>
        public readonly long RestorableUntilMs;
        public readonly ulong OwnerPlayerId;

        internal WorldView(RawRecord record)
        {
            Id = record.Text("id");
            Name = record.Text("name");
            IsOpen = record.Bool("is_open");
            IsOwner = record.Bool("is_owner");
            Invite = record.Text("invite");
            PlayerId = unchecked((ulong)record.Integer("player_id"));
            Settings = new WorldSettings(record.Nested("settings"));
            Members = unchecked((int)record.Integer("members"));
            Online = unchecked((int)record.Integer("online"));
            CreatedAtMs = record.Integer("created_at_ms");
            RestorableUntilMs = record.Integer("restorable_until_ms");
            OwnerPlayerId = unchecked((ulong)record.Integer("owner_player_id"));
        }
    }

    public readonly struct WorldListing
    {
        public readonly PaddockList<WorldView> Worlds;
        /// <summary>Left out on the last page.</summary>
        public readonly string NextCursor;

        internal WorldListing(RawRecord record)
        {
            Worlds = record.List("worlds", item => new WorldView(item));
            NextCursor = record.Text("next_cursor");
        }
    }

    public readonly struct WorldMember
    {
        /// <summary>Their first player in the world.</summary>
        public readonly ulong PlayerId;
        public readonly string Name;
        /// <summary>Unix time.</summary>
        public readonly long JoinedAtMs;
        public readonly bool IsOwner;
        public readonly bool IsOnline;
        /// <summary>Only the owner and admins are shown those who are.</summary>
        public readonly bool IsBanned;

        internal WorldMember(RawRecord record)
        {
            PlayerId = unchecked((ulong)record.Integer("player_id"));
            Name = record.Text("name");
            JoinedAtMs = record.Integer("joined_at_ms");
            IsOwner = record.Bool("is_owner");
            IsOnline = record.Bool("is_online");
            IsBanned = record.Bool("is_banned");
        }
    }

    public readonly struct MemberPage
    {
        public readonly PaddockList<WorldMember> Members;
        /// <summary>Left out on the last page.</summary>
        public readonly ulong NextCursor;

        internal MemberPage(RawRecord record)
        {
            Members = record.List("members", item => new WorldMember(item));
            NextCursor = unchecked((ulong)record.Integer("next_cursor"));
        }
    }

    public readonly struct GroupName
    {
        public readonly ulong Id;
        public readonly string Name;

        internal GroupName(RawRecord record)
        {
            Id = unchecked((ulong)record.Integer("id"));
            Name = record.Text("name");
        }
    }

    public readonly struct GroupMember
    {
        public readonly ulong PlayerId;
        public readonly string Name;
        public readonly GroupRank Rank;
        /// <summary>Unix time.</summary>
        public readonly long JoinedAtMs;
        public readonly bool Online;
        /// <summary>Left out for one who is not online.</summary>
        public readonly string Zone;

        internal GroupMember(RawRecord record)
        {
            PlayerId = unchecked((ulong)record.Integer("player_id"));
            Name = record.Text("name");
            Rank = (GroupRank)Array.IndexOf(Choices.GroupRank, record.Text("rank"));
            JoinedAtMs = record.Integer("joined_at_ms");
            Online = record.Bool("online");
            Zone = record.Text("zone");
        }
    }

    public readonly struct GroupView
    {
        public readonly ulong Id;
        public readonly string Name;
        public readonly string World;
        /// <summary>Unix time.</summary>
        public readonly long CreatedAtMs;
        /// <summary>The longest-standing first.</summary>
        public readonly PaddockList<GroupMember> Members;

        internal GroupView(RawRecord record)
        {
            Id = unchecked((ulong)record.Integer("id"));
            Name = record.Text("name");
            World = record.Text("world");
            CreatedAtMs = record.Integer("created_at_ms");
            Members = record.List("members", item => new GroupMember(item));
        }
    }

    public readonly struct NamedPlayer
    {
        public readonly ulong PlayerId;
        public readonly string Name;

        internal NamedPlayer(RawRecord record)
        {
            PlayerId = unchecked((ulong)record.Integer("player_id"));
            Name = record.Text("name");
        }
    }

    public readonly struct PlayerNames
    {
        public readonly PaddockList<NamedPlayer> Players;

        internal PlayerNames(RawRecord record)
        {
            Players = record.List("players", item => new NamedPlayer(item));
        }
    }

    public readonly struct MessagePage
    {
        /// <summary>The newest first.</summary>
        public readonly PaddockList<ChatMessage> Messages;
        /// <summary>Left out on the last page.</summary>
        public readonly ulong NextCursor;

        internal MessagePage(RawRecord record)
        {
            Messages = record.List("messages", item => new ChatMessage(item));
            NextCursor = unchecked((ulong)record.Integer("next_cursor"));
        }
    }
}
