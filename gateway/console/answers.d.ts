/* The admin API's answers. Written by make_types.py: do not edit. */

declare namespace Api {
  type AccountPage = {
    players: AccountView[];
    next_cursor?: string;
  };

  type AccountView = {
    player_id: Id;
    account_id: Id;
    name: string;
    world: string;
    created_at_ms: number;
    identities: IdentityView[];
    ban?: Ban;
    other_players?: OwnPlayer[];
  };

  type AdminIdentity = {
    id?: Id;
    name: string;
    role: AdminRole;
  };

  type AdminLogEntry = {
    id: Id;
    at_ms: number;
    admin: AdminIdentity;
    route: string;
    path: string;
    player_id?: Id;
    body?: string;
    status?: number;
    outcome: string;
    player_name?: string;
  };

  type AdminLogPage = {
    entries: AdminLogEntry[];
    next_cursor?: Id;
  };

  type AdminRole = "admin" | "moderator" | "viewer" | "backend";

  type AdminToken = {
    id: Id;
    name: string;
    role: AdminRole;
    created_at_ms: number;
    token?: string;
  };

  type AdminTokens = {
    tokens: AdminToken[];
  };

  type AttributeView = {
    attribute: string;
    value: number;
    max?: number;
  };

  type AuditProblem = {
    check: string;
    detail: string;
  };

  type AuditReport = {
    ok: boolean;
    problems: AuditProblem[];
    pending: number;
  };

  type BagStack = {
    item: string;
    count: number;
    instance?: Id;
  };

  type Ban = {
    reason: string;
    expires_at_ms?: number;
  };

  type BoxOrder = "id" | "species" | "level" | "sex" | "hp" | "attack" | "defence" | "talents" | "traits";

  type ChatChannel = "near" | "world" | "group" | "direct";

  type ChatMessage = {
    channel: ChatChannel;
    from: Id;
    name: string;
    text: string;
    id?: Id;
    to?: Id;
    at_ms: number;
  };

  type DataEntry = {
    key: string;
    value: unknown;
  };

  type Destination = {
    zone: string;
    position: Position;
  };

  type DownProcess = {
    name: string;
    role: Role;
    silent_ms: number;
  };

  type EffectView = {
    effect: string;
    stacks: number;
    remaining_s?: number;
  };

  type EggView = {
    id: Id;
    hatches_at_ms: number;
  };

  type EntityChoice = {
    id: Id;
  };

  type EntityKind = "player" | "creature" | "node" | "item" | "station" | "container" | "giver" | "projectile" | "prop" | "shard" | "site" | "travel_stone" | "mark" | "entrance" | "lever" | "portal" | "object" | "piece";

  type EntityListing = {
    entities: EntitySummary[];
    next_cursor?: Id;
  };

  type EntitySummary = {
    id: Id;
    kind: EntityKind;
    type: string;
    position: Position;
    hp?: number;
    player_id?: Id;
    name?: string;
    max_hp?: number;
    level?: number;
    sex?: Sex;
    talents?: Talents;
    traits?: PalTrait[];
  };

  type FeedEvent = {
    id: Id;
    name: string;
    world: string;
    at_ms: number;
    data: unknown;
  };

  type FeedPage = {
    events: FeedEvent[];
    next_cursor: Id;
  };

  type GivenSex = "any" | "female" | "male";

  type GroupMember = {
    player_id: Id;
    name: string;
    rank: GroupRank;
    joined_at_ms: number;
    online: boolean;
    zone?: string;
  };

  type GroupPage = {
    groups: GroupSummary[];
    next_cursor?: Id;
  };

  type GroupRank = "member" | "officer" | "leader";

  type GroupStanding = {
    id?: Id;
    name?: string;
    rank?: GroupRank;
    invitations: Invitation[];
  };

  type GroupSummary = {
    id: Id;
    name: string;
    world: string;
    created_at_ms: number;
    members: number;
    leader: Id;
  };

  type GroupView = {
    id: Id;
    name: string;
    world: string;
    created_at_ms: number;
    members: GroupMember[];
  };

  type HandlerView = {
    name: string;
    file: string;
    line: number;
    calls: number;
    errors: number;
    seconds: number;
  };

  type Id = string;

  type IdentityView = {
    id: Id;
    provider: Provider;
    name?: string;
    added_at_ms: number;
  };

  type Inspection = {
    player_id: Id;
    account_id: Id;
    name: string;
    world: string;
    created_at_ms: number;
    identities: IdentityView[];
    ban?: Ban;
    other_players?: OwnPlayer[];
    online?: boolean;
    location?: Location;
    progress?: ProgressView;
    inventory?: InventoryView;
    party?: PartyView;
    quests?: QuestLog;
    data?: Record<string, unknown>;
  };

  type InventoryView = {
    version: number;
    bag: BagStack[];
    equipment: Record<string, {
      item: string;
      instance?: Id;
    }>;
    owed: OwedItem[];
    active_weapon: string;
    weight: number;
    stranded?: StrandedItem[];
  };

  type Invitation = {
    group: Id;
    name: string;
    from: Id;
    expires_at_ms: number;
  };

  type ItemHistory = {
    moves: ItemMove[];
    next_cursor?: Id;
  };

  type ItemMove = {
    id: Id;
    at_ms: number;
    from: string;
    to: string;
    item: string;
    count: number;
    instance?: Id;
    reason: string;
    op: string;
  };

  type Keys = Record<string, string[]>;

  type KickResult = {
    was_online: boolean;
  };

  type Location = {
    zone?: string;
    position?: Position;
    hp?: number;
    dead?: boolean;
    status?: StatusView;
  };

  type MemberPage = {
    members: WorldMember[];
    next_cursor?: Id;
  };

  type MessagePage = {
    messages: ChatMessage[];
    next_cursor?: Id;
  };

  type MessageReport = {
    player_id: Id;
    reason: string;
    at_ms: number;
  };

  type Mute = {
    reason: string;
    expires_at_ms?: number;
  };

  type NamedPlayer = {
    player_id: Id;
    name: string;
  };

  type NodeListing = {
    nodes: NodeStatus[];
    down: DownProcess[];
  };

  type NodeState = "live" | "draining" | "drained";

  type NodeStatus = {
    name: string;
    role: Role;
    state: NodeState;
    ready: boolean;
    health_address: string;
    silent_ms: number;
    zones: number;
    players: number;
    tick_mean_ms: number;
    tick_worst_ms: number;
    content: string;
    no_other_node?: boolean;
  };

  type Nothing = object;

  type ObjectiveView = {
    progress: number;
    required: number;
  };

  type Outline = {
    position: Position;
    size: Position;
    yaw: number;
  };

  type OwedItem = {
    item: string;
    count: number;
  };

  type OwnPlayer = {
    player_id: Id;
    name: string;
    world: string;
  };

  type PackFault = {
    file: string;
    line: number;
    place: string;
    cause: string;
    process?: string;
  };

  type PackHash = {
    hash: string;
  };

  type PalBoxPage = {
    pals: PalView[];
    total: number;
    capacity: number;
    next_cursor?: Id;
    matches: number;
  };

  type PalChoice = {
    pal: Id;
  };

  type PalHistory = {
    moves: PalMove[];
    next_cursor?: Id;
  };

  type PalMove = {
    id: Id;
    at_ms: number;
    kind: PalMoveKind;
    pal: Id;
    from?: Id;
    to?: Id;
    species: string;
    level: number;
    op: string;
    trade_id?: Id;
    mother?: Id;
    father?: Id;
  };

  type PalMoveKind = "capture" | "breeding" | "birth" | "grant" | "evolution" | "trade" | "release" | "removal" | "erasure";

  type PalTrait = {
    trait: string;
  };

  type PalView = {
    id: Id;
    species: string;
    level: number;
    xp: number;
    name?: string;
    hp_lost?: number;
    revives_at_ms?: number;
    sex: Sex;
    talents: Talents;
    traits: PalTrait[];
    rests_until_ms?: number;
    reserved?: boolean;
  };

  type PartyView = {
    player_id: Id;
    version: number;
    pals: PalView[];
    selected: number;
    out?: Id;
    eggs?: EggView[];
    has_births?: boolean;
  };

  type PlayerBan = {
    player_id: Id;
    ban?: Ban;
  };

  type PlayerExport = {
    player_id: Id;
    tables: Record<string, object[]>;
    cut: string[];
  };

  type PlayerMute = {
    player_id: Id;
    mute?: Mute;
  };

  type PlayerNames = {
    players: NamedPlayer[];
  };

  type PlayerReceipt = {
    player_id: Id;
  };

  type Position = [number, number, number];

  type Problem = {
    type: string;
    title: string;
    status: number;
    code: string;
    detail: string;
    reason?: string;
    expires_at_ms?: number;
    problems?: PackFault[];
    warnings?: PackFault[];
  };

  type ProgressView = {
    level: number;
    xp: number;
    xp_needed: number;
    score: number;
    stat_points: number;
    stats: StatsView;
    spent_points?: SpentPoints[];
  };

  type Provider = "password" | "device" | "steam" | "oidc";

  type QuestLog = {
    quests: QuestView[];
    stranded: StrandedQuest[];
  };

  type QuestState = "active" | "ready" | "completed";

  type QuestView = {
    quest: string;
    state: QuestState;
    step: number;
    objectives: ObjectiveView[];
    tracked: boolean;
  };

  type ReloadReport = {
    hash: string;
    changed: boolean;
    running: string[];
    behind: string[];
    warnings: PackFault[];
  };

  type ReportPage = {
    reported: ReportedMessage[];
    next_cursor?: Id;
  };

  type ReportedMessage = {
    message: ChatMessage;
    world: string;
    reports: MessageReport[];
  };

  type ResetCode = {
    id: Id;
    code: string;
    expires_at_ms: number;
  };

  type Role = "accounts" | "inventory" | "pals" | "quests" | "crafting" | "world" | "social" | "gateway" | "sim-node";

  type ScriptErrorView = {
    handler: string;
    file: string;
    line: number;
    message: string;
    traceback: string;
    count: number;
    at_ms: number;
  };

  type ScriptReport = {
    memory_bytes: number;
    handlers: HandlerView[];
    errors: ScriptErrorView[];
    timers: number;
    queued: number;
    waiting: number;
  };

  type Sex = "female" | "male";

  type Shutdown = {
    at_ms?: number;
    message?: string;
  };

  type Spawned = {
    id: Id;
  };

  type SpentPoints = {
    stat: string;
    points: number;
  };

  type StatsView = {
    hp: number;
    attack: number;
    defence: number;
    stamina: number;
    run_speed: number;
    jump_speed: number;
    work_speed: number;
    max_weight: number;
  };

  type StatusView = {
    effects: EffectView[];
    attributes: AttributeView[];
  };

  type StrandedItem = {
    item: string;
  };

  type StrandedQuest = {
    quest: string;
    state: QuestState;
    step: string;
  };

  type StructureCell = {
    x: number;
    level: number;
    z: number;
  };

  type StructureChoice = {
    id: Id;
  };

  type StructurePage = {
    structures: StructureSummary[];
    next_cursor?: string;
  };

  type StructureSummary = {
    id: Id;
    zone: string;
    owner: Id;
    owner_name: string;
    is_shared: boolean;
    position: Position;
    yaw: number;
    pieces: number;
    furniture: number;
    least_cell: StructureCell;
    greatest_cell: StructureCell;
  };

  type Talents = {
    hp: number;
    attack: number;
    defence: number;
  };

  type Terrain = {
    heights_cm: number[];
    map: string;
    size_m: number;
    samples: number;
    spawn: Position;
    obstacles: Outline[];
  };

  type TimeOfDay = {
    hour: number;
    day_s: number;
  };

  type WantedState = "active" | "ready" | "completed" | "not_taken";

  type WebhookState = "off" | "on" | "failing";

  type WebhookStatus = {
    state: WebhookState;
    waiting: number;
    oldest_waiting_at_ms?: number;
    delivered_at_ms?: number;
    failures: number;
    error?: string;
    skipped_at_ms?: number;
  };

  type WorldDataPage = {
    entries: DataEntry[];
    next_cursor?: string;
  };

  type WorldListing = {
    worlds: WorldView[];
    next_cursor?: string;
  };

  type WorldMember = {
    player_id: Id;
    name: string;
    joined_at_ms: number;
    is_owner: boolean;
    is_online: boolean;
    is_banned: boolean;
  };

  type WorldSettings = {
    max_players: number;
    xp_rate: number;
    drop_rate: number;
    capture_rate: number;
    damage_dealt_rate: number;
    damage_taken_rate: number;
    day_s: number;
    pvp: boolean;
  };

  type WorldView = {
    id: string;
    name: string;
    is_open: boolean;
    is_owner: boolean;
    invite?: string;
    player_id?: Id;
    settings: WorldSettings;
    members: number;
    online: number;
    created_at_ms: number;
    restorable_until_ms?: number;
    owner_player_id?: Id;
  };

  type ZoneListing = {
    zones: ZoneStatus[];
  };

  type ZoneSaved = {
    tick: number;
  };

  type ZoneState = "unowned" | "loading" | "running" | "moving" | "asleep" | "unloaded";

  type ZoneStatus = {
    zone: string;
    world: string;
    map: string;
    state: ZoneState;
    node: string;
    moving_to?: string;
    epoch: number;
    players: number;
    capacity: number;
    is_instance: boolean;
  };
}
