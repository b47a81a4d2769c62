// Written by scripts/generate-sdk: do not edit.

namespace Paddock
{
    using System;
    using System.Runtime.InteropServices;

    /// <summary>Who sends the HTTP requests.</summary>
    public enum PaddockHttp
    {
        /// <summary>the library: with libcurl, or on Windows with WinHTTP</summary>
        Curl = 0,
        /// <summary>the game: see paddock_next_http_request</summary>
        Host = 1,
    }

    public enum PaddockState
    {
        /// <summary>for the first time, or again</summary>
        Joining = 0,
        Playing = 1,
        /// <summary>it has given up, until paddock_play</summary>
        Closed = 2,
        /// <summary>only if the game asks for it; REST calls work in every state</summary>
        Idle = 3,
    }

    public enum PaddockEventKind
    {
        /// <summary>entity ids from before mean nothing now</summary>
        Joined = 0,
        /// <summary>or failed to join; it tries again unless PADDOCK_CLOSED</summary>
        Disconnected = 1,
        /// <summary>settles `request`: every request gets exactly one</summary>
        Done = 2,
        /// <summary>"damage", "inventory", "captured" and so on, by `name`</summary>
        World = 3,
    }

    [Flags]
    public enum PaddockButton : uint
    {
        None = 0,
        Jump = 1,
        /// <summary>while held</summary>
        Sprint = 2,
        Roll = 4,
        /// <summary>each press opens or closes the glider</summary>
        Glide = 8,
        /// <summary>while held: face the aim, not the movement</summary>
        LockOn = 16,
        /// <summary>while held: the same, and others see a throw readied</summary>
        AimThrow = 32,
    }

    public enum PaddockSide
    {
        North = 0,
        East = 1,
        South = 2,
        West = 3,
    }

    public enum PaddockEngine
    {
        Godot = 0,
        Unity = 1,
        Unreal = 2,
    }

    [Serializable]
    public struct PaddockVec3
    {
        public float X;
        public float Y;
        public float Z;

        public PaddockVec3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>A unit quaternion.</summary>
    [Serializable]
    public struct PaddockQuat
    {
        public float X;
        public float Y;
        public float Z;
        public float W;

        public PaddockQuat(float x, float y, float z, float w)
        {
            X = x;
            Y = y;
            Z = z;
            W = w;
        }

        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z}, {W})");
    }

    [Serializable]
    public struct PaddockAim
    {
        public float Yaw;
        public float Pitch;

        public PaddockAim(float yaw, float pitch)
        {
            Yaw = yaw;
            Pitch = pitch;
        }

        public override string ToString() => FormattableString.Invariant($"({Yaw}, {Pitch})");
    }

    /// <summary>A player's final stats, besides `max_hp`.</summary>
    [Serializable]
    public struct PaddockStats
    {
        public float Attack;
        public float Defence;
        public float Stamina;
        public float RunSpeed;
        public float JumpSpeed;
        public float WorkSpeed;
        public float MaxWeight;

        public PaddockStats(float attack, float defence, float stamina, float runSpeed, float jumpSpeed, float workSpeed, float maxWeight)
        {
            Attack = attack;
            Defence = defence;
            Stamina = stamina;
            RunSpeed = runSpeed;
            JumpSpeed = jumpSpeed;
            WorkSpeed = workSpeed;
            MaxWeight = maxWeight;
        }

        public override string ToString() => FormattableString.Invariant($"({Attack}, {Defence}, {Stamina}, {RunSpeed}, {JumpSpeed}, {WorkSpeed}, {MaxWeight})");
    }

    [Serializable]
    public struct PaddockCamera
    {
        public PaddockVec3 Position;
        public PaddockAim Aim;

        public PaddockCamera(PaddockVec3 position, PaddockAim aim)
        {
            Position = position;
            Aim = aim;
        }

        public override string ToString() => FormattableString.Invariant($"({Position}, {Aim})");
    }

    [Serializable]
    public struct PaddockCell
    {
        public int X;
        public int Level;
        public int Z;

        public PaddockCell(int x, int level, int z)
        {
            X = x;
            Level = level;
            Z = z;
        }

        public override string ToString() => FormattableString.Invariant($"({X}, {Level}, {Z})");
    }

    /// <summary>Upright, and turned by its piece's `yaw`.</summary>
    [Serializable]
    public struct PaddockBox
    {
        /// <summary>the middle of its underside</summary>
        public PaddockVec3 Position;
        /// <summary>its whole width, height and depth</summary>
        public PaddockVec3 Extent;

        public PaddockBox(PaddockVec3 position, PaddockVec3 extent)
        {
            Position = position;
            Extent = extent;
        }

        public override string ToString() => FormattableString.Invariant($"({Position}, {Extent})");
    }

    /// <summary>The raw calls of paddock.h, with none of PaddockClient's checks. A bool is a
    /// byte.</summary>
    public static unsafe partial class Native
    {
        public const string Library = "paddock";
        public const int PADDOCK_PIECE_BOX_LIMIT = 8;

        public struct paddock_error
        {
            public fixed sbyte text[512];
        }

        public struct paddock_context
        {
        }

        public struct paddock_client
        {
        }

        public struct paddock_context_options
        {
            public UIntPtr size;
            public sbyte* url;
            public sbyte* udp_address;
            public PaddockHttp http;
            public sbyte* ca_file;
            public sbyte* cache_folder;
            public ulong cache_limit;
        }

        public struct paddock_client_options
        {
            public UIntPtr size;
            public sbyte* device_id;
            public sbyte* name;
            public sbyte* password;
            public byte create_account;
            public sbyte* steam_ticket;
            public sbyte* id_token;
            public sbyte* reset_code;
            public ulong player_id;
            public byte starts_idle;
        }

        public struct paddock_statistics
        {
            public UIntPtr size;
            public ulong joins;
            public ulong snapshots;
            public ulong corrections;
            public ulong bytes_received;
            public ulong bytes_sent;
            public double input_delay_s;
            public ulong large_corrections;
            public ulong download_bytes;
            public ulong pieces;
        }

        public struct paddock_http_header
        {
            public sbyte* name;
            public sbyte* value;
        }

        public struct paddock_http_request
        {
            public UIntPtr size;
            public ulong id;
            public sbyte* method;
            public sbyte* url;
            public paddock_http_header* headers;
            public UIntPtr header_count;
            public sbyte* body;
        }

        public struct paddock_http_response
        {
            public UIntPtr size;
            public int status;
            public sbyte* error;
            public paddock_http_header* headers;
            public UIntPtr header_count;
            public void* body;
            public UIntPtr body_size;
        }

        public struct paddock_record
        {
            public void* type;
            public void* fields;
        }

        public struct paddock_event
        {
            public UIntPtr size;
            public PaddockEventKind kind;
            public sbyte* name;
            public ulong request;
            public sbyte* code;
            public sbyte* detail;
            public paddock_record data;
        }

        public struct paddock_input
        {
            public UIntPtr size;
            public float move_x;
            public float move_z;
            public PaddockAim aim;
            public uint buttons;
        }

        public struct paddock_character
        {
            public UIntPtr size;
            public uint entity;
            public PaddockVec3 position;
            public PaddockVec3 display_position;
            public PaddockVec3 confirmed_position;
            public PaddockVec3 velocity;
            public float yaw;
            public float run_speed;
            public byte grounded;
            public byte rooted;
            public uint last_input;
            public uint confirmed_input;
            public sbyte* action;
            public float stamina;
            public byte sprinting;
            public float roll_wait_s;
        }

        public struct paddock_map
        {
            public UIntPtr size;
            public sbyte* key;
            public float width;
            public PaddockVec3 spawn;
            public byte pvp;
        }

        public struct paddock_terrain
        {
            public UIntPtr size;
            public float* heights;
            public uint samples;
            public float cell;
            public PaddockVec3 corner;
        }

        public struct paddock_obstacle
        {
            public UIntPtr size;
            public sbyte* kind;
            public sbyte* client_json;
            public PaddockVec3 position;
            public float yaw;
            public PaddockVec3* vertices;
            public UIntPtr vertex_count;
            public uint* indices;
            public UIntPtr triangle_count;
            public byte solid;
        }

        public struct paddock_gear
        {
            public sbyte* head;
            public sbyte* body;
            public sbyte* shield;
            public sbyte* glider;
        }

        public struct paddock_entity
        {
            public UIntPtr size;
            public uint id;
            public sbyte* kind;
            public sbyte* type;
            public sbyte* name;
            public sbyte* action;
            public sbyte* skill;
            public sbyte* weapon;
            public ulong player_id;
            public PaddockVec3 position;
            public float yaw;
            public PaddockVec3 latest_position;
            public float radius;
            public float height;
            public float hp;
            public float max_hp;
            public float stamina;
            public float action_age_s;
            public float skill_age_s;
            public uint level;
            public uint mode;
            public uint count;
            public byte dead;
            public byte invincible;
            public byte hidden;
            public byte sprinting;
            public byte locked_on;
            public byte aiming_throw;
            public byte weapon_hidden;
            public float aim_pitch;
            public uint xp;
            public paddock_gear gear;
            public PaddockStats stats;
            public uint owner;
            public uint attached_to;
            public uint partner;
            public byte summoning;
            public sbyte* partner_skill;
            public PaddockQuat rotation;
            public PaddockQuat latest_rotation;
            public uint shard;
            public uint mesh_version;
            public uint carrier;
            public uint carried;
            public uint durability;
            public byte asleep;
            public uint latest_age_ticks;
            public sbyte* group;
            public sbyte* sex;
        }

        public struct paddock_attribute
        {
            public UIntPtr size;
            public sbyte* key;
            public double value;
            public double max;
        }

        public struct paddock_effect
        {
            public UIntPtr size;
            public sbyte* key;
            public uint stacks;
            public float remaining_s;
            public byte endless;
        }

        public struct paddock_boss
        {
            public UIntPtr size;
            public sbyte* stage;
            public sbyte* action;
            public sbyte* pattern;
            public uint phase;
            public float break_gauge;
            public float stage_left_s;
            public float action_age_s;
            public float action_left_s;
        }

        public struct paddock_mark
        {
            public UIntPtr size;
            public sbyte* shape;
            public uint caster;
            public float reach;
            public float inner_radius;
            public float half_angle;
            public float half_width;
            public float age_s;
            public float left_s;
        }

        public struct paddock_mesh
        {
            public UIntPtr size;
            public PaddockVec3* vertices;
            public UIntPtr vertex_count;
            public uint* indices;
            public UIntPtr triangle_count;
        }

        public struct paddock_skill
        {
            public UIntPtr size;
            public sbyte* key;
            public float reach;
            public float stamina_cost;
            public float duration_s;
        }

        public struct paddock_cooldown
        {
            public UIntPtr size;
            public sbyte* skill;
            public float seconds_left;
        }

        public struct paddock_prompt
        {
            public UIntPtr size;
            public uint target;
            public sbyte* action;
            public float hold_s;
            public byte has_cancel;
        }

        public struct paddock_hold
        {
            public UIntPtr size;
            public uint target;
            public byte cancels;
            public float progress;
        }

        public struct paddock_piece
        {
            public UIntPtr size;
            public uint id;
            public uint structure;
            public sbyte* type;
            public sbyte* shape;
            public sbyte* material;
            public PaddockVec3 position;
            public float yaw;
            public PaddockCell cell;
            public PaddockSide side;
            public PaddockBox boxes_0;
            public PaddockBox boxes_1;
            public PaddockBox boxes_2;
            public PaddockBox boxes_3;
            public PaddockBox boxes_4;
            public PaddockBox boxes_5;
            public PaddockBox boxes_6;
            public PaddockBox boxes_7;
            public uint box_count;
            public float hp;
            public float max_hp;
            public int support;
            public int max_support;
            public ulong owner;
            public byte shared;
            public byte has_access;
            public byte open_to_all;
            public byte open;
        }

        public struct paddock_placement
        {
            public UIntPtr size;
            public sbyte* piece;
            public PaddockVec3 position;
            public float yaw;
            public uint structure;
            public PaddockCell cell;
            public PaddockSide side;
        }

        public struct paddock_data
        {
            public UIntPtr size;
            public sbyte* key;
            public sbyte* json;
        }

        public struct paddock_trait
        {
            public UIntPtr size;
            public sbyte* key;
        }

        public struct paddock_item_count
        {
            public sbyte* item;
            public int count;
        }

        public struct paddock_evolution
        {
            public UIntPtr size;
            public sbyte* into;
            public int level;
            public paddock_item_count* cost;
            public UIntPtr cost_count;
            public byte affordable;
        }

        public struct paddock_box_query
        {
            public UIntPtr size;
            public ulong cursor;
            public int limit;
            public sbyte* sort;
            public byte reverse;
            public sbyte* species;
            public sbyte* sex;
            public sbyte* traits;
            public int min_level;
            public int max_level;
            public int min_hp;
            public int min_attack;
            public int min_defence;
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern sbyte* paddock_version();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern paddock_context* paddock_context_create(paddock_context_options* options, paddock_error* error);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern paddock_client* paddock_client_create(paddock_context* context, paddock_client_options* options, paddock_error* error);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_set_credentials(paddock_client* client, paddock_client_options* options, paddock_error* error);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void paddock_client_destroy(paddock_client* client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void paddock_context_destroy(paddock_context* context);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void paddock_update(paddock_context* context);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern PaddockState paddock_client_state(paddock_client* client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern sbyte* paddock_content_json(paddock_client* client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern sbyte* paddock_content_text(paddock_client* client, sbyte* path);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern double paddock_content_number(paddock_client* client, sbyte* path);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern UIntPtr paddock_content_count(paddock_client* client, sbyte* path);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void paddock_get_statistics(paddock_client* client, paddock_statistics* statistics);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_next_http_request(paddock_context* context, paddock_http_request* request);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void paddock_answer_http_request(paddock_context* context, ulong id, paddock_http_response* response);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern long paddock_record_integer(paddock_record record, sbyte* field);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_record_bool(paddock_record record, sbyte* field);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern double paddock_record_real(paddock_record record, sbyte* field);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern sbyte* paddock_record_text(paddock_record record, sbyte* field);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern PaddockVec3 paddock_record_vec3(paddock_record record, sbyte* field);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern paddock_record paddock_record_nested(paddock_record record, sbyte* field);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern UIntPtr paddock_record_count(paddock_record record, sbyte* list);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern paddock_record paddock_record_item(paddock_record record, sbyte* list, UIntPtr index);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void* paddock_record_bytes(paddock_record record, sbyte* field, UIntPtr* size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern sbyte* paddock_record_type(paddock_record record);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern sbyte* paddock_record_json(paddock_client* client, paddock_record record);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern paddock_record paddock_view(paddock_client* client, sbyte* name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_next_event(paddock_client* client, paddock_event* @event);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern sbyte* paddock_event_json(paddock_client* client, paddock_event* @event);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void paddock_set_input(paddock_client* client, paddock_input* input);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_get_character(paddock_client* client, paddock_character* character);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_get_map(paddock_client* client, paddock_map* map);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern double paddock_hour(paddock_client* client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern paddock_record paddock_world_settings(paddock_client* client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_get_terrain(paddock_client* client, paddock_terrain* terrain);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_next_obstacle(paddock_client* client, UIntPtr* cursor, paddock_obstacle* obstacle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern float paddock_ground_height(paddock_client* client, PaddockVec3 point);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern float paddock_cast_ray(paddock_client* client, PaddockVec3 origin, PaddockVec3 direction, float range);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_line_is_clear(paddock_client* client, PaddockVec3 from, PaddockVec3 to);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_next_entity(paddock_client* client, UIntPtr* cursor, paddock_entity* entity);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_find_entity(paddock_client* client, uint id, paddock_entity* entity);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_next_attribute(paddock_client* client, uint entity, UIntPtr* cursor, paddock_attribute* attribute);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_find_attribute(paddock_client* client, uint entity, sbyte* key, paddock_attribute* attribute);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_next_effect(paddock_client* client, uint entity, UIntPtr* cursor, paddock_effect* effect);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_get_boss(paddock_client* client, uint id, paddock_boss* boss);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_get_mark(paddock_client* client, uint id, paddock_mark* mark);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_mark_covers(paddock_client* client, uint id, PaddockVec3 feet);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_get_mesh(paddock_client* client, uint id, paddock_mesh* mesh);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_get_prop_mesh(paddock_client* client, sbyte* prop, paddock_mesh* mesh);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_get_shard_mesh(paddock_client* client, sbyte* prop, uint shard, paddock_mesh* mesh);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern long paddock_shown_score(paddock_client* client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_get_active_skill(paddock_client* client, paddock_skill* skill);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_next_cooldown(paddock_client* client, uint entity, UIntPtr* cursor, paddock_cooldown* cooldown);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_aim_at(paddock_client* client, uint target, PaddockAim* aim);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_aim_sphere(paddock_client* client, uint target, PaddockAim* aim);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_aim_throw(paddock_client* client, PaddockVec3 point, PaddockAim* aim);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern UIntPtr paddock_sphere_arc(paddock_client* client, PaddockAim aim, PaddockVec3* points, UIntPtr capacity);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern double paddock_capture_chance(paddock_client* client, uint target);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_get_prompt(paddock_client* client, PaddockCamera* camera, paddock_prompt* prompt);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_get_hold(paddock_client* client, paddock_hold* hold);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_attack(paddock_client* client, PaddockAim aim);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_use_skill(paddock_client* client, sbyte* skill, PaddockAim aim);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_throw_sphere(paddock_client* client, PaddockAim aim);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_take(paddock_client* client, uint target);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_put_down(paddock_client* client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_throw(paddock_client* client, PaddockAim aim);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_interact(paddock_client* client, uint target);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_cancel_job(paddock_client* client, uint station);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_release(paddock_client* client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_help_craft(paddock_client* client, uint station, ulong starter);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_fetch_leaderboard(paddock_client* client, sbyte* cursor);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_drop(paddock_client* client, int index, int count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_deposit(paddock_client* client, int index, int count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_withdraw(paddock_client* client, int index, int count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_container_swap(paddock_client* client, int from, int to);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_container_move(paddock_client* client, int from, int to);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_container_merge(paddock_client* client, int from, int to);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_container_split(paddock_client* client, int index, int count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_close_container(paddock_client* client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_use_item(paddock_client* client, int index);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_craft(paddock_client* client, uint station, sbyte* recipe, int units);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_close_menu(paddock_client* client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_accept_quest(paddock_client* client, sbyte* quest);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_turn_in_quest(paddock_client* client, sbyte* quest);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_switch_weapon(paddock_client* client, int step);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_respawn(paddock_client* client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_fast_travel(paddock_client* client, sbyte* stone);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_next_piece(paddock_client* client, UIntPtr* cursor, paddock_piece* piece);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_find_piece(paddock_client* client, uint id, paddock_piece* piece);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_pieces_version(paddock_client* client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern uint paddock_pick_piece(paddock_client* client, PaddockCamera* camera);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern uint paddock_count_falling(paddock_client* client, uint piece);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_aim_placement(paddock_client* client, sbyte* piece, PaddockCamera* camera, float turn, paddock_placement* placement);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern sbyte* paddock_preview(paddock_client* client, paddock_placement* placement, paddock_piece* ghost);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_build(paddock_client* client, paddock_placement* placement);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_demolish(paddock_client* client, uint piece, byte force);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_repair(paddock_client* client, uint piece);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_set_access(paddock_client* client, uint piece, sbyte* access);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_command(paddock_client* client, sbyte* name, sbyte* args_json);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_set_data(paddock_client* client, sbyte* key, sbyte* value_json);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_next_data(paddock_client* client, uint entity, UIntPtr* cursor, paddock_data* data);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern sbyte* paddock_find_data(paddock_client* client, uint entity, sbyte* key);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern sbyte* paddock_json_text(paddock_client* client, sbyte* json, sbyte* path);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern double paddock_json_number(paddock_client* client, sbyte* json, sbyte* path);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern UIntPtr paddock_json_count(paddock_client* client, sbyte* json, sbyte* path);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int paddock_selected_pal(paddock_client* client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_select_pal(paddock_client* client, int step);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_summon(paddock_client* client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_hold_partner_skill(paddock_client* client, byte held);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_order_work(paddock_client* client, sbyte* item, uint store, byte hurry);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_stop_work(paddock_client* client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_next_trait(paddock_client* client, uint entity, UIntPtr* cursor, paddock_trait* trait);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte paddock_next_evolution(paddock_client* client, sbyte* species, UIntPtr* cursor, paddock_evolution* evolution);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern sbyte* paddock_child_species(paddock_client* client, sbyte* mother, sbyte* father);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_evolve(paddock_client* client, ulong pal, sbyte* into);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_breed(paddock_client* client, uint station, ulong mother, ulong father);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_trade(paddock_client* client, uint target);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_trade_offer(paddock_client* client, paddock_item_count* items, UIntPtr item_count, ulong* pals, UIntPtr pal_count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_trade_accept(paddock_client* client, long revision);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_trade_cancel(paddock_client* client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_fetch(paddock_client* client, sbyte* name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_fetch_json(paddock_client* client, sbyte* name, sbyte* json);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_bag_swap(paddock_client* client, int from, int to);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_bag_move(paddock_client* client, int from, int to);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_bag_merge(paddock_client* client, int from, int to);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_bag_split(paddock_client* client, int index, int count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_bag_discard(paddock_client* client, int index, int count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_equip(paddock_client* client, int index, sbyte* slot);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_unequip(paddock_client* client, sbyte* slot);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_spend_points(paddock_client* client, sbyte* stat, int points);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_accept_quest_anywhere(paddock_client* client, sbyte* quest);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_abandon_quest(paddock_client* client, sbyte* quest);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_track_quest(paddock_client* client, sbyte* quest, byte tracked);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_claim_tier(paddock_client* client, sbyte* species, int tier);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_fetch_pal_box(paddock_client* client, ulong cursor);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_search_pal_box(paddock_client* client, paddock_box_query* query);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_deposit_pal(paddock_client* client, ulong pal);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_withdraw_pal(paddock_client* client, ulong pal);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_release_pal(paddock_client* client, ulong pal);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_rename_pal(paddock_client* client, ulong pal, sbyte* name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_send_json(paddock_client* client, sbyte* name, sbyte* json);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_play(paddock_client* client, ulong player_id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void paddock_stop_playing(paddock_client* client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_create_player(paddock_client* client, sbyte* world, sbyte* name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_rename_player(paddock_client* client, sbyte* name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_add_password(paddock_client* client, sbyte* name, sbyte* password);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_add_device(paddock_client* client, sbyte* device_id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_add_steam(paddock_client* client, sbyte* ticket);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_add_oidc(paddock_client* client, sbyte* id_token);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_remove_identity(paddock_client* client, ulong id, sbyte* password);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_change_password(paddock_client* client, sbyte* old_password, sbyte* password);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_create_world(paddock_client* client, sbyte* name, sbyte* settings_json);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_join_world(paddock_client* client, sbyte* invite);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_join_open_world(paddock_client* client, sbyte* world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_leave_world(paddock_client* client, sbyte* world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_fetch_world(paddock_client* client, sbyte* world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_fetch_world_members(paddock_client* client, sbyte* world, ulong cursor);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_rename_world(paddock_client* client, sbyte* world, sbyte* name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_change_world_settings(paddock_client* client, sbyte* world, sbyte* settings_json);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_replace_invite(paddock_client* client, sbyte* world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_remove_member(paddock_client* client, sbyte* world, ulong player_id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_ban_member(paddock_client* client, sbyte* world, ulong player_id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_unban_member(paddock_client* client, sbyte* world, ulong player_id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_transfer_world(paddock_client* client, sbyte* world, ulong player_id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_delete_world(paddock_client* client, sbyte* world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_restore_world(paddock_client* client, sbyte* world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_say(paddock_client* client, sbyte* channel, sbyte* text, ulong to);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_fetch_messages(paddock_client* client, sbyte* channel, ulong cursor);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_report_message(paddock_client* client, ulong message, sbyte* reason);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_block(paddock_client* client, ulong player_id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_unblock(paddock_client* client, ulong player_id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_create_group(paddock_client* client, sbyte* name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_fetch_group(paddock_client* client, ulong group);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_join_group(paddock_client* client, ulong group);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_decline_invitation(paddock_client* client, ulong group);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_leave_group(paddock_client* client, ulong group);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_invite_to_group(paddock_client* client, ulong group, ulong player_id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_remove_from_group(paddock_client* client, ulong group, ulong player_id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_promote_in_group(paddock_client* client, ulong group, ulong player_id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_demote_in_group(paddock_client* client, ulong group, ulong player_id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_transfer_group(paddock_client* client, ulong group, ulong player_id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong paddock_disband_group(paddock_client* client, ulong group);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern float paddock_units_per_metre(PaddockEngine engine);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern PaddockVec3 paddock_position_to_engine(PaddockEngine engine, PaddockVec3 position);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern PaddockVec3 paddock_position_from_engine(PaddockEngine engine, PaddockVec3 position);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern PaddockVec3 paddock_direction_to_engine(PaddockEngine engine, PaddockVec3 direction);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern PaddockVec3 paddock_direction_from_engine(PaddockEngine engine, PaddockVec3 direction);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern PaddockQuat paddock_rotation_to_engine(PaddockEngine engine, PaddockQuat rotation);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern PaddockQuat paddock_rotation_from_engine(PaddockEngine engine, PaddockQuat rotation);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern PaddockAim paddock_aim_to_engine(PaddockEngine engine, PaddockAim aim);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern PaddockAim paddock_aim_from_engine(PaddockEngine engine, PaddockAim aim);
    }
}
