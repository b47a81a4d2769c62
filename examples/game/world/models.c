#include "world/models.h"

static const Part person[] = {
    {BOX, {-0.32F, 0.2F, 0}, {0.24F, 0.2F, 0.26F}, CLOTH, 0.5F, 0},
    {BOX, {0.32F, 0.2F, 0}, {0.24F, 0.2F, 0.26F}, CLOTH, -0.5F, 0},
    {BOX, {0, 0.58F, 0}, {0.62F, 0.18F, 0.38F}, TINT, 0, 0.15F},
    {BALL, {-0.88F, 0.55F, 0}, {0.24F, 0.15F, 0.26F}, SKIN, -0.5F, 1.4F},
    {BALL, {0.88F, 0.55F, 0}, {0.24F, 0.15F, 0.26F}, SKIN, 0.5F, 0},
    {BALL, {0, 0.88F, 0}, {0.55F, 0.125F, 0.55F}, SKIN, 0, 0.15F},
    {BALL, {0, 0.93F, -0.1F}, {0.6F, 0.1F, 0.58F}, BARK, 0, 0.15F},
    {BOX, {-0.2F, 0.89F, 0.5F}, {0.06F, 0.018F, 0.05F}, INK, 0, 0.15F},
    {BOX, {0.2F, 0.89F, 0.5F}, {0.06F, 0.018F, 0.05F}, INK, 0, 0.15F},
    {0},
};

static const Part hat[] = {
    {CONE, {0, 1.03F, 0}, {1.05F, 0.07F, 1.05F}, STRAW, 0, 0.15F},
    {0},
};

static const Part vest[] = {
    {BOX, {0, 0.6F, 0}, {0.68F, 0.14F, 0.45F}, WOOD, 0, 0.15F},
    {0},
};

static const Part shield[] = {
    {BALL, {1.15F, 0.55F, 0}, {0.12F, 0.18F, 0.7F}, WOOD, 0.5F, 0},
    {0},
};

static const Part weapon[] = {
    {BOX, {-0.88F, 0.46F, 0.8F}, {0.07F, 0.016F, 1}, WOOD, -0.5F, 1.4F},
    {BOX, {-0.88F, 0.46F, 1.7F}, {0.1F, 0.07F, 0.25F}, STEEL, -0.5F, 1.4F},
    {0},
};

static const Part glider[] = {
    {CONE, {0, 1.25F, 0}, {3.5F, 0.08F, 1.8F}, RED, 0, 0},
    {0},
};

static const Part bush[] = {
    {BALL, {0, 0.45F, 0}, {1.1F, 0.48F, 1.1F}, LEAF, 0, 0},
    {BALL, {0.7F, 0.25F, 0.4F}, {0.7F, 0.28F, 0.7F}, 0x4c9a4a, 0, 0},
    {BALL, {-0.7F, 0.25F, -0.3F}, {0.7F, 0.28F, 0.7F}, 0x4c9a4a, 0, 0},
    {BALL, {0.3F, 0.86F, -0.4F}, {0.18F, 0.09F, 0.18F}, TINT, 0, 0},
    {BALL, {-0.4F, 0.62F, -0.9F}, {0.18F, 0.09F, 0.18F}, TINT, 0, 0},
    {BALL, {0.6F, 0.45F, -0.9F}, {0.18F, 0.09F, 0.18F}, TINT, 0, 0},
    {BALL, {0.9F, 0.68F, 0.2F}, {0.18F, 0.09F, 0.18F}, TINT, 0, 0},
    {BALL, {-0.8F, 0.72F, 0.3F}, {0.18F, 0.09F, 0.18F}, TINT, 0, 0},
    {BALL, {-0.1F, 0.55F, 1.05F}, {0.18F, 0.09F, 0.18F}, TINT, 0, 0},
    {0},
};

static const Part coins[] = {
    {CYLINDER, {0, 0.25F, 0}, {0.75F, 0.25F, 0.75F}, TINT, 0, 0},
    {CYLINDER, {0.2F, 0.58F, 0}, {0.75F, 0.07F, 0.75F}, TINT, 0, 0},
    {CYLINDER, {-1.2F, 0.1F, -0.6F}, {0.75F, 0.1F, 0.75F}, TINT, 0, 0},
    {0},
};

static const Part campfire[] = {
    {CYLINDER, {0, 0.08F, 0}, {1.1F, 0.08F, 1.1F}, STONE, 0, 0},
    {BOX, {0, 0.24F, 0}, {0.9F, 0.1F, 0.14F}, BARK, 0, 0},
    {BOX, {0, 0.24F, 0}, {0.14F, 0.1F, 0.9F}, BARK, 0, 0},
    {CONE, {0, 0.85F, 0}, {0.55F, 0.55F, 0.55F}, FLAME, 0, 0},
    {CONE, {0.3F, 0.62F, -0.3F}, {0.35F, 0.32F, 0.35F}, TINT, 0, 0},
    {0},
};

static const Part nest[] = {
    {CYLINDER, {0, 0.2F, 0}, {1.1F, 0.2F, 1.1F}, STRAW, 0, 0},
    {CYLINDER, {0, 0.22F, 0}, {0.8F, 0.2F, 0.8F}, BARK, 0, 0},
    {BALL, {0.15F, 0.62F, 0}, {0.3F, 0.36F, 0.3F}, CREAM, 0, 0},
    {0},
};

static const Part fire_pit[] = {
    {CYLINDER, {0, 0.15F, 0}, {1.1F, 0.15F, 1.1F}, STONE, 0, 0},
    {CYLINDER, {0, 0.17F, 0}, {0.85F, 0.15F, 0.85F}, INK, 0, 0},
    {BOX, {0, 0.42F, 0}, {0.7F, 0.12F, 0.12F}, BARK, 0, 0},
    {BOX, {0, 0.42F, 0}, {0.12F, 0.12F, 0.7F}, BARK, 0, 0},
    {0},
};

static const Part pit_flames[] = {
    {CONE, {0, 1.3F, 0}, {0.55F, 0.85F, 0.55F}, FLAME, 0, 0},
    {CONE, {0.3F, 0.95F, -0.3F}, {0.35F, 0.5F, 0.35F}, TINT, 0, 0},
    {0},
};

static const Part beacon[] = {
    {CYLINDER, {0, 0.06F, 0}, {1, 0.06F, 1}, STONE, 0, 0},
    {CYLINDER, {0, 0.45F, 0}, {0.35F, 0.35F, 0.35F}, WOOD, 0, 0},
    {CYLINDER, {0, 0.84F, 0}, {0.9F, 0.06F, 0.9F}, CLOTH, 0, 0},
    {0},
};

static const Part beacon_flames[] = {
    {CONE, {0, 1.1F, 0}, {0.7F, 0.2F, 0.7F}, FLAME, 0, 0},
    {CONE, {0.35F, 1.02F, -0.35F}, {0.4F, 0.12F, 0.4F}, TINT, 0, 0},
    {0},
};

static const Part tree[] = {
    {CYLINDER, {0, 0.2F, 0}, {0.7F, 0.22F, 0.7F}, BARK, 0, 0},
    {CONE, {0, 0.62F, 0}, {3.6F, 0.22F, 3.6F}, LEAF, 0, 0},
    {CONE, {0, 0.84F, 0}, {2.5F, 0.18F, 2.5F}, 0x4c9a4a, 0, 0},
    {0},
};

static const Part rock[] = {
    {GEM, {0, 0.3F, 0}, {1.25F, 0.65F, 1.15F}, STONE, 0, 0},
    {GEM, {0.8F, 0.1F, 0.5F}, {0.6F, 0.3F, 0.6F}, STONE, 0, 0},
    {0},
};

static const Part seam[] = {
    {GEM, {0, 0.25F, 0}, {1.25F, 0.55F, 1.15F}, 0x6c6a70, 0, 0},
    {GEM, {0.4F, 0.7F, 0.3F}, {0.35F, 0.35F, 0.35F}, TINT, 0, 0},
    {GEM, {-0.6F, 0.5F, -0.3F}, {0.4F, 0.3F, 0.4F}, TINT, 0, 0},
    {0},
};

static const Part item[] = {
    {GEM, {0, 0.6F, 0}, {1, 0.5F, 1}, TINT, 0, 0},
    {0},
};

static const Part bench[] = {
    {BOX, {0, 0.82F, 0}, {1.1F, 0.07F, 0.65F}, WOOD, 0, 0},
    {BOX, {-0.85F, 0.38F, 0}, {0.1F, 0.38F, 0.55F}, BARK, 0, 0},
    {BOX, {0.85F, 0.38F, 0}, {0.1F, 0.38F, 0.55F}, BARK, 0, 0},
    {BOX, {0.45F, 1, 0}, {0.28F, 0.11F, 0.18F}, STEEL, 0, 0},
    {GEM, {-0.5F, 1.02F, 0}, {0.18F, 0.15F, 0.18F}, TINT, 0, 0},
    {0},
};

static const Part chest[] = {
    {BOX, {0, 0.35F, 0}, {1, 0.35F, 0.7F}, WOOD, 0, 0},
    {BOX, {0, 0.85F, 0}, {1.06F, 0.15F, 0.76F}, BARK, 0, 0},
    {BOX, {0, 0.68F, 0.76F}, {0.14F, 0.14F, 0.06F}, GOLD, 0, 0},
    {0},
};

static const Part bolt[] = {
    {BALL, {0, 0, 0}, {1, 0.5F, 1.6F}, 0xff9a3c, 0, 0},
    {0},
};

static const Part sphere[] = {
    {BALL, {0, 0, 0}, {1, 0.5F, 1}, BLUE, 0, 0},
    {CYLINDER, {0, 0, 0}, {1.08F, 0.08F, 1.08F}, GOLD, 0, 0},
    {0},
};

static const Part footing[] = {
    {BOX, {0, 0.04F, 0}, {0.8F, 0.05F, 0.8F}, STONE, 0, 0},
    {BOX, {-0.6F, 0.25F, -0.6F}, {0.07F, 0.25F, 0.07F}, WOOD, 0, 0},
    {BOX, {0.6F, 0.18F, 0.6F}, {0.07F, 0.18F, 0.07F}, WOOD, 0, 0},
    {BOX, {0.6F, 0.25F, -0.6F}, {0.07F, 0.25F, 0.07F}, WOOD, 0, 0},
    {0},
};

static const Part tower[] = {
    {BOX, {0, 0.35F, 0}, {0.55F, 0.35F, 0.55F}, WOOD, 0, 0},
    {BOX, {0, 0.74F, 0}, {0.8F, 0.05F, 0.8F}, BARK, 0, 0},
    {CONE, {0, 0.95F, 0}, {1.1F, 0.15F, 1.1F}, RED, 0, 0},
    {0},
};

static const Part stone[] = {
    {BOX, {0, 0.38F, 0}, {0.75F, 0.4F, 0.5F}, STONE, 0, 0},
    {GEM, {0, 0.92F, 0}, {0.5F, 0.13F, 0.5F}, BLUE, 0, 0},
    {0},
};

static const Part gate[] = {
    {BOX, {-1.4F, 0.6F, 0}, {0.3F, 0.6F, 0.35F}, STONE, 0, 0},
    {BOX, {1.4F, 0.6F, 0}, {0.3F, 0.6F, 0.35F}, STONE, 0, 0},
    {BOX, {0, 1.28F, 0}, {1.9F, 0.09F, 0.45F}, STONE, 0, 0},
    {BOX, {0, 0.6F, 0}, {1.1F, 0.6F, 0.05F}, TINT, 0, 0},
    {0},
};

static const Part lever[] = {
    {BOX, {0, 0.1F, 0}, {0.6F, 0.1F, 0.6F}, STONE, 0, 0},
    {CYLINDER, {0, 0.4F, 0}, {0.08F, 0.25F, 0.08F}, STEEL, 0, 0},
    {GEM, {0, 0.7F, 0}, {0.25F, 0.08F, 0.25F}, TINT, 0, 0},
    {0},
};

static const Part plain[] = {
    {CYLINDER, {0, 0.5F, 0}, {1, 0.5F, 1}, TINT, 0, 0},
    {0},
};

static const struct {
    const char *kind;
    const char *variant; /* "" for any other */
    const Part *parts;
} models[] = {
    {"player", "", person},
    {"giver", "", person},
    {"gear", "head", hat},
    {"gear", "body", vest},
    {"gear", "shield", shield},
    {"gear", "weapon", weapon},
    {"gear", "glider", glider},
    {"node", "berry_bush", bush},
    {"item", "gold", coins},
    {"station", "campfire", campfire},
    {"station", "nest", nest},
    {"node", "tree", tree},
    {"node", "rock", rock},
    {"node", "", seam},
    {"item", "", item},
    {"station", "", bench},
    {"container", "", chest},
    {"projectile", "sphere", sphere},
    {"projectile", "", bolt},
    {"site", "built", tower},
    {"site", "", footing},
    {"travel_stone", "", stone},
    {"entrance", "", gate},
    {"portal", "", gate},
    {"lever", "", lever},
    {"object", "shopkeeper", person},
    {"object", "fire_pit", fire_pit},
    {"object", "beacon", beacon},
    {"flames", "beacon", beacon_flames},
    {"flames", "", pit_flames},
};

const Part *model_find(const char *kind, const char *variant)
{
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        if (same(models[i].kind, kind) && (!*models[i].variant || same(models[i].variant, variant)))
            return models[i].parts;
    }
    return plain;
}
