-- An achievement for many kills, and word of a boss's fall for players and for the feed.

local KILLS = 25

local function count_kill(player)
    player:transact{add = {kills = 1}}
    if not player:exists() or player:data("title") or (player:data("kills") or 0) < KILLS then return end
    local is_new = player:transact{
        once = "achievement:hunter",
        give = {gold = 100},
        set = {title = "Hunter"},
        emit = {{name = "achievement", data = {player_id = tostring(player.player_id), key = "hunter"}}},
    }
    if is_new then player:send("achievement", {name = "Hunter"}) end
end

paddock.on("kill", function(players)
    for _, player in ipairs(players) do count_kill(player) end
end)

paddock.on("kill", function(players, creature)
    if not paddock.content("species", creature.species).boss then return end
    local news = {species = creature.species, level = creature.level, hunters = #players}
    paddock.broadcast("boss_down", news)
    paddock.emit("boss_down", news)
end)
