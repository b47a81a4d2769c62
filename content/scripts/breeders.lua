-- Word of a fine creature for the whole zone, as it hatches, evolves or changes hands.

local FINE_TALENTS = 240 -- of 300

local function announce(player, pal, how)
    local talents = pal.talents.hp + pal.talents.attack + pal.talents.defence
    if talents < FINE_TALENTS or not player:exists() then return end
    paddock.broadcast("fine_creature", {owner = player.name, species = pal.species, how = how})
end

paddock.on("birth", function(player, pal) announce(player, pal, "hatched") end)

paddock.on("evolution", function(player, pal) announce(player, pal, "evolved") end)

paddock.on("trade", function(player, other, gave, got)
    for _, pal in ipairs(got.pals) do announce(player, pal, "traded") end
    for _, pal in ipairs(gave.pals) do announce(other, pal, "traded") end
end)
