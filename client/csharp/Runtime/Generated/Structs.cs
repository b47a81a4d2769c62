// Written by scripts/generate-sdk: do not edit.

namespace Paddock
{
    using System;
    using System.Runtime.CompilerServices;

    public unsafe struct PaddockContextOptions
    {
        public string Url;
        /// <summary>"HOST:PORT" to use in place of the advertised one, or NULL</summary>
        public string UdpAddress;
        public PaddockHttp Http;
        public string CaFile;
        public string CacheFolder;
        /// <summary>bytes; 0 for 256 MiB</summary>
        public ulong CacheLimit;

        internal PaddockContextOptions(ref Native.paddock_context_options raw, TextCache texts)
        {
            Url = texts.Text(raw.url);
            UdpAddress = texts.Text(raw.udp_address);
            Http = raw.http;
            CaFile = texts.Text(raw.ca_file);
            CacheFolder = texts.Text(raw.cache_folder);
            CacheLimit = raw.cache_limit;
        }

        internal Native.paddock_context_options ToRaw(Arguments arguments)
        {
            var raw = new Native.paddock_context_options { size = (UIntPtr)sizeof(Native.paddock_context_options) };
            raw.url = arguments.Text(Url);
            raw.udp_address = arguments.Text(UdpAddress);
            raw.http = Http;
            raw.ca_file = arguments.Text(CaFile);
            raw.cache_folder = arguments.Text(CacheFolder);
            raw.cache_limit = CacheLimit;
            return raw;
        }
    }

    /// <summary>Give one of: a device id; a name and a password; a Steam ticket; an ID token; a
    /// reset code and the new password, with the name if you have it.</summary>
    public unsafe struct PaddockClientOptions
    {
        /// <summary>16 to 128 characters; as good as a password, so make it random</summary>
        public string DeviceId;
        public string Name;
        public string Password;
        /// <summary>if the name is free</summary>
        public bool CreateAccount;
        /// <summary>from GetAuthTicketForWebApi, in hex</summary>
        public string SteamTicket;
        /// <summary>from an OpenID Connect issuer that the server lists</summary>
        public string IdToken;
        public string ResetCode;
        /// <summary>which of the account's players; 0 for its first in the world "main"</summary>
        public ulong PlayerId;
        /// <summary>it joins only at paddock_play: for a first screen</summary>
        public bool StartsIdle;

        internal PaddockClientOptions(ref Native.paddock_client_options raw, TextCache texts)
        {
            DeviceId = texts.Text(raw.device_id);
            Name = texts.Text(raw.name);
            Password = texts.Text(raw.password);
            CreateAccount = raw.create_account != 0;
            SteamTicket = texts.Text(raw.steam_ticket);
            IdToken = texts.Text(raw.id_token);
            ResetCode = texts.Text(raw.reset_code);
            PlayerId = raw.player_id;
            StartsIdle = raw.starts_idle != 0;
        }

        internal Native.paddock_client_options ToRaw(Arguments arguments)
        {
            var raw = new Native.paddock_client_options { size = (UIntPtr)sizeof(Native.paddock_client_options) };
            raw.device_id = arguments.Text(DeviceId);
            raw.name = arguments.Text(Name);
            raw.password = arguments.Text(Password);
            raw.create_account = (byte)(CreateAccount ? 1 : 0);
            raw.steam_ticket = arguments.Text(SteamTicket);
            raw.id_token = arguments.Text(IdToken);
            raw.reset_code = arguments.Text(ResetCode);
            raw.player_id = PlayerId;
            raw.starts_idle = (byte)(StartsIdle ? 1 : 0);
            return raw;
        }
    }

    /// <summary>Totals since the client was created. Bytes are those of UDP datagrams, without
    /// their headers.</summary>
    public readonly unsafe struct PaddockStatistics
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal PaddockStatistics(ref Native.paddock_statistics raw, Lease lease)
        {
            Joins = raw.joins;
            Snapshots = raw.snapshots;
            Corrections = raw.corrections;
            BytesReceived = raw.bytes_received;
            BytesSent = raw.bytes_sent;
            InputDelayS = raw.input_delay_s;
            LargeCorrections = raw.large_corrections;
            DownloadBytes = raw.download_bytes;
            Pieces = raw.pieces;
        }

        public readonly ulong Joins;

        public readonly ulong Snapshots;

        /// <summary>snapshots that put the character elsewhere than was predicted</summary>
        public readonly ulong Corrections;

        public readonly ulong BytesReceived;

        public readonly ulong BytesSent;

        /// <summary>lately, from sending an input to the snapshot that includes it</summary>
        public readonly double InputDelayS;

        /// <summary>the corrections of 5 cm or more</summary>
        public readonly ulong LargeCorrections;

        /// <summary>not a total: what has come of content that is still loading</summary>
        public readonly ulong DownloadBytes;

        /// <summary>nor this: how many built pieces it holds</summary>
        public readonly ulong Pieces;
    }

    public unsafe struct PaddockHttpHeader
    {
        public string Name;
        public string Value;

        internal PaddockHttpHeader(ref Native.paddock_http_header raw, TextCache texts)
        {
            Name = texts.Text(raw.name);
            Value = texts.Text(raw.value);
        }

        internal Native.paddock_http_header ToRaw(Arguments arguments)
        {
            var raw = default(Native.paddock_http_header);
            raw.name = arguments.Text(Name);
            raw.value = arguments.Text(Value);
            return raw;
        }
    }

    /// <summary>It lasts until the next call for this context or one of its clients. Never log
    /// its headers or body: they hold the player's secrets.</summary>
    public unsafe struct PaddockHttpRequest
    {
        public ulong Id;
        /// <summary>"GET" or "POST"</summary>
        public string Method;
        public string Url;
        public PaddockHttpHeader[] Headers;
        /// <summary>JSON, or ""</summary>
        public string Body;

        internal PaddockHttpRequest(ref Native.paddock_http_request raw, TextCache texts)
        {
            Id = raw.id;
            Method = texts.Text(raw.method);
            Url = texts.Text(raw.url);
            Headers = new PaddockHttpHeader[(int)raw.header_count];
            for (int i = 0; i < Headers.Length; i++)
                Headers[i] = new PaddockHttpHeader(ref ((Native.paddock_http_header*)raw.headers)[i], texts);
            Body = texts.Text(raw.body);
        }

        internal Native.paddock_http_request ToRaw(Arguments arguments)
        {
            var raw = new Native.paddock_http_request { size = (UIntPtr)sizeof(Native.paddock_http_request) };
            raw.id = Id;
            raw.method = arguments.Text(Method);
            raw.url = arguments.Text(Url);
            int headersCount = Headers?.Length ?? 0;
            var headersCopy = (Native.paddock_http_header*)arguments.Allocate(checked(headersCount * sizeof(Native.paddock_http_header)));
            for (int i = 0; i < headersCount; i++)
                headersCopy[i] = Headers[i].ToRaw(arguments);
            raw.headers = headersCopy;
            raw.header_count = (UIntPtr)headersCount;
            raw.body = arguments.Text(Body);
            return raw;
        }
    }

    public unsafe struct PaddockHttpResponse
    {
        /// <summary>0 if no answer came</summary>
        public int Status;
        /// <summary>why none came, or NULL</summary>
        public string Error;
        /// <summary>all of them, or at least ETag and Retry-After</summary>
        public PaddockHttpHeader[] Headers;
        /// <summary>decompressed</summary>
        public byte[] Body;

        internal PaddockHttpResponse(ref Native.paddock_http_response raw, TextCache texts)
        {
            Status = raw.status;
            Error = texts.Text(raw.error);
            Headers = new PaddockHttpHeader[(int)raw.header_count];
            for (int i = 0; i < Headers.Length; i++)
                Headers[i] = new PaddockHttpHeader(ref ((Native.paddock_http_header*)raw.headers)[i], texts);
            Body = new byte[(int)raw.body_size];
            for (int i = 0; i < Body.Length; i++)
                Body[i] = ((byte*)raw.body)[i];
        }

        internal Native.paddock_http_response ToRaw(Arguments arguments)
        {
            var raw = new Native.paddock_http_response { size = (UIntPtr)sizeof(Native.paddock_http_response) };
            raw.status = Status;
            raw.error = arguments.Text(Error);
            int headersCount = Headers?.Length ?? 0;
            var headersCopy = (Native.paddock_http_header*)arguments.Allocate(checked(headersCount * sizeof(Native.paddock_http_header)));
            for (int i = 0; i < headersCount; i++)
                headersCopy[i] = Headers[i].ToRaw(arguments);
            raw.headers = headersCopy;
            raw.header_count = (UIntPtr)headersCount;
            int bodyCount = Body?.Length ?? 0;
            var bodyCopy = (byte*)arguments.Allocate(checked(bodyCount * sizeof(byte)));
            for (int i = 0; i < bodyCount; i++)
                bodyCopy[i] = Body[i];
            raw.body = bodyCopy;
            raw.body_size = (UIntPtr)bodyCount;
            return raw;
        }
    }

    public unsafe struct PaddockInput
    {
        /// <summary>in world axes; a length of 1 is full speed</summary>
        public float MoveX;
        public float MoveZ;
        public PaddockAim Aim;
        public PaddockButton Buttons;

        internal PaddockInput(ref Native.paddock_input raw, TextCache texts)
        {
            MoveX = raw.move_x;
            MoveZ = raw.move_z;
            Aim = raw.aim;
            Buttons = (PaddockButton)raw.buttons;
        }

        internal Native.paddock_input ToRaw(Arguments arguments)
        {
            var raw = new Native.paddock_input { size = (UIntPtr)sizeof(Native.paddock_input) };
            raw.move_x = MoveX;
            raw.move_z = MoveZ;
            raw.aim = Aim;
            raw.buttons = (uint)Buttons;
            return raw;
        }
    }

    public readonly unsafe struct PaddockCharacter
    {
        readonly sbyte* action;
        readonly Lease lease;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal PaddockCharacter(ref Native.paddock_character raw, Lease lease)
        {
            Entity = raw.entity;
            Position = raw.position;
            DisplayPosition = raw.display_position;
            ConfirmedPosition = raw.confirmed_position;
            Velocity = raw.velocity;
            Yaw = raw.yaw;
            RunSpeed = raw.run_speed;
            Grounded = raw.grounded != 0;
            Rooted = raw.rooted != 0;
            LastInput = raw.last_input;
            ConfirmedInput = raw.confirmed_input;
            action = raw.action;
            Stamina = raw.stamina;
            Sprinting = raw.sprinting != 0;
            RollWaitS = raw.roll_wait_s;
            this.lease = lease;
        }

        public readonly uint Entity;

        /// <summary>of the feet, predicted from every input so far</summary>
        public readonly PaddockVec3 Position;

        /// <summary>the same, smoothed between ticks and over corrections</summary>
        public readonly PaddockVec3 DisplayPosition;

        /// <summary>as the server last reported it</summary>
        public readonly PaddockVec3 ConfirmedPosition;

        public readonly PaddockVec3 Velocity;

        public readonly float Yaw;

        public readonly float RunSpeed;

        public readonly bool Grounded;

        /// <summary>cannot move just now</summary>
        public readonly bool Rooted;

        /// <summary>the number of the last sample, from 1 after each join</summary>
        public readonly uint LastInput;

        /// <summary>the last that `confirmed_position` includes</summary>
        public readonly uint ConfirmedInput;

        /// <summary>predicted, like the next three: "normal", "roll" and so on</summary>
        public string Action => lease.Text(action);

        public readonly float Stamina;

        public readonly bool Sprinting;

        /// <summary>until it may roll again</summary>
        public readonly float RollWaitS;
    }

    public readonly unsafe struct PaddockMap
    {
        readonly sbyte* key;
        readonly Lease lease;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal PaddockMap(ref Native.paddock_map raw, Lease lease)
        {
            key = raw.key;
            Width = raw.width;
            Spawn = raw.spawn;
            Pvp = raw.pvp != 0;
            this.lease = lease;
        }

        public string Key => lease.Text(key);

        /// <summary>it is square, and centred on the origin</summary>
        public readonly float Width;

        public readonly PaddockVec3 Spawn;

        /// <summary>players can hurt each other away from the spawn, by the map or the
        /// world</summary>
        public readonly bool Pvp;
    }

    /// <summary>heights[row * samples + column] is at x = corner.x + column * cell, and z
    /// likewise by row. Each cell is two triangles, which meet on the diagonal from its (+x,
    /// -z) to its (-x, +z) corner.</summary>
    public readonly unsafe struct PaddockTerrain
    {
        readonly float* heights;
        readonly Lease lease;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal PaddockTerrain(ref Native.paddock_terrain raw, Lease lease)
        {
            heights = raw.heights;
            Samples = raw.samples;
            Cell = raw.cell;
            Corner = raw.corner;
            this.lease = lease;
        }

        public float[] CopyHeights()
        {
            lease.Check();
            var copy = new float[(int)(Samples * Samples)];
            for (int i = 0; i < copy.Length; i++)
                copy[i] = ((float*)this.heights)[i];
            return copy;
        }

        public readonly uint Samples;

        public readonly float Cell;

        /// <summary>of a heightmap, maybe not the map's: its edges' heights go on outward</summary>
        public readonly PaddockVec3 Corner;
    }

    /// <summary>Its vertices are already in place in the world. Each triangle is three indices,
    /// counter-clockwise from outside.</summary>
    public readonly unsafe struct PaddockObstacle
    {
        readonly sbyte* kind;
        readonly sbyte* client_json;
        readonly PaddockVec3* vertices;
        readonly uint* indices;
        readonly Lease lease;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal PaddockObstacle(ref Native.paddock_obstacle raw, Lease lease)
        {
            kind = raw.kind;
            client_json = raw.client_json;
            Position = raw.position;
            Yaw = raw.yaw;
            vertices = raw.vertices;
            VertexCount = (int)raw.vertex_count;
            indices = raw.indices;
            TriangleCount = (int)raw.triangle_count;
            Solid = raw.solid != 0;
            this.lease = lease;
        }

        /// <summary>"obstacle", "mesh", "trap", "kill_zone", "volume" or "barrier"</summary>
        public string Kind => lease.Text(kind);

        /// <summary>its `client` object in the pack, or ""</summary>
        public string ClientJson => lease.Text(client_json);

        /// <summary>with `yaw`, where the pack puts it: for a model of your own</summary>
        public readonly PaddockVec3 Position;

        public readonly float Yaw;

        public PaddockVec3[] CopyVertices()
        {
            lease.Check();
            var copy = new PaddockVec3[VertexCount];
            for (int i = 0; i < copy.Length; i++)
                copy[i] = ((PaddockVec3*)this.vertices)[i];
            return copy;
        }

        public readonly int VertexCount;

        public uint[] CopyIndices()
        {
            lease.Check();
            var copy = new uint[3 * TriangleCount];
            for (int i = 0; i < copy.Length; i++)
                copy[i] = ((uint*)this.indices)[i];
            return copy;
        }

        public readonly int TriangleCount;

        /// <summary>an obstacle or mesh always is, and a dungeon's barrier while it is
        /// sealed</summary>
        public readonly bool Solid;
    }

    /// <summary>The keys of the gear that shows on a player, each "" for none.</summary>
    public readonly unsafe struct PaddockGear
    {
        readonly sbyte* head;
        readonly sbyte* body;
        readonly sbyte* shield;
        readonly sbyte* glider;
        readonly Lease lease;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal PaddockGear(ref Native.paddock_gear raw, Lease lease)
        {
            head = raw.head;
            body = raw.body;
            shield = raw.shield;
            glider = raw.glider;
            this.lease = lease;
        }

        public string Head => lease.Text(head);

        public string Body => lease.Text(body);

        public string Shield => lease.Text(shield);

        public string Glider => lease.Text(glider);
    }

    /// <summary>Its texts last until the next update.</summary>
    public readonly unsafe struct PaddockEntity
    {
        readonly sbyte* kind;
        readonly sbyte* type;
        readonly sbyte* name;
        readonly sbyte* action;
        readonly sbyte* skill;
        readonly sbyte* weapon;
        readonly Native.paddock_gear gear;
        readonly sbyte* partner_skill;
        readonly sbyte* group;
        readonly sbyte* sex;
        readonly Lease lease;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal PaddockEntity(ref Native.paddock_entity raw, Lease lease)
        {
            Id = raw.id;
            kind = raw.kind;
            type = raw.type;
            name = raw.name;
            action = raw.action;
            skill = raw.skill;
            weapon = raw.weapon;
            PlayerId = raw.player_id;
            Position = raw.position;
            Yaw = raw.yaw;
            LatestPosition = raw.latest_position;
            Radius = raw.radius;
            Height = raw.height;
            Hp = raw.hp;
            MaxHp = raw.max_hp;
            Stamina = raw.stamina;
            ActionAgeS = raw.action_age_s;
            SkillAgeS = raw.skill_age_s;
            Level = raw.level;
            Mode = raw.mode;
            Count = raw.count;
            Dead = raw.dead != 0;
            Invincible = raw.invincible != 0;
            Hidden = raw.hidden != 0;
            Sprinting = raw.sprinting != 0;
            LockedOn = raw.locked_on != 0;
            AimingThrow = raw.aiming_throw != 0;
            WeaponHidden = raw.weapon_hidden != 0;
            AimPitch = raw.aim_pitch;
            Xp = raw.xp;
            gear = raw.gear;
            Stats = raw.stats;
            Owner = raw.owner;
            AttachedTo = raw.attached_to;
            Partner = raw.partner;
            Summoning = raw.summoning != 0;
            partner_skill = raw.partner_skill;
            Rotation = raw.rotation;
            LatestRotation = raw.latest_rotation;
            Shard = raw.shard;
            MeshVersion = raw.mesh_version;
            Carrier = raw.carrier;
            Carried = raw.carried;
            Durability = raw.durability;
            Asleep = raw.asleep != 0;
            LatestAgeTicks = raw.latest_age_ticks;
            group = raw.group;
            sex = raw.sex;
            this.lease = lease;
        }

        public readonly uint Id;

        /// <summary>"player", "creature", "node", "item", "station", "giver" and so on</summary>
        public string Kind => lease.Text(kind);

        /// <summary>its content key</summary>
        public string Type => lease.Text(type);

        /// <summary>of a player</summary>
        public string Name => lease.Text(name);

        /// <summary>"normal", "stun" and so on</summary>
        public string Action => lease.Text(action);

        /// <summary>being cast</summary>
        public string Skill => lease.Text(skill);

        /// <summary>in hand</summary>
        public string Weapon => lease.Text(weapon);

        public readonly ulong PlayerId;

        /// <summary>to draw: interpolated, up to a tenth of a second in the past</summary>
        public readonly PaddockVec3 Position;

        public readonly float Yaw;

        public readonly PaddockVec3 LatestPosition;

        /// <summary>of its body, an upright cylinder</summary>
        public readonly float Radius;

        public readonly float Height;

        public readonly float Hp;

        public readonly float MaxHp;

        public readonly float Stamina;

        /// <summary>for animation: the time since `action` and `skill` began</summary>
        public readonly float ActionAgeS;

        public readonly float SkillAgeS;

        public readonly uint Level;

        /// <summary>of a station: 1 has a job, 2 has output, 3 is free. Of a site: 2 is
        /// built</summary>
        public readonly uint Mode;

        /// <summary>of an item</summary>
        public readonly uint Count;

        public readonly bool Dead;

        public readonly bool Invincible;

        public readonly bool Hidden;

        public readonly bool Sprinting;

        public readonly bool LockedOn;

        public readonly bool AimingThrow;

        public readonly bool WeaponHidden;

        /// <summary>while locked on or aiming a throw</summary>
        public readonly float AimPitch;

        /// <summary>toward the next level</summary>
        public readonly uint Xp;

        public PaddockGear Gear
        {
            get { var inner = gear; return new PaddockGear(ref inner, lease); }
        }

        public readonly PaddockStats Stats;

        /// <summary>of a partner, whose `player_id` is its owner's too</summary>
        public readonly uint Owner;

        /// <summary>the entity that a partner rides on, or an object's piece</summary>
        public readonly uint AttachedTo;

        /// <summary>that a player has out</summary>
        public readonly uint Partner;

        /// <summary>for `action_age_s` so far</summary>
        public readonly bool Summoning;

        /// <summary>that a player is holding the call for</summary>
        public string PartnerSkill => lease.Text(partner_skill);

        /// <summary>to draw, with `position`</summary>
        public readonly PaddockQuat Rotation;

        public readonly PaddockQuat LatestRotation;

        /// <summary>which of the prop's shards it is, from 0</summary>
        public readonly uint Shard;

        /// <summary>0 until it is dented, and another number after each dent</summary>
        public readonly uint MeshVersion;

        /// <summary>the entity that carries it, or 0</summary>
        public readonly uint Carrier;

        /// <summary>on a player: the prop in their hands, or 0</summary>
        public readonly uint Carried;

        public readonly uint Durability;

        public readonly bool Asleep;

        /// <summary>since it was last in a snapshot; one at rest is in none</summary>
        public readonly uint LatestAgeTicks;

        /// <summary>the name of a player's</summary>
        public string Group => lease.Text(group);

        /// <summary>of a creature: "female" or "male"</summary>
        public string Sex => lease.Text(sex);
    }

    public readonly unsafe struct PaddockAttribute
    {
        readonly sbyte* key;
        readonly Lease lease;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal PaddockAttribute(ref Native.paddock_attribute raw, Lease lease)
        {
            key = raw.key;
            Value = raw.value;
            Max = raw.max;
            this.lease = lease;
        }

        public string Key => lease.Text(key);

        /// <summary>now: a meter drifts from frame to frame</summary>
        public readonly double Value;

        /// <summary>of a meter; 0 for a stat</summary>
        public readonly double Max;
    }

    public readonly unsafe struct PaddockEffect
    {
        readonly sbyte* key;
        readonly Lease lease;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal PaddockEffect(ref Native.paddock_effect raw, Lease lease)
        {
            key = raw.key;
            Stacks = raw.stacks;
            RemainingS = raw.remaining_s;
            Endless = raw.endless != 0;
            this.lease = lease;
        }

        public string Key => lease.Text(key);

        public readonly uint Stacks;

        /// <summary>0 if it is endless</summary>
        public readonly float RemainingS;

        /// <summary>it is lasting, or gear, a volume, a meter or weight holds it</summary>
        public readonly bool Endless;
    }

    public readonly unsafe struct PaddockBoss
    {
        readonly sbyte* stage;
        readonly sbyte* action;
        readonly sbyte* pattern;
        readonly Lease lease;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal PaddockBoss(ref Native.paddock_boss raw, Lease lease)
        {
            stage = raw.stage;
            action = raw.action;
            pattern = raw.pattern;
            Phase = raw.phase;
            BreakGauge = raw.break_gauge;
            StageLeftS = raw.stage_left_s;
            ActionAgeS = raw.action_age_s;
            ActionLeftS = raw.action_left_s;
            this.lease = lease;
        }

        /// <summary>"sleeping", "waking", "fighting", "roaring", "down", "resting" or "defeated";
        /// "" for a partner</summary>
        public string Stage => lease.Text(stage);

        /// <summary>"pattern", "approach", "hop_back", "hop_aside", "go_home" or ""</summary>
        public string Action => lease.Text(action);

        /// <summary>its content key, or ""</summary>
        public string Pattern => lease.Text(pattern);

        public readonly uint Phase;

        /// <summary>it goes down at 1</summary>
        public readonly float BreakGauge;

        /// <summary>0 without a timer</summary>
        public readonly float StageLeftS;

        public readonly float ActionAgeS;

        /// <summary>the same</summary>
        public readonly float ActionLeftS;
    }

    /// <summary>A warning on the ground: an entity of the kind "mark", which gives its position
    /// and yaw.</summary>
    public readonly unsafe struct PaddockMark
    {
        readonly sbyte* shape;
        readonly Lease lease;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal PaddockMark(ref Native.paddock_mark raw, Lease lease)
        {
            shape = raw.shape;
            Caster = raw.caster;
            Reach = raw.reach;
            InnerRadius = raw.inner_radius;
            HalfAngle = raw.half_angle;
            HalfWidth = raw.half_width;
            AgeS = raw.age_s;
            LeftS = raw.left_s;
            this.lease = lease;
        }

        /// <summary>"circle", "ring", "cone" or "line"</summary>
        public string Shape => lease.Text(shape);

        public readonly uint Caster;

        /// <summary>the radius, or a line's length</summary>
        public readonly float Reach;

        /// <summary>of a ring</summary>
        public readonly float InnerRadius;

        /// <summary>of a cone</summary>
        public readonly float HalfAngle;

        /// <summary>of a line</summary>
        public readonly float HalfWidth;

        public readonly float AgeS;

        /// <summary>until it strikes</summary>
        public readonly float LeftS;
    }

    /// <summary>A closed surface: turn it by the entity's `rotation`, then add its `position`.
    /// Each triangle is three indices, counter-clockwise from outside. The arrays last until
    /// the next update.</summary>
    public readonly unsafe struct PaddockMesh
    {
        readonly PaddockVec3* vertices;
        readonly uint* indices;
        readonly Lease lease;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal PaddockMesh(ref Native.paddock_mesh raw, Lease lease)
        {
            vertices = raw.vertices;
            VertexCount = (int)raw.vertex_count;
            indices = raw.indices;
            TriangleCount = (int)raw.triangle_count;
            this.lease = lease;
        }

        public PaddockVec3[] CopyVertices()
        {
            lease.Check();
            var copy = new PaddockVec3[VertexCount];
            for (int i = 0; i < copy.Length; i++)
                copy[i] = ((PaddockVec3*)this.vertices)[i];
            return copy;
        }

        public readonly int VertexCount;

        public uint[] CopyIndices()
        {
            lease.Check();
            var copy = new uint[3 * TriangleCount];
            for (int i = 0; i < copy.Length; i++)
                copy[i] = ((uint*)this.indices)[i];
            return copy;
        }

        public readonly int TriangleCount;
    }

    public readonly unsafe struct PaddockSkill
    {
        readonly sbyte* key;
        readonly Lease lease;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal PaddockSkill(ref Native.paddock_skill raw, Lease lease)
        {
            key = raw.key;
            Reach = raw.reach;
            StaminaCost = raw.stamina_cost;
            DurationS = raw.duration_s;
            this.lease = lease;
        }

        /// <summary>lasts until the next update</summary>
        public string Key => lease.Text(key);

        /// <summary>from the character's position to the target's surface</summary>
        public readonly float Reach;

        public readonly float StaminaCost;

        public readonly float DurationS;
    }

    public readonly unsafe struct PaddockCooldown
    {
        readonly sbyte* skill;
        readonly Lease lease;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal PaddockCooldown(ref Native.paddock_cooldown raw, Lease lease)
        {
            skill = raw.skill;
            SecondsLeft = raw.seconds_left;
            this.lease = lease;
        }

        public string Skill => lease.Text(skill);

        public readonly float SecondsLeft;
    }

    public readonly unsafe struct PaddockPrompt
    {
        readonly sbyte* action;
        readonly Lease lease;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal PaddockPrompt(ref Native.paddock_prompt raw, Lease lease)
        {
            Target = raw.target;
            action = raw.action;
            HoldS = raw.hold_s;
            HasCancel = raw.has_cancel != 0;
            this.lease = lease;
        }

        /// <summary>for paddock_interact</summary>
        public readonly uint Target;

        /// <summary>"pick_up", "open", "craft", "work", "collect", "talk" and so on</summary>
        public string Action => lease.Text(action);

        /// <summary>0 acts at once</summary>
        public readonly float HoldS;

        /// <summary>a job runs there, for paddock_cancel_job</summary>
        public readonly bool HasCancel;
    }

    public readonly unsafe struct PaddockHold
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal PaddockHold(ref Native.paddock_hold raw, Lease lease)
        {
            Target = raw.target;
            Cancels = raw.cancels != 0;
            Progress = raw.progress;
        }

        public readonly uint Target;

        public readonly bool Cancels;

        /// <summary>from 0 to 1, where it stays during work and until the server has
        /// answered</summary>
        public readonly float Progress;
    }

    public readonly unsafe struct PaddockPiece
    {
        readonly sbyte* type;
        readonly sbyte* shape;
        readonly sbyte* material;
        readonly PaddockBox boxes_0;
        readonly PaddockBox boxes_1;
        readonly PaddockBox boxes_2;
        readonly PaddockBox boxes_3;
        readonly PaddockBox boxes_4;
        readonly PaddockBox boxes_5;
        readonly PaddockBox boxes_6;
        readonly PaddockBox boxes_7;
        readonly Lease lease;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal PaddockPiece(ref Native.paddock_piece raw, Lease lease)
        {
            Id = raw.id;
            Structure = raw.structure;
            type = raw.type;
            shape = raw.shape;
            material = raw.material;
            Position = raw.position;
            Yaw = raw.yaw;
            Cell = raw.cell;
            Side = raw.side;
            boxes_0 = raw.boxes_0;
            boxes_1 = raw.boxes_1;
            boxes_2 = raw.boxes_2;
            boxes_3 = raw.boxes_3;
            boxes_4 = raw.boxes_4;
            boxes_5 = raw.boxes_5;
            boxes_6 = raw.boxes_6;
            boxes_7 = raw.boxes_7;
            BoxCount = raw.box_count;
            Hp = raw.hp;
            MaxHp = raw.max_hp;
            Support = raw.support;
            MaxSupport = raw.max_support;
            Owner = raw.owner;
            Shared = raw.shared != 0;
            HasAccess = raw.has_access != 0;
            OpenToAll = raw.open_to_all != 0;
            Open = raw.open != 0;
            this.lease = lease;
        }

        public readonly uint Id;

        public readonly uint Structure;

        /// <summary>its key among the pack's "pieces"</summary>
        public string Type => lease.Text(type);

        /// <summary>"foundation", "floor", "roof", "wall", "window", "doorway", "door", "stairs" or
        /// "furniture"</summary>
        public string Shape => lease.Text(shape);

        public string Material => lease.Text(material);

        /// <summary>the middle of a slab's top, or of any other piece's foot</summary>
        public readonly PaddockVec3 Position;

        /// <summary>a wall runs across it, and stairs climb along it</summary>
        public readonly float Yaw;

        public readonly PaddockCell Cell;

        /// <summary>a wall's is north or east: the others belong to the next cell</summary>
        public readonly PaddockSide Side;

        /// <summary>what is solid; of a door, while it is shut</summary>
        public PaddockBox BoxAt(int index)
        {
            switch (index < BoxCount ? index : -1)
            {
                case 0: return boxes_0;
                case 1: return boxes_1;
                case 2: return boxes_2;
                case 3: return boxes_3;
                case 4: return boxes_4;
                case 5: return boxes_5;
                case 6: return boxes_6;
                case 7: return boxes_7;
            }

            throw new ArgumentOutOfRangeException(nameof(index));
        }

        public readonly uint BoxCount;

        public readonly float Hp;

        public readonly float MaxHp;

        /// <summary>it needs at least 1</summary>
        public readonly int Support;

        public readonly int MaxSupport;

        /// <summary>the structure's, as a player's id</summary>
        public readonly ulong Owner;

        /// <summary>with the owner's group</summary>
        public readonly bool Shared;

        /// <summary>this player may build on it, take it down and use it</summary>
        public readonly bool HasAccess;

        /// <summary>of a door, a chest or a station</summary>
        public readonly bool OpenToAll;

        /// <summary>of a door</summary>
        public readonly bool Open;
    }

    /// <summary>Without a `structure`, a first foundation or furniture goes at `position`. With
    /// one, the piece goes in `cell`: a wall on that `side`, and stairs climbing toward
    /// it.</summary>
    public unsafe struct PaddockPlacement
    {
        /// <summary>its key</summary>
        public string Piece;
        public PaddockVec3 Position;
        public float Yaw;
        public uint Structure;
        public PaddockCell Cell;
        public PaddockSide Side;

        internal PaddockPlacement(ref Native.paddock_placement raw, TextCache texts)
        {
            Piece = texts.Text(raw.piece);
            Position = raw.position;
            Yaw = raw.yaw;
            Structure = raw.structure;
            Cell = raw.cell;
            Side = raw.side;
        }

        internal Native.paddock_placement ToRaw(Arguments arguments)
        {
            var raw = new Native.paddock_placement { size = (UIntPtr)sizeof(Native.paddock_placement) };
            raw.piece = arguments.Text(Piece);
            raw.position = Position;
            raw.yaw = Yaw;
            raw.structure = Structure;
            raw.cell = Cell;
            raw.side = Side;
            return raw;
        }
    }

    public readonly unsafe struct PaddockData
    {
        readonly sbyte* key;
        readonly sbyte* json;
        readonly Lease lease;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal PaddockData(ref Native.paddock_data raw, Lease lease)
        {
            key = raw.key;
            json = raw.json;
            this.lease = lease;
        }

        public string Key => lease.Text(key);

        public string Json => lease.Text(json);
    }

    public readonly unsafe struct PaddockTrait
    {
        readonly sbyte* key;
        readonly Lease lease;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal PaddockTrait(ref Native.paddock_trait raw, Lease lease)
        {
            key = raw.key;
            this.lease = lease;
        }

        /// <summary>among the pack's "traits"</summary>
        public string Key => lease.Text(key);
    }

    public unsafe struct PaddockItemCount
    {
        public string Item;
        public int Count;

        internal PaddockItemCount(ref Native.paddock_item_count raw, TextCache texts)
        {
            Item = texts.Text(raw.item);
            Count = raw.count;
        }

        internal Native.paddock_item_count ToRaw(Arguments arguments)
        {
            var raw = default(Native.paddock_item_count);
            raw.item = arguments.Text(Item);
            raw.count = Count;
            return raw;
        }
    }

    /// <summary>Its array lasts until the next update.</summary>
    public readonly unsafe struct PaddockEvolution
    {
        readonly sbyte* into;
        readonly Native.paddock_item_count* cost;
        readonly Lease lease;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal PaddockEvolution(ref Native.paddock_evolution raw, Lease lease)
        {
            into = raw.into;
            Level = raw.level;
            cost = raw.cost;
            CostCount = (int)raw.cost_count;
            Affordable = raw.affordable != 0;
            this.lease = lease;
        }

        /// <summary>a species</summary>
        public string Into => lease.Text(into);

        /// <summary>that the creature needs</summary>
        public readonly int Level;

        public PaddockItemCount[] CopyCost()
        {
            lease.Check();
            var copy = new PaddockItemCount[CostCount];
            for (int i = 0; i < copy.Length; i++)
                copy[i] = new PaddockItemCount(ref ((Native.paddock_item_count*)this.cost)[i], lease.Texts);
            return copy;
        }

        public readonly int CostCount;

        /// <summary>the bag holds the cost</summary>
        public readonly bool Affordable;
    }

    /// <summary>Leave out, as zero or NULL, whatever does not matter.</summary>
    public unsafe struct PaddockBoxQuery
    {
        /// <summary>the `next_cursor` of the page before, of the same query</summary>
        public ulong Cursor;
        /// <summary>50 unless given; a full box fits one page</summary>
        public int Limit;
        public string Sort;
        public bool Reverse;
        public string Species;
        public string Sex;
        /// <summary>keys with commas between, of which a creature must have all</summary>
        public string Traits;
        public int MinLevel;
        public int MaxLevel;
        /// <summary>these three are talents</summary>
        public int MinHp;
        public int MinAttack;
        public int MinDefence;

        internal PaddockBoxQuery(ref Native.paddock_box_query raw, TextCache texts)
        {
            Cursor = raw.cursor;
            Limit = raw.limit;
            Sort = texts.Text(raw.sort);
            Reverse = raw.reverse != 0;
            Species = texts.Text(raw.species);
            Sex = texts.Text(raw.sex);
            Traits = texts.Text(raw.traits);
            MinLevel = raw.min_level;
            MaxLevel = raw.max_level;
            MinHp = raw.min_hp;
            MinAttack = raw.min_attack;
            MinDefence = raw.min_defence;
        }

        internal Native.paddock_box_query ToRaw(Arguments arguments)
        {
            var raw = new Native.paddock_box_query { size = (UIntPtr)sizeof(Native.paddock_box_query) };
            raw.cursor = Cursor;
            raw.limit = Limit;
            raw.sort = arguments.Text(Sort);
            raw.reverse = (byte)(Reverse ? 1 : 0);
            raw.species = arguments.Text(Species);
            raw.sex = arguments.Text(Sex);
            raw.traits = arguments.Text(Traits);
            raw.min_level = MinLevel;
            raw.max_level = MaxLevel;
            raw.min_hp = MinHp;
            raw.min_attack = MinAttack;
            raw.min_defence = MinDefence;
            return raw;
        }
    }
}
