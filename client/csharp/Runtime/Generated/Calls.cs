// Written by scripts/generate-sdk: do not edit.

namespace Paddock
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Runtime.CompilerServices;
    using System.Threading.Tasks;
    using Paddock.Records;

    /// <summary>The calls that need no client.</summary>
    public static unsafe class PaddockLibrary
    {
        /// <summary>The library's release, such as "0.1.0". It lasts for good.</summary>
        public static string Version
        {
            get
            {
                var given = Native.paddock_version();
                return TextCache.Decode(given);
            }
        }

        public static float UnitsPerMetre(PaddockEngine engine)
        {
            var given = Native.paddock_units_per_metre(engine);
            return given;
        }

        public static PaddockVec3 PositionToEngine(PaddockEngine engine, PaddockVec3 position)
        {
            var given = Native.paddock_position_to_engine(engine, position);
            return given;
        }

        public static PaddockVec3 PositionFromEngine(PaddockEngine engine, PaddockVec3 position)
        {
            var given = Native.paddock_position_from_engine(engine, position);
            return given;
        }

        public static PaddockVec3 DirectionToEngine(PaddockEngine engine, PaddockVec3 direction)
        {
            var given = Native.paddock_direction_to_engine(engine, direction);
            return given;
        }

        public static PaddockVec3 DirectionFromEngine(PaddockEngine engine, PaddockVec3 direction)
        {
            var given = Native.paddock_direction_from_engine(engine, direction);
            return given;
        }

        public static PaddockQuat RotationToEngine(PaddockEngine engine, PaddockQuat rotation)
        {
            var given = Native.paddock_rotation_to_engine(engine, rotation);
            return given;
        }

        public static PaddockQuat RotationFromEngine(PaddockEngine engine, PaddockQuat rotation)
        {
            var given = Native.paddock_rotation_from_engine(engine, rotation);
            return given;
        }

        public static PaddockAim AimToEngine(PaddockEngine engine, PaddockAim aim)
        {
            var given = Native.paddock_aim_to_engine(engine, aim);
            return given;
        }

        public static PaddockAim AimFromEngine(PaddockEngine engine, PaddockAim aim)
        {
            var given = Native.paddock_aim_from_engine(engine, aim);
            return given;
        }
    }

    public sealed unsafe partial class PaddockClient
    {
        public PaddockState State
        {
            get
            {
                var self = Handle;
                var given = Native.paddock_client_state(self);
                return given;
            }
        }

        /// <summary>The server's content pack as JSON, or "" before the first join. It lasts until
        /// the next update, as does every text and mesh from the pack. After a reload the library
        /// fetches the new pack, takes it up within an update, and raises the PADDOCK_EVENT_WORLD
        /// named "content". Only the map that the player is in has its heights, meshes, obstacles,
        /// kill_zones, traps, volumes, nodes and props, so read those again after each
        /// "joined".</summary>
        public string ContentJson
        {
            get
            {
                var self = Handle;
                var given = Native.paddock_content_json(self);
                return Texts.Text(given);
            }
        }

        /// <summary>One value of that JSON, or its default. Each step of the path is a member's
        /// name, a row's key or an index: "items/wood/name", "quests/first_catch/steps/0/text".
        /// What is absent or of another type reads as zero or empty, true as 1, and only a list has
        /// a count. Text lasts until the next update.</summary>
        public string ContentText(string path)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            Arguments.Require(path, nameof(path));
            var given = Native.paddock_content_text(self, arguments.Text(path));
            return Texts.Text(given);
        }

        /// <summary>One value of that JSON, or its default. Each step of the path is a member's
        /// name, a row's key or an index: "items/wood/name", "quests/first_catch/steps/0/text".
        /// What is absent or of another type reads as zero or empty, true as 1, and only a list has
        /// a count. Text lasts until the next update.</summary>
        public double ContentNumber(string path)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            Arguments.Require(path, nameof(path));
            var given = Native.paddock_content_number(self, arguments.Text(path));
            return given;
        }

        /// <summary>One value of that JSON, or its default. Each step of the path is a member's
        /// name, a row's key or an index: "items/wood/name", "quests/first_catch/steps/0/text".
        /// What is absent or of another type reads as zero or empty, true as 1, and only a list has
        /// a count. Text lasts until the next update.</summary>
        public int ContentCount(string path)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            Arguments.Require(path, nameof(path));
            var given = Native.paddock_content_count(self, arguments.Text(path));
            return (int)given;
        }

        public PaddockStatistics GetStatistics()
        {
            var self = Handle;
            var rawStatistics = new Native.paddock_statistics { size = (UIntPtr)sizeof(Native.paddock_statistics) };
            Native.paddock_get_statistics(self, &rawStatistics);
            var statistics = new PaddockStatistics(ref rawStatistics, Lease);
            return statistics;
        }

        /// <summary>Holds until it is set again. The client samples it 30 times a second, and a
        /// button that is pressed and released between two samples still counts.</summary>
        public void SetInput(PaddockInput input)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var rawInput = input.ToRaw(arguments);
            Native.paddock_set_input(self, &rawInput);
        }

        /// <summary>False unless the client is playing and has had a snapshot.</summary>
        public bool TryGetCharacter(out PaddockCharacter character)
        {
            var self = Handle;
            var rawCharacter = new Native.paddock_character { size = (UIntPtr)sizeof(Native.paddock_character) };
            var given = Native.paddock_get_character(self, &rawCharacter);
            character = new PaddockCharacter(ref rawCharacter, Lease);
            return given != 0;
        }

        /// <summary>The map of the player's zone. False unless the client is playing.</summary>
        public bool TryGetMap(out PaddockMap map)
        {
            var self = Handle;
            var rawMap = new Native.paddock_map { size = (UIntPtr)sizeof(Native.paddock_map) };
            var given = Native.paddock_get_map(self, &rawMap);
            map = new PaddockMap(ref rawMap, Lease);
            return given != 0;
        }

        /// <summary>The world's time of day, from 0 at midnight up to 24. It is -1 unless the
        /// client is playing.</summary>
        public double Hour
        {
            get
            {
                var self = Handle;
                var given = Native.paddock_hour(self);
                return given;
            }
        }

        /// <summary>The settings of the player's world, as they are now: `xp_rate`, `day_s` and so
        /// on. It is empty unless the client is playing.</summary>
        public WorldSettings WorldSettings
        {
            get
            {
                var self = Handle;
                var given = Native.paddock_world_settings(self);
                return new WorldSettings(Record(given).As("WorldSettings"));
            }
        }

        /// <summary>False unless the client is playing.</summary>
        public bool TryGetTerrain(out PaddockTerrain terrain)
        {
            var self = Handle;
            var rawTerrain = new Native.paddock_terrain { size = (UIntPtr)sizeof(Native.paddock_terrain) };
            var given = Native.paddock_get_terrain(self, &rawTerrain);
            terrain = new PaddockTerrain(ref rawTerrain, Lease);
            return given != 0;
        }

        /// <summary>Each in turn from a cursor of 0, always in the same order.</summary>
        public PaddockObstaclesWalk Obstacles =>
            new PaddockObstaclesWalk(Lease);

        /// <summary>The height at which something let down from `point` would rest: for shadows and
        /// markers.</summary>
        public float GroundHeight(PaddockVec3 point)
        {
            var self = Handle;
            var given = Native.paddock_ground_height(self, point);
            return given;
        }

        /// <summary>How far it is to the terrain or an obstacle, or else `range`: to keep a camera
        /// out of walls.</summary>
        public float CastRay(PaddockVec3 origin, PaddockVec3 direction, float range)
        {
            var self = Handle;
            var given = Native.paddock_cast_ray(self, origin, direction, range);
            return given;
        }

        /// <summary>Whether the terrain and the obstacles leave a straight line free.</summary>
        public bool LineIsClear(PaddockVec3 from, PaddockVec3 to)
        {
            var self = Handle;
            var given = Native.paddock_line_is_clear(self, from, to);
            return given != 0;
        }

        /// <summary>Each in turn from a cursor of 0, the player's own among them. Built pieces are
        /// not, but one is found by its id, with the kind "piece".</summary>
        public PaddockEntitiesWalk Entities =>
            new PaddockEntitiesWalk(Lease);

        /// <summary>Each in turn from a cursor of 0, the player's own among them. Built pieces are
        /// not, but one is found by its id, with the kind "piece".</summary>
        public bool TryFindEntity(uint id, out PaddockEntity entity)
        {
            var self = Handle;
            var rawEntity = new Native.paddock_entity { size = (UIntPtr)sizeof(Native.paddock_entity) };
            var given = Native.paddock_find_entity(self, id, &rawEntity);
            entity = new PaddockEntity(ref rawEntity, Lease);
            return given != 0;
        }

        /// <summary>Each in turn from a cursor of 0, or by key. The player and their partner show
        /// those that the pack shows to the owner, and anyone in view those that it shows to
        /// everyone.</summary>
        public PaddockAttributesWalk Attributes(uint entity) =>
            new PaddockAttributesWalk(Lease, entity);

        /// <summary>Each in turn from a cursor of 0, or by key. The player and their partner show
        /// those that the pack shows to the owner, and anyone in view those that it shows to
        /// everyone.</summary>
        public bool TryFindAttribute(uint entity, string key, out PaddockAttribute attribute)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            Arguments.Require(key, nameof(key));
            var rawAttribute = new Native.paddock_attribute { size = (UIntPtr)sizeof(Native.paddock_attribute) };
            var given = Native.paddock_find_attribute(self, entity, arguments.Text(key), &rawAttribute);
            attribute = new PaddockAttribute(ref rawAttribute, Lease);
            return given != 0;
        }

        /// <summary>The effects on an entity in view, oldest first, from a cursor of 0.</summary>
        public PaddockEffectsWalk Effects(uint entity) =>
            new PaddockEffectsWalk(Lease, entity);

        /// <summary>False unless the entity is in view and its species is a boss.</summary>
        public bool TryGetBoss(uint id, out PaddockBoss boss)
        {
            var self = Handle;
            var rawBoss = new Native.paddock_boss { size = (UIntPtr)sizeof(Native.paddock_boss) };
            var given = Native.paddock_get_boss(self, id, &rawBoss);
            boss = new PaddockBoss(ref rawBoss, Lease);
            return given != 0;
        }

        /// <summary>Each is false unless the entity is a mark in view. The second is the server's
        /// own test.</summary>
        public bool TryGetMark(uint id, out PaddockMark mark)
        {
            var self = Handle;
            var rawMark = new Native.paddock_mark { size = (UIntPtr)sizeof(Native.paddock_mark) };
            var given = Native.paddock_get_mark(self, id, &rawMark);
            mark = new PaddockMark(ref rawMark, Lease);
            return given != 0;
        }

        /// <summary>Each is false unless the entity is a mark in view. The second is the server's
        /// own test.</summary>
        public bool MarkCovers(uint id, PaddockVec3 feet)
        {
            var self = Handle;
            var given = Native.paddock_mark_covers(self, id, feet);
            return given != 0;
        }

        /// <summary>Of a prop or shard in view, with its dents; else false. Ask when it appears,
        /// and again when its `mesh_version` changes: a dent moves vertices, and leaves the indices
        /// as they are.</summary>
        public bool TryGetMesh(uint id, out PaddockMesh mesh)
        {
            var self = Handle;
            var rawMesh = new Native.paddock_mesh { size = (UIntPtr)sizeof(Native.paddock_mesh) };
            var given = Native.paddock_get_mesh(self, id, &rawMesh);
            mesh = new PaddockMesh(ref rawMesh, Lease);
            return given != 0;
        }

        /// <summary>By the prop's key, to load them ahead of a break. False for one that the pack
        /// lacks.</summary>
        public bool TryGetPropMesh(string prop, out PaddockMesh mesh)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            Arguments.Require(prop, nameof(prop));
            var rawMesh = new Native.paddock_mesh { size = (UIntPtr)sizeof(Native.paddock_mesh) };
            var given = Native.paddock_get_prop_mesh(self, arguments.Text(prop), &rawMesh);
            mesh = new PaddockMesh(ref rawMesh, Lease);
            return given != 0;
        }

        /// <summary>By the prop's key, to load them ahead of a break. False for one that the pack
        /// lacks.</summary>
        public bool TryGetShardMesh(string prop, uint shard, out PaddockMesh mesh)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            Arguments.Require(prop, nameof(prop));
            var rawMesh = new Native.paddock_mesh { size = (UIntPtr)sizeof(Native.paddock_mesh) };
            var given = Native.paddock_get_shard_mesh(self, arguments.Text(prop), shard, &rawMesh);
            mesh = new PaddockMesh(ref rawMesh, Lease);
            return given != 0;
        }

        /// <summary>The counter to draw: it runs up to the "progress" view's `score` after each
        /// gain.</summary>
        public long ShownScore
        {
            get
            {
                var self = Handle;
                var given = Native.paddock_shown_score(self);
                return given;
            }
        }

        /// <summary>The skill that an attack would use. False unless the client is
        /// playing.</summary>
        public bool TryGetActiveSkill(out PaddockSkill skill)
        {
            var self = Handle;
            var rawSkill = new Native.paddock_skill { size = (UIntPtr)sizeof(Native.paddock_skill) };
            var given = Native.paddock_get_active_skill(self, &rawSkill);
            skill = new PaddockSkill(ref rawSkill, Lease);
            return given != 0;
        }

        /// <summary>The skills that an entity in view is waiting for, from a cursor of 0: the four
        /// longest at most.</summary>
        public PaddockCooldownsWalk Cooldowns(uint entity) =>
            new PaddockCooldownsWalk(Lease, entity);

        /// <summary>From the character's chest, straight at the entity as it is drawn. False if
        /// that is not in view.</summary>
        public bool TryAimAt(uint target, out PaddockAim aim)
        {
            var self = Handle;
            var rawAim = default(PaddockAim);
            var given = Native.paddock_aim_at(self, target, &rawAim);
            aim = rawAim;
            return given != 0;
        }

        /// <summary>The same for a sphere's arc, leading an entity that moves. Also false if it is
        /// beyond a throw. A throw follows the input's aim until the sphere leaves, if
        /// PADDOCK_BUTTON_AIM_THROW is held.</summary>
        public bool TryAimSphere(uint target, out PaddockAim aim)
        {
            var self = Handle;
            var rawAim = default(PaddockAim);
            var given = Native.paddock_aim_sphere(self, target, &rawAim);
            aim = rawAim;
            return given != 0;
        }

        /// <summary>The aim that takes the carried prop through a point, thrown from a standstill.
        /// If the point is out of range it is false, with the aim that comes nearest. False too
        /// with empty hands.</summary>
        public bool TryAimThrow(PaddockVec3 point, out PaddockAim aim)
        {
            var self = Handle;
            var rawAim = default(PaddockAim);
            var given = Native.paddock_aim_throw(self, point, &rawAim);
            aim = rawAim;
            return given != 0;
        }

        /// <summary>Where a sphere thrown now would be at each tick, until it lands or is out of
        /// range. Returns how many it wrote.</summary>
        public int SphereArc(PaddockAim aim, PaddockVec3[] points)
        {
            var self = Handle;
            Arguments.Require(points, nameof(points));
            fixed (PaddockVec3* rawPoints = points)
            {
                var given = Native.paddock_sphere_arc(self, aim, rawPoints, (UIntPtr)points.Length);
                return (int)given;
            }
        }

        /// <summary>The odds that the server would use now, from 0 to 1. Anything that cannot be
        /// captured has 0.</summary>
        public double CaptureChance(uint target)
        {
            var self = Handle;
            var given = Native.paddock_capture_chance(self, target);
            return given;
        }

        /// <summary>The nearest usable entity in reach on the camera's ray, or false. Call it every
        /// frame: it picks afresh ten times a second. Release a hold when the target
        /// changes.</summary>
        public bool TryGetPrompt(PaddockCamera camera, out PaddockPrompt prompt)
        {
            var self = Handle;
            var rawCamera = camera;
            var rawPrompt = new Native.paddock_prompt { size = (UIntPtr)sizeof(Native.paddock_prompt) };
            var given = Native.paddock_get_prompt(self, &rawCamera, &rawPrompt);
            prompt = new PaddockPrompt(ref rawPrompt, Lease);
            return given != 0;
        }

        /// <summary>False unless a hold is under way. It is for drawing: the server times the hold
        /// itself.</summary>
        public bool TryGetHold(out PaddockHold hold)
        {
            var self = Handle;
            var rawHold = new Native.paddock_hold { size = (UIntPtr)sizeof(Native.paddock_hold) };
            var given = Native.paddock_get_hold(self, &rawHold);
            hold = new PaddockHold(ref rawHold, Lease);
            return given != 0;
        }

        public ulong Attack(PaddockAim aim)
        {
            var self = Handle;
            var given = Native.paddock_attack(self, aim);
            return given;
        }

        public Task<PaddockResult<Done>> AttackAsync(PaddockAim aim) =>
            Await(Attack(aim), record => new Done(record.As("Done")));

        public ulong UseSkill(string skill, PaddockAim aim)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_use_skill(self, arguments.Text(skill), aim);
            return given;
        }

        public Task<PaddockResult<Done>> UseSkillAsync(string skill, PaddockAim aim) =>
            Await(UseSkill(skill, aim), record => new Done(record.As("Done")));

        public ulong ThrowSphere(PaddockAim aim)
        {
            var self = Handle;
            var given = Native.paddock_throw_sphere(self, aim);
            return given;
        }

        public Task<PaddockResult<Done>> ThrowSphereAsync(PaddockAim aim) =>
            Await(ThrowSphere(aim), record => new Done(record.As("Done")));

        /// <summary>Props. A `target` of 0 takes the nearest in reach. While one is carried, an
        /// attack swings it.</summary>
        public ulong Take(uint target)
        {
            var self = Handle;
            var given = Native.paddock_take(self, target);
            return given;
        }

        /// <summary>Props. A `target` of 0 takes the nearest in reach. While one is carried, an
        /// attack swings it.</summary>
        public Task<PaddockResult<Done>> TakeAsync(uint target) =>
            Await(Take(target), record => new Done(record.As("Done")));

        /// <summary>Props. A `target` of 0 takes the nearest in reach. While one is carried, an
        /// attack swings it.</summary>
        public ulong PutDown()
        {
            var self = Handle;
            var given = Native.paddock_put_down(self);
            return given;
        }

        /// <summary>Props. A `target` of 0 takes the nearest in reach. While one is carried, an
        /// attack swings it.</summary>
        public Task<PaddockResult<Done>> PutDownAsync() =>
            Await(PutDown(), record => new Done(record.As("Done")));

        /// <summary>Props. A `target` of 0 takes the nearest in reach. While one is carried, an
        /// attack swings it.</summary>
        public ulong Throw(PaddockAim aim)
        {
            var self = Handle;
            var given = Native.paddock_throw(self, aim);
            return given;
        }

        /// <summary>Props. A `target` of 0 takes the nearest in reach. While one is carried, an
        /// attack swings it.</summary>
        public Task<PaddockResult<Done>> ThrowAsync(PaddockAim aim) =>
            Await(Throw(aim), record => new Done(record.As("Done")));

        /// <summary>Each begins a hold, which lasts until it has had its effect or is
        /// released.</summary>
        public ulong Interact(uint target)
        {
            var self = Handle;
            var given = Native.paddock_interact(self, target);
            return given;
        }

        /// <summary>Each begins a hold, which lasts until it has had its effect or is
        /// released.</summary>
        public Task<PaddockResult<Done>> InteractAsync(uint target) =>
            Await(Interact(target), record => new Done(record.As("Done")));

        /// <summary>Each begins a hold, which lasts until it has had its effect or is
        /// released.</summary>
        public ulong CancelJob(uint station)
        {
            var self = Handle;
            var given = Native.paddock_cancel_job(self, station);
            return given;
        }

        /// <summary>Each begins a hold, which lasts until it has had its effect or is
        /// released.</summary>
        public Task<PaddockResult<Done>> CancelJobAsync(uint station) =>
            Await(CancelJob(station), record => new Done(record.As("Done")));

        /// <summary>Each begins a hold, which lasts until it has had its effect or is
        /// released.</summary>
        public ulong Release()
        {
            var self = Handle;
            var given = Native.paddock_release(self);
            return given;
        }

        /// <summary>Each begins a hold, which lasts until it has had its effect or is
        /// released.</summary>
        public Task<PaddockResult<Done>> ReleaseAsync() =>
            Await(Release(), record => new Done(record.As("Done")));

        /// <summary>Holds at a public station to work on the job of the player `starter`.</summary>
        public ulong HelpCraft(uint station, ulong starter)
        {
            var self = Handle;
            var given = Native.paddock_help_craft(self, station, starter);
            return given;
        }

        /// <summary>Holds at a public station to work on the job of the player `starter`.</summary>
        public Task<PaddockResult<Done>> HelpCraftAsync(uint station, ulong starter) =>
            Await(HelpCraft(station, starter), record => new Done(record.As("Done")));

        /// <summary>A page of the leaderboard. `cursor` is NULL for the top, or the last page's
        /// `next_cursor`.</summary>
        public ulong FetchLeaderboard(string cursor)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_fetch_leaderboard(self, arguments.Text(cursor));
            return given;
        }

        /// <summary>A page of the leaderboard. `cursor` is NULL for the top, or the last page's
        /// `next_cursor`.</summary>
        public Task<PaddockResult<Leaderboard>> FetchLeaderboardAsync(string cursor) =>
            Await(FetchLeaderboard(cursor), record => new Leaderboard(record.As("Leaderboard")));

        /// <summary>Indices are those of the "inventory" view as it is now, or for withdrawing and
        /// rearranging those of the "container" view, which paddock_interact fills. If it has
        /// changed since, nothing happens and the code is "stale_version". Each moves as much of
        /// `count` as the stack has and as fits.</summary>
        public ulong Drop(int index, int count)
        {
            var self = Handle;
            var given = Native.paddock_drop(self, index, count);
            return given;
        }

        /// <summary>Indices are those of the "inventory" view as it is now, or for withdrawing and
        /// rearranging those of the "container" view, which paddock_interact fills. If it has
        /// changed since, nothing happens and the code is "stale_version". Each moves as much of
        /// `count` as the stack has and as fits.</summary>
        public Task<PaddockResult<Done>> DropAsync(int index, int count) =>
            Await(Drop(index, count), record => new Done(record.As("Done")));

        /// <summary>Indices are those of the "inventory" view as it is now, or for withdrawing and
        /// rearranging those of the "container" view, which paddock_interact fills. If it has
        /// changed since, nothing happens and the code is "stale_version". Each moves as much of
        /// `count` as the stack has and as fits.</summary>
        public ulong Deposit(int index, int count)
        {
            var self = Handle;
            var given = Native.paddock_deposit(self, index, count);
            return given;
        }

        /// <summary>Indices are those of the "inventory" view as it is now, or for withdrawing and
        /// rearranging those of the "container" view, which paddock_interact fills. If it has
        /// changed since, nothing happens and the code is "stale_version". Each moves as much of
        /// `count` as the stack has and as fits.</summary>
        public Task<PaddockResult<Done>> DepositAsync(int index, int count) =>
            Await(Deposit(index, count), record => new Done(record.As("Done")));

        /// <summary>Indices are those of the "inventory" view as it is now, or for withdrawing and
        /// rearranging those of the "container" view, which paddock_interact fills. If it has
        /// changed since, nothing happens and the code is "stale_version". Each moves as much of
        /// `count` as the stack has and as fits.</summary>
        public ulong Withdraw(int index, int count)
        {
            var self = Handle;
            var given = Native.paddock_withdraw(self, index, count);
            return given;
        }

        /// <summary>Indices are those of the "inventory" view as it is now, or for withdrawing and
        /// rearranging those of the "container" view, which paddock_interact fills. If it has
        /// changed since, nothing happens and the code is "stale_version". Each moves as much of
        /// `count` as the stack has and as fits.</summary>
        public Task<PaddockResult<Done>> WithdrawAsync(int index, int count) =>
            Await(Withdraw(index, count), record => new Done(record.As("Done")));

        /// <summary>Indices are those of the "inventory" view as it is now, or for withdrawing and
        /// rearranging those of the "container" view, which paddock_interact fills. If it has
        /// changed since, nothing happens and the code is "stale_version". Each moves as much of
        /// `count` as the stack has and as fits.</summary>
        public ulong ContainerSwap(int from, int to)
        {
            var self = Handle;
            var given = Native.paddock_container_swap(self, from, to);
            return given;
        }

        /// <summary>Indices are those of the "inventory" view as it is now, or for withdrawing and
        /// rearranging those of the "container" view, which paddock_interact fills. If it has
        /// changed since, nothing happens and the code is "stale_version". Each moves as much of
        /// `count` as the stack has and as fits.</summary>
        public Task<PaddockResult<Done>> ContainerSwapAsync(int from, int to) =>
            Await(ContainerSwap(from, to), record => new Done(record.As("Done")));

        /// <summary>Indices are those of the "inventory" view as it is now, or for withdrawing and
        /// rearranging those of the "container" view, which paddock_interact fills. If it has
        /// changed since, nothing happens and the code is "stale_version". Each moves as much of
        /// `count` as the stack has and as fits.</summary>
        public ulong ContainerMove(int from, int to)
        {
            var self = Handle;
            var given = Native.paddock_container_move(self, from, to);
            return given;
        }

        /// <summary>Indices are those of the "inventory" view as it is now, or for withdrawing and
        /// rearranging those of the "container" view, which paddock_interact fills. If it has
        /// changed since, nothing happens and the code is "stale_version". Each moves as much of
        /// `count` as the stack has and as fits.</summary>
        public Task<PaddockResult<Done>> ContainerMoveAsync(int from, int to) =>
            Await(ContainerMove(from, to), record => new Done(record.As("Done")));

        /// <summary>Indices are those of the "inventory" view as it is now, or for withdrawing and
        /// rearranging those of the "container" view, which paddock_interact fills. If it has
        /// changed since, nothing happens and the code is "stale_version". Each moves as much of
        /// `count` as the stack has and as fits.</summary>
        public ulong ContainerMerge(int from, int to)
        {
            var self = Handle;
            var given = Native.paddock_container_merge(self, from, to);
            return given;
        }

        /// <summary>Indices are those of the "inventory" view as it is now, or for withdrawing and
        /// rearranging those of the "container" view, which paddock_interact fills. If it has
        /// changed since, nothing happens and the code is "stale_version". Each moves as much of
        /// `count` as the stack has and as fits.</summary>
        public Task<PaddockResult<Done>> ContainerMergeAsync(int from, int to) =>
            Await(ContainerMerge(from, to), record => new Done(record.As("Done")));

        /// <summary>Indices are those of the "inventory" view as it is now, or for withdrawing and
        /// rearranging those of the "container" view, which paddock_interact fills. If it has
        /// changed since, nothing happens and the code is "stale_version". Each moves as much of
        /// `count` as the stack has and as fits.</summary>
        public ulong ContainerSplit(int index, int count)
        {
            var self = Handle;
            var given = Native.paddock_container_split(self, index, count);
            return given;
        }

        /// <summary>Indices are those of the "inventory" view as it is now, or for withdrawing and
        /// rearranging those of the "container" view, which paddock_interact fills. If it has
        /// changed since, nothing happens and the code is "stale_version". Each moves as much of
        /// `count` as the stack has and as fits.</summary>
        public Task<PaddockResult<Done>> ContainerSplitAsync(int index, int count) =>
            Await(ContainerSplit(index, count), record => new Done(record.As("Done")));

        /// <summary>Indices are those of the "inventory" view as it is now, or for withdrawing and
        /// rearranging those of the "container" view, which paddock_interact fills. If it has
        /// changed since, nothing happens and the code is "stale_version". Each moves as much of
        /// `count` as the stack has and as fits.</summary>
        public ulong CloseContainer()
        {
            var self = Handle;
            var given = Native.paddock_close_container(self);
            return given;
        }

        /// <summary>Indices are those of the "inventory" view as it is now, or for withdrawing and
        /// rearranging those of the "container" view, which paddock_interact fills. If it has
        /// changed since, nothing happens and the code is "stale_version". Each moves as much of
        /// `count` as the stack has and as fits.</summary>
        public Task<PaddockResult<Done>> CloseContainerAsync() =>
            Await(CloseContainer(), record => new Done(record.As("Done")));

        /// <summary>Uses one from that stack of the bag, on the player or on their partner, as the
        /// item says. It is done once its effects have begun. After a hit it ends with
        /// "interrupted", and nothing is spent.</summary>
        public ulong UseItem(int index)
        {
            var self = Handle;
            var given = Native.paddock_use_item(self, index);
            return given;
        }

        /// <summary>Uses one from that stack of the bag, on the player or on their partner, as the
        /// item says. It is done once its effects have begun. After a hit it ends with
        /// "interrupted", and nothing is spent.</summary>
        public Task<PaddockResult<Done>> UseItemAsync(int index) =>
            Await(UseItem(index), record => new Done(record.As("Done")));

        public ulong Craft(uint station, string recipe, int units)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_craft(self, station, arguments.Text(recipe), units);
            return given;
        }

        public Task<PaddockResult<Done>> CraftAsync(uint station, string recipe, int units) =>
            Await(Craft(station, recipe, units), record => new Done(record.As("Done")));

        public ulong CloseMenu()
        {
            var self = Handle;
            var given = Native.paddock_close_menu(self);
            return given;
        }

        public Task<PaddockResult<Done>> CloseMenuAsync() =>
            Await(CloseMenu(), record => new Done(record.As("Done")));

        public ulong AcceptQuest(string quest)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_accept_quest(self, arguments.Text(quest));
            return given;
        }

        public Task<PaddockResult<Done>> AcceptQuestAsync(string quest) =>
            Await(AcceptQuest(quest), record => new Done(record.As("Done")));

        public ulong TurnInQuest(string quest)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_turn_in_quest(self, arguments.Text(quest));
            return given;
        }

        public Task<PaddockResult<Done>> TurnInQuestAsync(string quest) =>
            Await(TurnInQuest(quest), record => new Done(record.As("Done")));

        public ulong SwitchWeapon(int step)
        {
            var self = Handle;
            var given = Native.paddock_switch_weapon(self, step);
            return given;
        }

        public Task<PaddockResult<Done>> SwitchWeaponAsync(int step) =>
            Await(SwitchWeapon(step), record => new Done(record.As("Done")));

        public ulong Respawn()
        {
            var self = Handle;
            var given = Native.paddock_respawn(self);
            return given;
        }

        public Task<PaddockResult<Done>> RespawnAsync() =>
            Await(Respawn(), record => new Done(record.As("Done")));

        /// <summary>To a travel stone that the player has activated with paddock_interact. To
        /// another map, the client joins again.</summary>
        public ulong FastTravel(string stone)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_fast_travel(self, arguments.Text(stone));
            return given;
        }

        /// <summary>To a travel stone that the player has activated with paddock_interact. To
        /// another map, the client joins again.</summary>
        public Task<PaddockResult<Done>> FastTravelAsync(string stone) =>
            Await(FastTravel(stone), record => new Done(record.As("Done")));

        /// <summary>Each in turn from a cursor of 0, or by its id.</summary>
        public PaddockPiecesWalk Pieces =>
            new PaddockPiecesWalk(Lease);

        /// <summary>Each in turn from a cursor of 0, or by its id.</summary>
        public bool TryFindPiece(uint id, out PaddockPiece piece)
        {
            var self = Handle;
            var rawPiece = new Native.paddock_piece { size = (UIntPtr)sizeof(Native.paddock_piece) };
            var given = Native.paddock_find_piece(self, id, &rawPiece);
            piece = new PaddockPiece(ref rawPiece, Lease);
            return given != 0;
        }

        /// <summary>It rises when any piece comes, goes or changes: until then, keep what you have
        /// made of them.</summary>
        public ulong PiecesVersion
        {
            get
            {
                var self = Handle;
                var given = Native.paddock_pieces_version(self);
                return given;
            }
        }

        /// <summary>The piece that the camera's ray ends on, within about a builder's reach, or
        /// 0.</summary>
        public uint PickPiece(PaddockCamera camera)
        {
            var self = Handle;
            var rawCamera = camera;
            var given = Native.paddock_pick_piece(self, &rawCamera);
            return given;
        }

        /// <summary>How many others would fall if this piece went.</summary>
        public uint CountFalling(uint piece)
        {
            var self = Handle;
            var given = Native.paddock_count_falling(self, piece);
            return given;
        }

        /// <summary>Snaps a piece to where the camera points. It faces the camera's way, plus
        /// `turn`. False unless the client is playing and the pack has that key.</summary>
        public bool TryAimPlacement(string piece, PaddockCamera camera, float turn, out PaddockPlacement placement)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            Arguments.Require(piece, nameof(piece));
            var rawCamera = camera;
            var rawPlacement = new Native.paddock_placement { size = (UIntPtr)sizeof(Native.paddock_placement) };
            var given = Native.paddock_aim_placement(self, arguments.Text(piece), &rawCamera, turn, &rawPlacement);
            placement = new PaddockPlacement(ref rawPlacement, Texts);
            return given != 0;
        }

        /// <summary>The code that building it now would end with, or "", by the server's own rules.
        /// Only the server knows the limits on pieces and what scripts allow. `ghost` is the piece
        /// as it would stand, with no id, and with no boxes if the placement names no place. The
        /// code lasts for good.</summary>
        public string Preview(PaddockPlacement placement, out PaddockPiece ghost)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var rawPlacement = placement.ToRaw(arguments);
            var rawGhost = new Native.paddock_piece { size = (UIntPtr)sizeof(Native.paddock_piece) };
            var given = Native.paddock_preview(self, &rawPlacement, &rawGhost);
            ghost = new PaddockPiece(ref rawGhost, Lease);
            return Texts.Text(given);
        }

        /// <summary>These are durable. A build's `data` has the piece's `id`, `structure` and
        /// `support`; the piece itself may come an update later. With `force`, what a piece alone
        /// carries comes down too.</summary>
        public ulong Build(PaddockPlacement placement)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var rawPlacement = placement.ToRaw(arguments);
            var given = Native.paddock_build(self, &rawPlacement);
            return given;
        }

        /// <summary>These are durable. A build's `data` has the piece's `id`, `structure` and
        /// `support`; the piece itself may come an update later. With `force`, what a piece alone
        /// carries comes down too.</summary>
        public Task<PaddockResult<Done>> BuildAsync(PaddockPlacement placement) =>
            Await(Build(placement), record => new Done(record.As("Done")));

        /// <summary>These are durable. A build's `data` has the piece's `id`, `structure` and
        /// `support`; the piece itself may come an update later. With `force`, what a piece alone
        /// carries comes down too.</summary>
        public ulong Demolish(uint piece, bool force)
        {
            var self = Handle;
            var given = Native.paddock_demolish(self, piece, (byte)(force ? 1 : 0));
            return given;
        }

        /// <summary>These are durable. A build's `data` has the piece's `id`, `structure` and
        /// `support`; the piece itself may come an update later. With `force`, what a piece alone
        /// carries comes down too.</summary>
        public Task<PaddockResult<Done>> DemolishAsync(uint piece, bool force) =>
            Await(Demolish(piece, force), record => new Done(record.As("Done")));

        /// <summary>These are durable. A build's `data` has the piece's `id`, `structure` and
        /// `support`; the piece itself may come an update later. With `force`, what a piece alone
        /// carries comes down too.</summary>
        public ulong Repair(uint piece)
        {
            var self = Handle;
            var given = Native.paddock_repair(self, piece);
            return given;
        }

        /// <summary>These are durable. A build's `data` has the piece's `id`, `structure` and
        /// `support`; the piece itself may come an update later. With `force`, what a piece alone
        /// carries comes down too.</summary>
        public Task<PaddockResult<Done>> RepairAsync(uint piece) =>
            Await(Repair(piece), record => new Done(record.As("Done")));

        /// <summary>"everyone" opens that door, chest or station to all. "owner" or "group" ends
        /// that, and sets who has access to its whole structure.</summary>
        public ulong SetAccess(uint piece, string access)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_set_access(self, piece, arguments.Text(access));
            return given;
        }

        /// <summary>"everyone" opens that door, chest or station to all. "owner" or "group" ends
        /// that, and sets who has access to its whole structure.</summary>
        public Task<PaddockResult<Done>> SetAccessAsync(uint piece, string access) =>
            Await(SetAccess(piece, access), record => new Done(record.As("Done")));

        /// <summary>`args_json` is an object of up to 1,780 bytes, or NULL. A refusal's code may be
        /// the script's own. It is durable: after a lost connection it gets the outcome of its
        /// first transaction.</summary>
        public ulong Command(string name, string argsJson)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_command(self, arguments.Text(name), arguments.Text(argsJson));
            return given;
        }

        /// <summary>`args_json` is an object of up to 1,780 bytes, or NULL. A refusal's code may be
        /// the script's own. It is durable: after a lost connection it gets the outcome of its
        /// first transaction.</summary>
        public Task<PaddockResult<Done>> CommandAsync(string name, string argsJson) =>
            Await(Command(name, argsJson), record => new Done(record.As("Done")));

        /// <summary>Sets a key of the pack's "data" that has `client_writes`, by REST. NULL deletes
        /// the value.</summary>
        public ulong SetData(string key, string valueJson)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_set_data(self, arguments.Text(key), arguments.Text(valueJson));
            return given;
        }

        /// <summary>Sets a key of the pack's "data" that has `client_writes`, by REST. NULL deletes
        /// the value.</summary>
        public Task<PaddockResult<PlayerData>> SetDataAsync(string key, string valueJson) =>
            Await(SetData(key, valueJson), record => new PlayerData(record.As("PlayerData")));

        /// <summary>A player's data, from a cursor of 0 or by key: their own, and what others in
        /// view show to everyone. A key with no value gives "". The texts last until the next
        /// update.</summary>
        public PaddockDataWalk Data(uint entity) =>
            new PaddockDataWalk(Lease, entity);

        /// <summary>A player's data, from a cursor of 0 or by key: their own, and what others in
        /// view show to everyone. A key with no value gives "". The texts last until the next
        /// update.</summary>
        public string FindData(uint entity, string key)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            Arguments.Require(key, nameof(key));
            var given = Native.paddock_find_data(self, entity, arguments.Text(key));
            return Texts.Text(given);
        }

        /// <summary>One value of such a JSON text, by a path as paddock_content_text takes:
        /// "wares/0/price", or "" for the whole. Each call parses the text. What it gives lasts
        /// until the next update.</summary>
        public string JsonText(string json, string path)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            Arguments.Require(json, nameof(json));
            Arguments.Require(path, nameof(path));
            var given = Native.paddock_json_text(self, arguments.Text(json), arguments.Text(path));
            return Texts.Text(given);
        }

        /// <summary>One value of such a JSON text, by a path as paddock_content_text takes:
        /// "wares/0/price", or "" for the whole. Each call parses the text. What it gives lasts
        /// until the next update.</summary>
        public double JsonNumber(string json, string path)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            Arguments.Require(json, nameof(json));
            Arguments.Require(path, nameof(path));
            var given = Native.paddock_json_number(self, arguments.Text(json), arguments.Text(path));
            return given;
        }

        /// <summary>One value of such a JSON text, by a path as paddock_content_text takes:
        /// "wares/0/price", or "" for the whole. Each call parses the text. What it gives lasts
        /// until the next update.</summary>
        public int JsonCount(string json, string path)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            Arguments.Require(json, nameof(json));
            Arguments.Require(path, nameof(path));
            var given = Native.paddock_json_count(self, arguments.Text(json), arguments.Text(path));
            return (int)given;
        }

        /// <summary>An index into the party's `pals`, which counts the steps that the server has
        /// yet to confirm. It is -1 without any creature. A `step` is 1 or -1.</summary>
        public int SelectedPal
        {
            get
            {
                var self = Handle;
                var given = Native.paddock_selected_pal(self);
                return given;
            }
        }

        /// <summary>An index into the party's `pals`, which counts the steps that the server has
        /// yet to confirm. It is -1 without any creature. A `step` is 1 or -1.</summary>
        public ulong SelectPal(int step)
        {
            var self = Handle;
            var given = Native.paddock_select_pal(self, step);
            return given;
        }

        /// <summary>An index into the party's `pals`, which counts the steps that the server has
        /// yet to confirm. It is -1 without any creature. A `step` is 1 or -1.</summary>
        public Task<PaddockResult<Done>> SelectPalAsync(int step) =>
            Await(SelectPal(step), record => new Done(record.As("Done")));

        /// <summary>Brings the selected creature out, or recalls it if it is out.</summary>
        public ulong Summon()
        {
            var self = Handle;
            var given = Native.paddock_summon(self);
            return given;
        }

        /// <summary>Brings the selected creature out, or recalls it if it is out.</summary>
        public Task<PaddockResult<Done>> SummonAsync() =>
            Await(Summon(), record => new Done(record.As("Done")));

        /// <summary>Done once the partner has come. From then until the release, paddock_attack
        /// fires its skill.</summary>
        public ulong HoldPartnerSkill(bool held)
        {
            var self = Handle;
            var given = Native.paddock_hold_partner_skill(self, (byte)(held ? 1 : 0));
            return given;
        }

        /// <summary>Done once the partner has come. From then until the release, paddock_attack
        /// fires its skill.</summary>
        public Task<PaddockResult<Done>> HoldPartnerSkillAsync(bool held) =>
            Await(HoldPartnerSkill(held), record => new Done(record.As("Done")));

        /// <summary>Has the partner gather `item` for the container `store`. Its entity's `count`
        /// is its load.</summary>
        public ulong OrderWork(string item, uint store, bool hurry)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_order_work(self, arguments.Text(item), store, (byte)(hurry ? 1 : 0));
            return given;
        }

        /// <summary>Has the partner gather `item` for the container `store`. Its entity's `count`
        /// is its load.</summary>
        public Task<PaddockResult<Done>> OrderWorkAsync(string item, uint store, bool hurry) =>
            Await(OrderWork(item, store, hurry), record => new Done(record.As("Done")));

        /// <summary>Has the partner gather `item` for the container `store`. Its entity's `count`
        /// is its load.</summary>
        public ulong StopWork()
        {
            var self = Handle;
            var given = Native.paddock_stop_work(self);
            return given;
        }

        /// <summary>Has the partner gather `item` for the container `store`. Its entity's `count`
        /// is its load.</summary>
        public Task<PaddockResult<Done>> StopWorkAsync() =>
            Await(StopWork(), record => new Done(record.As("Done")));

        /// <summary>Those of a creature in view, from a cursor of 0.</summary>
        public PaddockTraitsWalk Traits(uint entity) =>
            new PaddockTraitsWalk(Lease, entity);

        /// <summary>What a species can evolve into, from a cursor of 0.</summary>
        public PaddockEvolutionsWalk Evolutions(string species) =>
            new PaddockEvolutionsWalk(Lease, species);

        /// <summary>The species that a pair of these two would give, or "" if they do not
        /// breed.</summary>
        public string ChildSpecies(string mother, string father)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            Arguments.Require(mother, nameof(mother));
            Arguments.Require(father, nameof(father));
            var given = Native.paddock_child_species(self, arguments.Text(mother), arguments.Text(father));
            return Texts.Text(given);
        }

        /// <summary>Both are durable, and take creatures of the party or the box. With NULL for
        /// `into`, it is the first evolution that the creature's level allows. A station to breed
        /// at has the prompt "breed".</summary>
        public ulong Evolve(ulong pal, string into)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_evolve(self, pal, arguments.Text(into));
            return given;
        }

        /// <summary>Both are durable, and take creatures of the party or the box. With NULL for
        /// `into`, it is the first evolution that the creature's level allows. A station to breed
        /// at has the prompt "breed".</summary>
        public Task<PaddockResult<Done>> EvolveAsync(ulong pal, string into) =>
            Await(Evolve(pal, into), record => new Done(record.As("Done")));

        /// <summary>Both are durable, and take creatures of the party or the box. With NULL for
        /// `into`, it is the first evolution that the creature's level allows. A station to breed
        /// at has the prompt "breed".</summary>
        public ulong Breed(uint station, ulong mother, ulong father)
        {
            var self = Handle;
            var given = Native.paddock_breed(self, station, mother, father);
            return given;
        }

        /// <summary>Both are durable, and take creatures of the party or the box. With NULL for
        /// `into`, it is the first evolution that the creature's level allows. A station to breed
        /// at has the prompt "breed".</summary>
        public Task<PaddockResult<Done>> BreedAsync(uint station, ulong mother, ulong father) =>
            Await(Breed(station, mother, father), record => new Done(record.As("Done")));

        /// <summary>Invites the player whose entity that is.</summary>
        public ulong Trade(uint target)
        {
            var self = Handle;
            var given = Native.paddock_trade(self, target);
            return given;
        }

        /// <summary>Invites the player whose entity that is.</summary>
        public Task<PaddockResult<Done>> TradeAsync(uint target) =>
            Await(Trade(target), record => new Done(record.As("Done")));

        /// <summary>Replaces this side's offer. `pals` are the ids of creatures of the party or the
        /// box.</summary>
        public ulong TradeOffer(PaddockItemCount[] items, ulong[] pals)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            int itemsCount = items?.Length ?? 0;
            var itemsCopy = (Native.paddock_item_count*)arguments.Allocate(checked(itemsCount * sizeof(Native.paddock_item_count)));
            for (int i = 0; i < itemsCount; i++)
                itemsCopy[i] = items[i].ToRaw(arguments);
            int palsCount = pals?.Length ?? 0;
            var palsCopy = (ulong*)arguments.Allocate(checked(palsCount * sizeof(ulong)));
            for (int i = 0; i < palsCount; i++)
                palsCopy[i] = pals[i];
            var given = Native.paddock_trade_offer(self, itemsCopy, (UIntPtr)itemsCount, palsCopy, (UIntPtr)palsCount);
            return given;
        }

        /// <summary>Replaces this side's offer. `pals` are the ids of creatures of the party or the
        /// box.</summary>
        public Task<PaddockResult<Done>> TradeOfferAsync(PaddockItemCount[] items, ulong[] pals) =>
            Await(TradeOffer(items, pals), record => new Done(record.As("Done")));

        /// <summary>Give the `revision` that the player has had time to see, which may not be the
        /// latest: if the offers have changed since, the code is "stale_version".</summary>
        public ulong TradeAccept(long revision)
        {
            var self = Handle;
            var given = Native.paddock_trade_accept(self, revision);
            return given;
        }

        /// <summary>Give the `revision` that the player has had time to see, which may not be the
        /// latest: if the offers have changed since, the code is "stale_version".</summary>
        public Task<PaddockResult<Done>> TradeAcceptAsync(long revision) =>
            Await(TradeAccept(revision), record => new Done(record.As("Done")));

        /// <summary>Closes the window, unless both have accepted, or withdraws the player's
        /// invitations.</summary>
        public ulong TradeCancel()
        {
            var self = Handle;
            var given = Native.paddock_trade_cancel(self);
            return given;
        }

        /// <summary>Closes the window, unless both have accepted, or withdraws the player's
        /// invitations.</summary>
        public Task<PaddockResult<Done>> TradeCancelAsync() =>
            Await(TradeCancel(), record => new Done(record.As("Done")));

        /// <summary>`name` is "me", "inventory", "pals", "map", "dungeons", "dex", "leaderboard",
        /// "quests", "data", or another route's name in the SDK reference. The second takes its
        /// parameters as JSON.</summary>
        public ulong Fetch(string name)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_fetch(self, arguments.Text(name));
            return given;
        }

        /// <summary>`name` is "me", "inventory", "pals", "map", "dungeons", "dex", "leaderboard",
        /// "quests", "data", or another route's name in the SDK reference. The second takes its
        /// parameters as JSON.</summary>
        public Task<PaddockResult<string>> FetchAsync(string name) =>
            Await(Fetch(name), record => record.Json());

        /// <summary>`name` is "me", "inventory", "pals", "map", "dungeons", "dex", "leaderboard",
        /// "quests", "data", or another route's name in the SDK reference. The second takes its
        /// parameters as JSON.</summary>
        public ulong FetchJson(string name, string json)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_fetch_json(self, arguments.Text(name), arguments.Text(json));
            return given;
        }

        /// <summary>`name` is "me", "inventory", "pals", "map", "dungeons", "dex", "leaderboard",
        /// "quests", "data", or another route's name in the SDK reference. The second takes its
        /// parameters as JSON.</summary>
        public Task<PaddockResult<string>> FetchJsonAsync(string name, string json) =>
            Await(FetchJson(name, json), record => record.Json());

        /// <summary>Indices are those of the "inventory" view as it is now. If the server's bag has
        /// changed since, nothing happens and the code is "stale_version". `slot` may be NULL to
        /// equip.</summary>
        public ulong BagSwap(int from, int to)
        {
            var self = Handle;
            var given = Native.paddock_bag_swap(self, from, to);
            return given;
        }

        /// <summary>Indices are those of the "inventory" view as it is now. If the server's bag has
        /// changed since, nothing happens and the code is "stale_version". `slot` may be NULL to
        /// equip.</summary>
        public Task<PaddockResult<InventoryView>> BagSwapAsync(int from, int to) =>
            Await(BagSwap(from, to), record => new InventoryView(record.As("InventoryView")));

        /// <summary>Indices are those of the "inventory" view as it is now. If the server's bag has
        /// changed since, nothing happens and the code is "stale_version". `slot` may be NULL to
        /// equip.</summary>
        public ulong BagMove(int from, int to)
        {
            var self = Handle;
            var given = Native.paddock_bag_move(self, from, to);
            return given;
        }

        /// <summary>Indices are those of the "inventory" view as it is now. If the server's bag has
        /// changed since, nothing happens and the code is "stale_version". `slot` may be NULL to
        /// equip.</summary>
        public Task<PaddockResult<InventoryView>> BagMoveAsync(int from, int to) =>
            Await(BagMove(from, to), record => new InventoryView(record.As("InventoryView")));

        /// <summary>Indices are those of the "inventory" view as it is now. If the server's bag has
        /// changed since, nothing happens and the code is "stale_version". `slot` may be NULL to
        /// equip.</summary>
        public ulong BagMerge(int from, int to)
        {
            var self = Handle;
            var given = Native.paddock_bag_merge(self, from, to);
            return given;
        }

        /// <summary>Indices are those of the "inventory" view as it is now. If the server's bag has
        /// changed since, nothing happens and the code is "stale_version". `slot` may be NULL to
        /// equip.</summary>
        public Task<PaddockResult<InventoryView>> BagMergeAsync(int from, int to) =>
            Await(BagMerge(from, to), record => new InventoryView(record.As("InventoryView")));

        /// <summary>Indices are those of the "inventory" view as it is now. If the server's bag has
        /// changed since, nothing happens and the code is "stale_version". `slot` may be NULL to
        /// equip.</summary>
        public ulong BagSplit(int index, int count)
        {
            var self = Handle;
            var given = Native.paddock_bag_split(self, index, count);
            return given;
        }

        /// <summary>Indices are those of the "inventory" view as it is now. If the server's bag has
        /// changed since, nothing happens and the code is "stale_version". `slot` may be NULL to
        /// equip.</summary>
        public Task<PaddockResult<InventoryView>> BagSplitAsync(int index, int count) =>
            Await(BagSplit(index, count), record => new InventoryView(record.As("InventoryView")));

        /// <summary>Indices are those of the "inventory" view as it is now. If the server's bag has
        /// changed since, nothing happens and the code is "stale_version". `slot` may be NULL to
        /// equip.</summary>
        public ulong BagDiscard(int index, int count)
        {
            var self = Handle;
            var given = Native.paddock_bag_discard(self, index, count);
            return given;
        }

        /// <summary>Indices are those of the "inventory" view as it is now. If the server's bag has
        /// changed since, nothing happens and the code is "stale_version". `slot` may be NULL to
        /// equip.</summary>
        public Task<PaddockResult<InventoryView>> BagDiscardAsync(int index, int count) =>
            Await(BagDiscard(index, count), record => new InventoryView(record.As("InventoryView")));

        /// <summary>Indices are those of the "inventory" view as it is now. If the server's bag has
        /// changed since, nothing happens and the code is "stale_version". `slot` may be NULL to
        /// equip.</summary>
        public ulong Equip(int index, string slot)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_equip(self, index, arguments.Text(slot));
            return given;
        }

        /// <summary>Indices are those of the "inventory" view as it is now. If the server's bag has
        /// changed since, nothing happens and the code is "stale_version". `slot` may be NULL to
        /// equip.</summary>
        public Task<PaddockResult<InventoryView>> EquipAsync(int index, string slot) =>
            Await(Equip(index, slot), record => new InventoryView(record.As("InventoryView")));

        /// <summary>Indices are those of the "inventory" view as it is now. If the server's bag has
        /// changed since, nothing happens and the code is "stale_version". `slot` may be NULL to
        /// equip.</summary>
        public ulong Unequip(string slot)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_unequip(self, arguments.Text(slot));
            return given;
        }

        /// <summary>Indices are those of the "inventory" view as it is now. If the server's bag has
        /// changed since, nothing happens and the code is "stale_version". `slot` may be NULL to
        /// equip.</summary>
        public Task<PaddockResult<InventoryView>> UnequipAsync(string slot) =>
            Await(Unequip(slot), record => new InventoryView(record.As("InventoryView")));

        /// <summary>On one of the pack's "levels/stat_choices", for good. The reply is the
        /// "progress" view.</summary>
        public ulong SpendPoints(string stat, int points)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_spend_points(self, arguments.Text(stat), points);
            return given;
        }

        /// <summary>On one of the pack's "levels/stat_choices", for good. The reply is the
        /// "progress" view.</summary>
        public Task<PaddockResult<ProgressView>> SpendPointsAsync(string stat, int points) =>
            Await(SpendPoints(stat, points), record => new ProgressView(record.As("ProgressView")));

        /// <summary>The reply of each is the quest log. Only a quest without a giver can be
        /// accepted anywhere.</summary>
        public ulong AcceptQuestAnywhere(string quest)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_accept_quest_anywhere(self, arguments.Text(quest));
            return given;
        }

        /// <summary>The reply of each is the quest log. Only a quest without a giver can be
        /// accepted anywhere.</summary>
        public Task<PaddockResult<QuestLog>> AcceptQuestAnywhereAsync(string quest) =>
            Await(AcceptQuestAnywhere(quest), record => new QuestLog(record.As("QuestLog")));

        /// <summary>The reply of each is the quest log. Only a quest without a giver can be
        /// accepted anywhere.</summary>
        public ulong AbandonQuest(string quest)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_abandon_quest(self, arguments.Text(quest));
            return given;
        }

        /// <summary>The reply of each is the quest log. Only a quest without a giver can be
        /// accepted anywhere.</summary>
        public Task<PaddockResult<QuestLog>> AbandonQuestAsync(string quest) =>
            Await(AbandonQuest(quest), record => new QuestLog(record.As("QuestLog")));

        /// <summary>The reply of each is the quest log. Only a quest without a giver can be
        /// accepted anywhere.</summary>
        public ulong TrackQuest(string quest, bool tracked)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_track_quest(self, arguments.Text(quest), (byte)(tracked ? 1 : 0));
            return given;
        }

        /// <summary>The reply of each is the quest log. Only a quest without a giver can be
        /// accepted anywhere.</summary>
        public Task<PaddockResult<QuestLog>> TrackQuestAsync(string quest, bool tracked) =>
            Await(TrackQuest(quest, tracked), record => new QuestLog(record.As("QuestLog")));

        /// <summary>Claims a ready reward tier, from 0. The reply is the species' entry in the
        /// dex.</summary>
        public ulong ClaimTier(string species, int tier)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_claim_tier(self, arguments.Text(species), tier);
            return given;
        }

        /// <summary>Claims a ready reward tier, from 0. The reply is the species' entry in the
        /// dex.</summary>
        public Task<PaddockResult<DexPage>> ClaimTierAsync(string species, int tier) =>
            Await(ClaimTier(species, tier), record => new DexPage(record.As("DexPage")));

        /// <summary>One page of the storage box: `cursor` is 0, or the `next_cursor` of the page
        /// before.</summary>
        public ulong FetchPalBox(ulong cursor)
        {
            var self = Handle;
            var given = Native.paddock_fetch_pal_box(self, cursor);
            return given;
        }

        /// <summary>One page of the storage box: `cursor` is 0, or the `next_cursor` of the page
        /// before.</summary>
        public Task<PaddockResult<PalBoxPage>> FetchPalBoxAsync(ulong cursor) =>
            Await(FetchPalBox(cursor), record => new PalBoxPage(record.As("PalBoxPage")));

        /// <summary>The same, sorted and filtered.</summary>
        public ulong SearchPalBox(PaddockBoxQuery query)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var rawQuery = query.ToRaw(arguments);
            var given = Native.paddock_search_pal_box(self, &rawQuery);
            return given;
        }

        /// <summary>The same, sorted and filtered.</summary>
        public Task<PaddockResult<PalBoxPage>> SearchPalBoxAsync(PaddockBoxQuery query) =>
            Await(SearchPalBox(query), record => new PalBoxPage(record.As("PalBoxPage")));

        /// <summary>`pal` is a creature's `id`. The reply of each is the party.</summary>
        public ulong DepositPal(ulong pal)
        {
            var self = Handle;
            var given = Native.paddock_deposit_pal(self, pal);
            return given;
        }

        /// <summary>`pal` is a creature's `id`. The reply of each is the party.</summary>
        public Task<PaddockResult<PartyView>> DepositPalAsync(ulong pal) =>
            Await(DepositPal(pal), record => new PartyView(record.As("PartyView")));

        /// <summary>`pal` is a creature's `id`. The reply of each is the party.</summary>
        public ulong WithdrawPal(ulong pal)
        {
            var self = Handle;
            var given = Native.paddock_withdraw_pal(self, pal);
            return given;
        }

        /// <summary>`pal` is a creature's `id`. The reply of each is the party.</summary>
        public Task<PaddockResult<PartyView>> WithdrawPalAsync(ulong pal) =>
            Await(WithdrawPal(pal), record => new PartyView(record.As("PartyView")));

        /// <summary>`pal` is a creature's `id`. The reply of each is the party.</summary>
        public ulong ReleasePal(ulong pal)
        {
            var self = Handle;
            var given = Native.paddock_release_pal(self, pal);
            return given;
        }

        /// <summary>`pal` is a creature's `id`. The reply of each is the party.</summary>
        public Task<PaddockResult<PartyView>> ReleasePalAsync(ulong pal) =>
            Await(ReleasePal(pal), record => new PartyView(record.As("PartyView")));

        /// <summary>`pal` is a creature's `id`. The reply of each is the party.</summary>
        public ulong RenamePal(ulong pal, string name)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_rename_pal(self, pal, arguments.Text(name));
            return given;
        }

        /// <summary>`pal` is a creature's `id`. The reply of each is the party.</summary>
        public Task<PaddockResult<PartyView>> RenamePalAsync(ulong pal, string name) =>
            Await(RenamePal(pal, name), record => new PartyView(record.As("PartyView")));

        /// <summary>Any command or REST change by its name, with its fields as a JSON object, for
        /// scripts: paddock_send_json(client, "split", "{\"index\": 0, \"count\": 5}").</summary>
        public ulong SendJson(string name, string json)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_send_json(self, arguments.Text(name), arguments.Text(json));
            return given;
        }

        /// <summary>Any command or REST change by its name, with its fields as a JSON object, for
        /// scripts: paddock_send_json(client, "split", "{\"index\": 0, \"count\": 5}").</summary>
        public Task<PaddockResult<string>> SendJsonAsync(string name, string json) =>
            Await(SendJson(name, json), record => record.Json());

        /// <summary>Leaves the world, and joins as that player of the account from then on: 0 for
        /// its first in "main". It takes effect as it is done, with the "me" reply, and a refusal
        /// changes nothing. A REST call is always made as the player that the client had when it
        /// was given.</summary>
        public ulong Play(ulong playerId)
        {
            var self = Handle;
            var given = Native.paddock_play(self, playerId);
            return given;
        }

        /// <summary>Leaves the world, and joins as that player of the account from then on: 0 for
        /// its first in "main". It takes effect as it is done, with the "me" reply, and a refusal
        /// changes nothing. A REST call is always made as the player that the client had when it
        /// was given.</summary>
        public Task<PaddockResult<Profile>> PlayAsync(ulong playerId) =>
            Await(Play(playerId), record => new Profile(record.As("Profile")));

        /// <summary>Leaves the world at once, and is PADDOCK_IDLE. It ends the texts and arrays of
        /// entities, as an update would.</summary>
        public void StopPlaying()
        {
            var self = Handle;
            Native.paddock_stop_playing(self);
            EndLeases();
        }

        /// <summary>The reply has the `player_id`. Renaming is for the player that the client
        /// has.</summary>
        public ulong CreatePlayer(string world, string name)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_create_player(self, arguments.Text(world), arguments.Text(name));
            return given;
        }

        /// <summary>The reply has the `player_id`. Renaming is for the player that the client
        /// has.</summary>
        public Task<PaddockResult<PlayerReceipt>> CreatePlayerAsync(string world, string name) =>
            Await(CreatePlayer(world, name), record => new PlayerReceipt(record.As("PlayerReceipt")));

        /// <summary>The reply has the `player_id`. Renaming is for the player that the client
        /// has.</summary>
        public ulong RenamePlayer(string name)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_rename_player(self, arguments.Text(name));
            return given;
        }

        /// <summary>The reply has the `player_id`. Renaming is for the player that the client
        /// has.</summary>
        public Task<PaddockResult<PlayerReceipt>> RenamePlayerAsync(string name) =>
            Await(RenamePlayer(name), record => new PlayerReceipt(record.As("PlayerReceipt")));

        /// <summary>Each adds a way to sign in to the account. The reply lists them all, as
        /// "identities" does.</summary>
        public ulong AddPassword(string name, string password)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_add_password(self, arguments.Text(name), arguments.Text(password));
            return given;
        }

        /// <summary>Each adds a way to sign in to the account. The reply lists them all, as
        /// "identities" does.</summary>
        public Task<PaddockResult<IdentityListing>> AddPasswordAsync(string name, string password) =>
            Await(AddPassword(name, password), record => new IdentityListing(record.As("IdentityListing")));

        /// <summary>Each adds a way to sign in to the account. The reply lists them all, as
        /// "identities" does.</summary>
        public ulong AddDevice(string deviceId)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_add_device(self, arguments.Text(deviceId));
            return given;
        }

        /// <summary>Each adds a way to sign in to the account. The reply lists them all, as
        /// "identities" does.</summary>
        public Task<PaddockResult<IdentityListing>> AddDeviceAsync(string deviceId) =>
            Await(AddDevice(deviceId), record => new IdentityListing(record.As("IdentityListing")));

        /// <summary>Each adds a way to sign in to the account. The reply lists them all, as
        /// "identities" does.</summary>
        public ulong AddSteam(string ticket)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_add_steam(self, arguments.Text(ticket));
            return given;
        }

        /// <summary>Each adds a way to sign in to the account. The reply lists them all, as
        /// "identities" does.</summary>
        public Task<PaddockResult<IdentityListing>> AddSteamAsync(string ticket) =>
            Await(AddSteam(ticket), record => new IdentityListing(record.As("IdentityListing")));

        /// <summary>Each adds a way to sign in to the account. The reply lists them all, as
        /// "identities" does.</summary>
        public ulong AddOidc(string idToken)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_add_oidc(self, arguments.Text(idToken));
            return given;
        }

        /// <summary>Each adds a way to sign in to the account. The reply lists them all, as
        /// "identities" does.</summary>
        public Task<PaddockResult<IdentityListing>> AddOidcAsync(string idToken) =>
            Await(AddOidc(idToken), record => new IdentityListing(record.As("IdentityListing")));

        /// <summary>Removing the password needs it; else give NULL. Before you remove what this
        /// client signs in with, give it another with paddock_set_credentials.</summary>
        public ulong RemoveIdentity(ulong id, string password)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_remove_identity(self, id, arguments.Text(password));
            return given;
        }

        /// <summary>Removing the password needs it; else give NULL. Before you remove what this
        /// client signs in with, give it another with paddock_set_credentials.</summary>
        public Task<PaddockResult<IdentityListing>> RemoveIdentityAsync(ulong id, string password) =>
            Await(RemoveIdentity(id, password), record => new IdentityListing(record.As("IdentityListing")));

        /// <summary>The account's other sessions end. A client that signs in by password takes up
        /// the new one.</summary>
        public ulong ChangePassword(string oldPassword, string password)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_change_password(self, arguments.Text(oldPassword), arguments.Text(password));
            return given;
        }

        /// <summary>The account's other sessions end. A client that signs in by password takes up
        /// the new one.</summary>
        public Task<PaddockResult> ChangePasswordAsync(string oldPassword, string password) =>
            Await(ChangePassword(oldPassword, password));

        /// <summary>`settings_json` is an object such as {"xp_rate": 2}. To create a world it may
        /// be NULL.</summary>
        public ulong CreateWorld(string name, string settingsJson)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_create_world(self, arguments.Text(name), arguments.Text(settingsJson));
            return given;
        }

        /// <summary>`settings_json` is an object such as {"xp_rate": 2}. To create a world it may
        /// be NULL.</summary>
        public Task<PaddockResult<WorldView>> CreateWorldAsync(string name, string settingsJson) =>
            Await(CreateWorld(name, settingsJson), record => new WorldView(record.As("WorldView")));

        /// <summary>`settings_json` is an object such as {"xp_rate": 2}. To create a world it may
        /// be NULL.</summary>
        public ulong JoinWorld(string invite)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_join_world(self, arguments.Text(invite));
            return given;
        }

        /// <summary>`settings_json` is an object such as {"xp_rate": 2}. To create a world it may
        /// be NULL.</summary>
        public Task<PaddockResult<WorldView>> JoinWorldAsync(string invite) =>
            Await(JoinWorld(invite), record => new WorldView(record.As("WorldView")));

        /// <summary>`settings_json` is an object such as {"xp_rate": 2}. To create a world it may
        /// be NULL.</summary>
        public ulong JoinOpenWorld(string world)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_join_open_world(self, arguments.Text(world));
            return given;
        }

        /// <summary>`settings_json` is an object such as {"xp_rate": 2}. To create a world it may
        /// be NULL.</summary>
        public Task<PaddockResult<WorldView>> JoinOpenWorldAsync(string world) =>
            Await(JoinOpenWorld(world), record => new WorldView(record.As("WorldView")));

        /// <summary>`settings_json` is an object such as {"xp_rate": 2}. To create a world it may
        /// be NULL.</summary>
        public ulong LeaveWorld(string world)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_leave_world(self, arguments.Text(world));
            return given;
        }

        /// <summary>`settings_json` is an object such as {"xp_rate": 2}. To create a world it may
        /// be NULL.</summary>
        public Task<PaddockResult> LeaveWorldAsync(string world) =>
            Await(LeaveWorld(world));

        /// <summary>`settings_json` is an object such as {"xp_rate": 2}. To create a world it may
        /// be NULL.</summary>
        public ulong FetchWorld(string world)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_fetch_world(self, arguments.Text(world));
            return given;
        }

        /// <summary>`settings_json` is an object such as {"xp_rate": 2}. To create a world it may
        /// be NULL.</summary>
        public Task<PaddockResult<WorldView>> FetchWorldAsync(string world) =>
            Await(FetchWorld(world), record => new WorldView(record.As("WorldView")));

        /// <summary>`cursor` is 0, or the `next_cursor` of the page before.</summary>
        public ulong FetchWorldMembers(string world, ulong cursor)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_fetch_world_members(self, arguments.Text(world), cursor);
            return given;
        }

        /// <summary>`cursor` is 0, or the `next_cursor` of the page before.</summary>
        public Task<PaddockResult<MemberPage>> FetchWorldMembersAsync(string world, ulong cursor) =>
            Await(FetchWorldMembers(world, cursor), record => new MemberPage(record.As("MemberPage")));

        /// <summary>The rest are for a world's owner.</summary>
        public ulong RenameWorld(string world, string name)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_rename_world(self, arguments.Text(world), arguments.Text(name));
            return given;
        }

        /// <summary>The rest are for a world's owner.</summary>
        public Task<PaddockResult<WorldView>> RenameWorldAsync(string world, string name) =>
            Await(RenameWorld(world, name), record => new WorldView(record.As("WorldView")));

        /// <summary>The rest are for a world's owner.</summary>
        public ulong ChangeWorldSettings(string world, string settingsJson)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_change_world_settings(self, arguments.Text(world), arguments.Text(settingsJson));
            return given;
        }

        /// <summary>The rest are for a world's owner.</summary>
        public Task<PaddockResult<WorldView>> ChangeWorldSettingsAsync(string world, string settingsJson) =>
            Await(ChangeWorldSettings(world, settingsJson), record => new WorldView(record.As("WorldView")));

        /// <summary>The rest are for a world's owner.</summary>
        public ulong ReplaceInvite(string world)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_replace_invite(self, arguments.Text(world));
            return given;
        }

        /// <summary>The rest are for a world's owner.</summary>
        public Task<PaddockResult<WorldView>> ReplaceInviteAsync(string world) =>
            Await(ReplaceInvite(world), record => new WorldView(record.As("WorldView")));

        /// <summary>The rest are for a world's owner.</summary>
        public ulong RemoveMember(string world, ulong playerId)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_remove_member(self, arguments.Text(world), playerId);
            return given;
        }

        /// <summary>The rest are for a world's owner.</summary>
        public Task<PaddockResult> RemoveMemberAsync(string world, ulong playerId) =>
            Await(RemoveMember(world, playerId));

        /// <summary>The rest are for a world's owner.</summary>
        public ulong BanMember(string world, ulong playerId)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_ban_member(self, arguments.Text(world), playerId);
            return given;
        }

        /// <summary>The rest are for a world's owner.</summary>
        public Task<PaddockResult> BanMemberAsync(string world, ulong playerId) =>
            Await(BanMember(world, playerId));

        /// <summary>The rest are for a world's owner.</summary>
        public ulong UnbanMember(string world, ulong playerId)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_unban_member(self, arguments.Text(world), playerId);
            return given;
        }

        /// <summary>The rest are for a world's owner.</summary>
        public Task<PaddockResult> UnbanMemberAsync(string world, ulong playerId) =>
            Await(UnbanMember(world, playerId));

        /// <summary>The rest are for a world's owner.</summary>
        public ulong TransferWorld(string world, ulong playerId)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_transfer_world(self, arguments.Text(world), playerId);
            return given;
        }

        /// <summary>The rest are for a world's owner.</summary>
        public Task<PaddockResult<WorldView>> TransferWorldAsync(string world, ulong playerId) =>
            Await(TransferWorld(world, playerId), record => new WorldView(record.As("WorldView")));

        /// <summary>The rest are for a world's owner.</summary>
        public ulong DeleteWorld(string world)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_delete_world(self, arguments.Text(world));
            return given;
        }

        /// <summary>The rest are for a world's owner.</summary>
        public Task<PaddockResult<WorldView>> DeleteWorldAsync(string world) =>
            Await(DeleteWorld(world), record => new WorldView(record.As("WorldView")));

        /// <summary>The rest are for a world's owner.</summary>
        public ulong RestoreWorld(string world)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_restore_world(self, arguments.Text(world));
            return given;
        }

        /// <summary>The rest are for a world's owner.</summary>
        public Task<PaddockResult<WorldView>> RestoreWorldAsync(string world) =>
            Await(RestoreWorld(world), record => new WorldView(record.As("WorldView")));

        /// <summary>`channel` is "near", "world", "group" or "direct". `to` is the player for
        /// "direct", and else 0. `text` has 1 to 300 code points.</summary>
        public ulong Say(string channel, string text, ulong to)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_say(self, arguments.Text(channel), arguments.Text(text), to);
            return given;
        }

        /// <summary>`channel` is "near", "world", "group" or "direct". `to` is the player for
        /// "direct", and else 0. `text` has 1 to 300 code points.</summary>
        public Task<PaddockResult<Done>> SayAsync(string channel, string text, ulong to) =>
            Await(Say(channel, text, to), record => new Done(record.As("Done")));

        /// <summary>A page of any channel but "near", the newest first. `cursor` is 0, or the last
        /// `next_cursor`.</summary>
        public ulong FetchMessages(string channel, ulong cursor)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_fetch_messages(self, arguments.Text(channel), cursor);
            return given;
        }

        /// <summary>A page of any channel but "near", the newest first. `cursor` is 0, or the last
        /// `next_cursor`.</summary>
        public Task<PaddockResult<MessagePage>> FetchMessagesAsync(string channel, ulong cursor) =>
            Await(FetchMessages(channel, cursor), record => new MessagePage(record.As("MessagePage")));

        /// <summary>`message` is its `id`, and `reason` may be NULL.</summary>
        public ulong ReportMessage(ulong message, string reason)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_report_message(self, message, arguments.Text(reason));
            return given;
        }

        /// <summary>`message` is its `id`, and `reason` may be NULL.</summary>
        public Task<PaddockResult> ReportMessageAsync(ulong message, string reason) =>
            Await(ReportMessage(message, reason));

        /// <summary>Each is for that player's whole account. paddock_fetch lists them as
        /// "blocks".</summary>
        public ulong Block(ulong playerId)
        {
            var self = Handle;
            var given = Native.paddock_block(self, playerId);
            return given;
        }

        /// <summary>Each is for that player's whole account. paddock_fetch lists them as
        /// "blocks".</summary>
        public Task<PaddockResult> BlockAsync(ulong playerId) =>
            Await(Block(playerId));

        /// <summary>Each is for that player's whole account. paddock_fetch lists them as
        /// "blocks".</summary>
        public ulong Unblock(ulong playerId)
        {
            var self = Handle;
            var given = Native.paddock_unblock(self, playerId);
            return given;
        }

        /// <summary>Each is for that player's whole account. paddock_fetch lists them as
        /// "blocks".</summary>
        public Task<PaddockResult> UnblockAsync(ulong playerId) =>
            Await(Unblock(playerId));

        /// <summary>The "group" view has the player's group and their invitations, each with the id
        /// that these take. Fetching a group gives its members, with who is online and
        /// where.</summary>
        public ulong CreateGroup(string name)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var given = Native.paddock_create_group(self, arguments.Text(name));
            return given;
        }

        /// <summary>The "group" view has the player's group and their invitations, each with the id
        /// that these take. Fetching a group gives its members, with who is online and
        /// where.</summary>
        public Task<PaddockResult<GroupName>> CreateGroupAsync(string name) =>
            Await(CreateGroup(name), record => new GroupName(record.As("GroupName")));

        /// <summary>The "group" view has the player's group and their invitations, each with the id
        /// that these take. Fetching a group gives its members, with who is online and
        /// where.</summary>
        public ulong FetchGroup(ulong group)
        {
            var self = Handle;
            var given = Native.paddock_fetch_group(self, group);
            return given;
        }

        /// <summary>The "group" view has the player's group and their invitations, each with the id
        /// that these take. Fetching a group gives its members, with who is online and
        /// where.</summary>
        public Task<PaddockResult<GroupView>> FetchGroupAsync(ulong group) =>
            Await(FetchGroup(group), record => new GroupView(record.As("GroupView")));

        /// <summary>The "group" view has the player's group and their invitations, each with the id
        /// that these take. Fetching a group gives its members, with who is online and
        /// where.</summary>
        public ulong JoinGroup(ulong group)
        {
            var self = Handle;
            var given = Native.paddock_join_group(self, group);
            return given;
        }

        /// <summary>The "group" view has the player's group and their invitations, each with the id
        /// that these take. Fetching a group gives its members, with who is online and
        /// where.</summary>
        public Task<PaddockResult<GroupName>> JoinGroupAsync(ulong group) =>
            Await(JoinGroup(group), record => new GroupName(record.As("GroupName")));

        /// <summary>The "group" view has the player's group and their invitations, each with the id
        /// that these take. Fetching a group gives its members, with who is online and
        /// where.</summary>
        public ulong DeclineInvitation(ulong group)
        {
            var self = Handle;
            var given = Native.paddock_decline_invitation(self, group);
            return given;
        }

        /// <summary>The "group" view has the player's group and their invitations, each with the id
        /// that these take. Fetching a group gives its members, with who is online and
        /// where.</summary>
        public Task<PaddockResult> DeclineInvitationAsync(ulong group) =>
            Await(DeclineInvitation(group));

        /// <summary>The "group" view has the player's group and their invitations, each with the id
        /// that these take. Fetching a group gives its members, with who is online and
        /// where.</summary>
        public ulong LeaveGroup(ulong group)
        {
            var self = Handle;
            var given = Native.paddock_leave_group(self, group);
            return given;
        }

        /// <summary>The "group" view has the player's group and their invitations, each with the id
        /// that these take. Fetching a group gives its members, with who is online and
        /// where.</summary>
        public Task<PaddockResult> LeaveGroupAsync(ulong group) =>
            Await(LeaveGroup(group));

        /// <summary>Officers invite and remove. The leader also does the rest.</summary>
        public ulong InviteToGroup(ulong group, ulong playerId)
        {
            var self = Handle;
            var given = Native.paddock_invite_to_group(self, group, playerId);
            return given;
        }

        /// <summary>Officers invite and remove. The leader also does the rest.</summary>
        public Task<PaddockResult> InviteToGroupAsync(ulong group, ulong playerId) =>
            Await(InviteToGroup(group, playerId));

        /// <summary>Officers invite and remove. The leader also does the rest.</summary>
        public ulong RemoveFromGroup(ulong group, ulong playerId)
        {
            var self = Handle;
            var given = Native.paddock_remove_from_group(self, group, playerId);
            return given;
        }

        /// <summary>Officers invite and remove. The leader also does the rest.</summary>
        public Task<PaddockResult> RemoveFromGroupAsync(ulong group, ulong playerId) =>
            Await(RemoveFromGroup(group, playerId));

        /// <summary>Officers invite and remove. The leader also does the rest.</summary>
        public ulong PromoteInGroup(ulong group, ulong playerId)
        {
            var self = Handle;
            var given = Native.paddock_promote_in_group(self, group, playerId);
            return given;
        }

        /// <summary>Officers invite and remove. The leader also does the rest.</summary>
        public Task<PaddockResult> PromoteInGroupAsync(ulong group, ulong playerId) =>
            Await(PromoteInGroup(group, playerId));

        /// <summary>Officers invite and remove. The leader also does the rest.</summary>
        public ulong DemoteInGroup(ulong group, ulong playerId)
        {
            var self = Handle;
            var given = Native.paddock_demote_in_group(self, group, playerId);
            return given;
        }

        /// <summary>Officers invite and remove. The leader also does the rest.</summary>
        public Task<PaddockResult> DemoteInGroupAsync(ulong group, ulong playerId) =>
            Await(DemoteInGroup(group, playerId));

        /// <summary>Officers invite and remove. The leader also does the rest.</summary>
        public ulong TransferGroup(ulong group, ulong playerId)
        {
            var self = Handle;
            var given = Native.paddock_transfer_group(self, group, playerId);
            return given;
        }

        /// <summary>Officers invite and remove. The leader also does the rest.</summary>
        public Task<PaddockResult> TransferGroupAsync(ulong group, ulong playerId) =>
            Await(TransferGroup(group, playerId));

        /// <summary>Officers invite and remove. The leader also does the rest.</summary>
        public ulong DisbandGroup(ulong group)
        {
            var self = Handle;
            var given = Native.paddock_disband_group(self, group);
            return given;
        }

        /// <summary>Officers invite and remove. The leader also does the rest.</summary>
        public Task<PaddockResult> DisbandGroupAsync(ulong group) =>
            Await(DisbandGroup(group));

        /// <summary>Name, level and final stats</summary>
        public Task<PaddockResult<Profile>> FetchMeAsync() =>
            Await(Fetch("me"), record => new Profile(record.As("Profile")));

        /// <summary>Custom data, but for keys shown to nobody</summary>
        public Task<PaddockResult<PlayerData>> FetchDataAsync() =>
            Await(Fetch("data"), record => new PlayerData(record.As("PlayerData")));

        /// <summary>Owned creatures</summary>
        public Task<PaddockResult<PartyView>> FetchPalsAsync() =>
            Await(Fetch("pals"), record => new PartyView(record.As("PartyView")));

        /// <summary>Discovered species, their reward tiers, and totals</summary>
        public Task<PaddockResult<DexBook>> FetchDexAsync() =>
            Await(Fetch("dex"), record => new DexBook(record.As("DexBook")));

        /// <summary>Records of dungeon runs</summary>
        public Task<PaddockResult<DungeonRecords>> FetchDungeonsAsync() =>
            Await(Fetch("dungeons"), record => new DungeonRecords(record.As("DungeonRecords")));

        /// <summary>Lifted fog, discovered regions and activated travel stones</summary>
        public Task<PaddockResult<AtlasView>> FetchMapAsync() =>
            Await(Fetch("map"), record => new AtlasView(record.As("AtlasView")));

        /// <summary>Accepted and completed quests</summary>
        public Task<PaddockResult<QuestLog>> FetchQuestsAsync() =>
            Await(Fetch("quests"), record => new QuestLog(record.As("QuestLog")));

        /// <summary>Bag, equipment and owed items</summary>
        public Task<PaddockResult<InventoryView>> FetchInventoryAsync() =>
            Await(Fetch("inventory"), record => new InventoryView(record.As("InventoryView")));

        /// <summary>The account's players, oldest first</summary>
        public Task<PaddockResult<OwnPlayers>> FetchPlayersAsync() =>
            Await(Fetch("players"), record => new OwnPlayers(record.As("OwnPlayers")));

        /// <summary>The ways to sign in to the account</summary>
        public Task<PaddockResult<IdentityListing>> FetchIdentitiesAsync() =>
            Await(Fetch("identities"), record => new IdentityListing(record.As("IdentityListing")));

        /// <summary>The worlds that the account belongs to, and the open ones</summary>
        public Task<PaddockResult<WorldListing>> FetchWorldsAsync() =>
            Await(Fetch("worlds"), record => new WorldListing(record.As("WorldListing")));

        /// <summary>The player's group and rank, and their invitations</summary>
        public Task<PaddockResult<GroupStanding>> FetchMyGroupAsync() =>
            Await(Fetch("my_group"), record => new GroupStanding(record.As("GroupStanding")));

        /// <summary>The players whom the account has blocked, in any world</summary>
        public Task<PaddockResult<PlayerNames>> FetchBlocksAsync() =>
            Await(Fetch("blocks"), record => new PlayerNames(record.As("PlayerNames")));
    }

    public sealed unsafe partial class PaddockContext
    {
        /// <summary>False when there is none. An answer that is no longer wanted is
        /// ignored.</summary>
        public bool TryNextHttpRequest(out PaddockHttpRequest request)
        {
            var self = Handle;
            var rawRequest = new Native.paddock_http_request { size = (UIntPtr)sizeof(Native.paddock_http_request) };
            var given = Native.paddock_next_http_request(self, &rawRequest);
            request = new PaddockHttpRequest(ref rawRequest, Texts);
            return given != 0;
        }

        /// <summary>False when there is none. An answer that is no longer wanted is
        /// ignored.</summary>
        public void AnswerHttpRequest(ulong id, PaddockHttpResponse response)
        {
            var self = Handle;
            var arguments = Arguments.Begin();
            var rawResponse = response.ToRaw(arguments);
            Native.paddock_answer_http_request(self, id, &rawResponse);
        }
    }

    public readonly struct PaddockObstaclesWalk : IEnumerable<PaddockObstacle>
    {
        readonly Lease lease;

        internal PaddockObstaclesWalk(Lease lease)
        {
            this.lease = lease;
        }

        public Enumerator GetEnumerator() => new Enumerator(lease);
        IEnumerator<PaddockObstacle> IEnumerable<PaddockObstacle>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public unsafe struct Enumerator : IEnumerator<PaddockObstacle>
        {
            readonly Lease lease;
            UIntPtr cursor;
            Native.paddock_obstacle raw;

            internal Enumerator(Lease lease)
            {
                this.lease = lease;
                cursor = UIntPtr.Zero;
                raw = new Native.paddock_obstacle { size = (UIntPtr)sizeof(Native.paddock_obstacle) };
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public bool MoveNext()
            {
                var self = lease.Handle;
                fixed (UIntPtr* at = &cursor)
                fixed (Native.paddock_obstacle* item = &raw)
                    return Native.paddock_next_obstacle(self, at, item) != 0;
            }

            public PaddockObstacle Current
            {
                [MethodImpl(MethodImplOptions.AggressiveInlining)]
                get => new PaddockObstacle(ref raw, lease);
            }

            object IEnumerator.Current => Current;
            public void Reset() => cursor = UIntPtr.Zero;
            public void Dispose() { }
        }
    }

    public readonly struct PaddockEntitiesWalk : IEnumerable<PaddockEntity>
    {
        readonly Lease lease;

        internal PaddockEntitiesWalk(Lease lease)
        {
            this.lease = lease;
        }

        public Enumerator GetEnumerator() => new Enumerator(lease);
        IEnumerator<PaddockEntity> IEnumerable<PaddockEntity>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public unsafe struct Enumerator : IEnumerator<PaddockEntity>
        {
            readonly Lease lease;
            UIntPtr cursor;
            Native.paddock_entity raw;

            internal Enumerator(Lease lease)
            {
                this.lease = lease;
                cursor = UIntPtr.Zero;
                raw = new Native.paddock_entity { size = (UIntPtr)sizeof(Native.paddock_entity) };
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public bool MoveNext()
            {
                var self = lease.Handle;
                fixed (UIntPtr* at = &cursor)
                fixed (Native.paddock_entity* item = &raw)
                    return Native.paddock_next_entity(self, at, item) != 0;
            }

            public PaddockEntity Current
            {
                [MethodImpl(MethodImplOptions.AggressiveInlining)]
                get => new PaddockEntity(ref raw, lease);
            }

            object IEnumerator.Current => Current;
            public void Reset() => cursor = UIntPtr.Zero;
            public void Dispose() { }
        }
    }

    public readonly struct PaddockAttributesWalk : IEnumerable<PaddockAttribute>
    {
        readonly Lease lease;
        readonly uint entity;

        internal PaddockAttributesWalk(Lease lease, uint entity)
        {
            this.lease = lease;
            this.entity = entity;
        }

        public Enumerator GetEnumerator() => new Enumerator(lease, entity);
        IEnumerator<PaddockAttribute> IEnumerable<PaddockAttribute>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public unsafe struct Enumerator : IEnumerator<PaddockAttribute>
        {
            readonly Lease lease;
            readonly uint entity;
            UIntPtr cursor;
            Native.paddock_attribute raw;

            internal Enumerator(Lease lease, uint entity)
            {
                this.lease = lease;
                this.entity = entity;
                cursor = UIntPtr.Zero;
                raw = new Native.paddock_attribute { size = (UIntPtr)sizeof(Native.paddock_attribute) };
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public bool MoveNext()
            {
                var self = lease.Handle;
                fixed (UIntPtr* at = &cursor)
                fixed (Native.paddock_attribute* item = &raw)
                    return Native.paddock_next_attribute(self, entity, at, item) != 0;
            }

            public PaddockAttribute Current
            {
                [MethodImpl(MethodImplOptions.AggressiveInlining)]
                get => new PaddockAttribute(ref raw, lease);
            }

            object IEnumerator.Current => Current;
            public void Reset() => cursor = UIntPtr.Zero;
            public void Dispose() { }
        }
    }

    public readonly struct PaddockEffectsWalk : IEnumerable<PaddockEffect>
    {
        readonly Lease lease;
        readonly uint entity;

        internal PaddockEffectsWalk(Lease lease, uint entity)
        {
            this.lease = lease;
            this.entity = entity;
        }

        public Enumerator GetEnumerator() => new Enumerator(lease, entity);
        IEnumerator<PaddockEffect> IEnumerable<PaddockEffect>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public unsafe struct Enumerator : IEnumerator<PaddockEffect>
        {
            readonly Lease lease;
            readonly uint entity;
            UIntPtr cursor;
            Native.paddock_effect raw;

            internal Enumerator(Lease lease, uint entity)
            {
                this.lease = lease;
                this.entity = entity;
                cursor = UIntPtr.Zero;
                raw = new Native.paddock_effect { size = (UIntPtr)sizeof(Native.paddock_effect) };
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public bool MoveNext()
            {
                var self = lease.Handle;
                fixed (UIntPtr* at = &cursor)
                fixed (Native.paddock_effect* item = &raw)
                    return Native.paddock_next_effect(self, entity, at, item) != 0;
            }

            public PaddockEffect Current
            {
                [MethodImpl(MethodImplOptions.AggressiveInlining)]
                get => new PaddockEffect(ref raw, lease);
            }

            object IEnumerator.Current => Current;
            public void Reset() => cursor = UIntPtr.Zero;
            public void Dispose() { }
        }
    }

    public readonly struct PaddockCooldownsWalk : IEnumerable<PaddockCooldown>
    {
        readonly Lease lease;
        readonly uint entity;

        internal PaddockCooldownsWalk(Lease lease, uint entity)
        {
            this.lease = lease;
            this.entity = entity;
        }

        public Enumerator GetEnumerator() => new Enumerator(lease, entity);
        IEnumerator<PaddockCooldown> IEnumerable<PaddockCooldown>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public unsafe struct Enumerator : IEnumerator<PaddockCooldown>
        {
            readonly Lease lease;
            readonly uint entity;
            UIntPtr cursor;
            Native.paddock_cooldown raw;

            internal Enumerator(Lease lease, uint entity)
            {
                this.lease = lease;
                this.entity = entity;
                cursor = UIntPtr.Zero;
                raw = new Native.paddock_cooldown { size = (UIntPtr)sizeof(Native.paddock_cooldown) };
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public bool MoveNext()
            {
                var self = lease.Handle;
                fixed (UIntPtr* at = &cursor)
                fixed (Native.paddock_cooldown* item = &raw)
                    return Native.paddock_next_cooldown(self, entity, at, item) != 0;
            }

            public PaddockCooldown Current
            {
                [MethodImpl(MethodImplOptions.AggressiveInlining)]
                get => new PaddockCooldown(ref raw, lease);
            }

            object IEnumerator.Current => Current;
            public void Reset() => cursor = UIntPtr.Zero;
            public void Dispose() { }
        }
    }

    public readonly struct PaddockPiecesWalk : IEnumerable<PaddockPiece>
    {
        readonly Lease lease;

        internal PaddockPiecesWalk(Lease lease)
        {
            this.lease = lease;
        }

        public Enumerator GetEnumerator() => new Enumerator(lease);
        IEnumerator<PaddockPiece> IEnumerable<PaddockPiece>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public unsafe struct Enumerator : IEnumerator<PaddockPiece>
        {
            readonly Lease lease;
            UIntPtr cursor;
            Native.paddock_piece raw;

            internal Enumerator(Lease lease)
            {
                this.lease = lease;
                cursor = UIntPtr.Zero;
                raw = new Native.paddock_piece { size = (UIntPtr)sizeof(Native.paddock_piece) };
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public bool MoveNext()
            {
                var self = lease.Handle;
                fixed (UIntPtr* at = &cursor)
                fixed (Native.paddock_piece* item = &raw)
                    return Native.paddock_next_piece(self, at, item) != 0;
            }

            public PaddockPiece Current
            {
                [MethodImpl(MethodImplOptions.AggressiveInlining)]
                get => new PaddockPiece(ref raw, lease);
            }

            object IEnumerator.Current => Current;
            public void Reset() => cursor = UIntPtr.Zero;
            public void Dispose() { }
        }
    }

    public readonly struct PaddockDataWalk : IEnumerable<PaddockData>
    {
        readonly Lease lease;
        readonly uint entity;

        internal PaddockDataWalk(Lease lease, uint entity)
        {
            this.lease = lease;
            this.entity = entity;
        }

        public Enumerator GetEnumerator() => new Enumerator(lease, entity);
        IEnumerator<PaddockData> IEnumerable<PaddockData>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public unsafe struct Enumerator : IEnumerator<PaddockData>
        {
            readonly Lease lease;
            readonly uint entity;
            UIntPtr cursor;
            Native.paddock_data raw;

            internal Enumerator(Lease lease, uint entity)
            {
                this.lease = lease;
                this.entity = entity;
                cursor = UIntPtr.Zero;
                raw = new Native.paddock_data { size = (UIntPtr)sizeof(Native.paddock_data) };
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public bool MoveNext()
            {
                var self = lease.Handle;
                fixed (UIntPtr* at = &cursor)
                fixed (Native.paddock_data* item = &raw)
                    return Native.paddock_next_data(self, entity, at, item) != 0;
            }

            public PaddockData Current
            {
                [MethodImpl(MethodImplOptions.AggressiveInlining)]
                get => new PaddockData(ref raw, lease);
            }

            object IEnumerator.Current => Current;
            public void Reset() => cursor = UIntPtr.Zero;
            public void Dispose() { }
        }
    }

    public readonly struct PaddockTraitsWalk : IEnumerable<PaddockTrait>
    {
        readonly Lease lease;
        readonly uint entity;

        internal PaddockTraitsWalk(Lease lease, uint entity)
        {
            this.lease = lease;
            this.entity = entity;
        }

        public Enumerator GetEnumerator() => new Enumerator(lease, entity);
        IEnumerator<PaddockTrait> IEnumerable<PaddockTrait>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public unsafe struct Enumerator : IEnumerator<PaddockTrait>
        {
            readonly Lease lease;
            readonly uint entity;
            UIntPtr cursor;
            Native.paddock_trait raw;

            internal Enumerator(Lease lease, uint entity)
            {
                this.lease = lease;
                this.entity = entity;
                cursor = UIntPtr.Zero;
                raw = new Native.paddock_trait { size = (UIntPtr)sizeof(Native.paddock_trait) };
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public bool MoveNext()
            {
                var self = lease.Handle;
                fixed (UIntPtr* at = &cursor)
                fixed (Native.paddock_trait* item = &raw)
                    return Native.paddock_next_trait(self, entity, at, item) != 0;
            }

            public PaddockTrait Current
            {
                [MethodImpl(MethodImplOptions.AggressiveInlining)]
                get => new PaddockTrait(ref raw, lease);
            }

            object IEnumerator.Current => Current;
            public void Reset() => cursor = UIntPtr.Zero;
            public void Dispose() { }
        }
    }

    public readonly struct PaddockEvolutionsWalk : IEnumerable<PaddockEvolution>
    {
        readonly Lease lease;
        readonly string species;

        internal PaddockEvolutionsWalk(Lease lease, string species)
        {
            Arguments.Require(species, nameof(species));
            this.lease = lease;
            this.species = species;
        }

        public Enumerator GetEnumerator() => new Enumerator(lease, species);
        IEnumerator<PaddockEvolution> IEnumerable<PaddockEvolution>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public unsafe struct Enumerator : IEnumerator<PaddockEvolution>
        {
            readonly Lease lease;
            readonly string species;
            UIntPtr cursor;
            Native.paddock_evolution raw;

            internal Enumerator(Lease lease, string species)
            {
                this.lease = lease;
                this.species = species;
                cursor = UIntPtr.Zero;
                raw = new Native.paddock_evolution { size = (UIntPtr)sizeof(Native.paddock_evolution) };
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public bool MoveNext()
            {
                var self = lease.Handle;
                var arguments = lease.Arguments.Begin();
                fixed (UIntPtr* at = &cursor)
                fixed (Native.paddock_evolution* item = &raw)
                    return Native.paddock_next_evolution(self, arguments.Text(species), at, item) != 0;
            }

            public PaddockEvolution Current
            {
                [MethodImpl(MethodImplOptions.AggressiveInlining)]
                get => new PaddockEvolution(ref raw, lease);
            }

            object IEnumerator.Current => Current;
            public void Reset() => cursor = UIntPtr.Zero;
            public void Dispose() { }
        }
    }
}
