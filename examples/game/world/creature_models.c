/* A shape for each species of the default pack. */

#include "world/models.h"

static const Part sprout[] = {
    {BALL, {0, 0.36F, 0}, {0.95F, 0.32F, 0.95F}, TINT, 0, 0.4F},
    {CONE, {0, 0.7F, 0}, {0.45F, 0.12F, 0.45F}, TINT, 0, 0.4F},
    {CYLINDER, {0, 0.85F, 0}, {0.07F, 0.1F, 0.07F}, LEAF, 0, 0.4F},
    {BALL, {-0.55F, 0.97F, 0}, {0.55F, 0.04F, 0.3F}, LEAF, 0, 0.4F},
    {BALL, {0.55F, 0.97F, 0}, {0.55F, 0.04F, 0.3F}, LEAF, 0, 0.4F},
    {BALL, {-0.3F, 0.43F, 0.9F}, {0.11F, 0.05F, 0.08F}, INK, 0, 0.8F},
    {BALL, {0.3F, 0.43F, 0.9F}, {0.11F, 0.05F, 0.08F}, INK, 0, 0.8F},
    {BALL, {-0.45F, 0.05F, 0.2F}, {0.28F, 0.07F, 0.36F}, BARK, 0.4F, 0},
    {BALL, {0.45F, 0.05F, 0.2F}, {0.28F, 0.07F, 0.36F}, BARK, -0.4F, 0},
    {0},
};

static const Part bramble[] = {
    {BALL, {0, 0.42F, 0}, {1, 0.3F, 0.9F}, LEAF, 0, 0.4F},
    {BALL, {0, 0.76F, 0.25F}, {0.55F, 0.15F, 0.55F}, TINT, 0, 0.8F},
    {BALL, {-0.22F, 0.78F, 0.76F}, {0.088F, 0.04F, 0.064F}, INK, 0, 0.8F},
    {BALL, {0.22F, 0.78F, 0.76F}, {0.088F, 0.04F, 0.064F}, INK, 0, 0.8F},
    {BALL, {-1.05F, 0.42F, 0.3F}, {0.24F, 0.2F, 0.26F}, TINT, 0.4F, 1},
    {BALL, {1.05F, 0.42F, 0.3F}, {0.24F, 0.2F, 0.26F}, TINT, -0.4F, 1},
    {CONE, {-0.7F, 0.72F, -0.1F}, {0.13F, 0.13F, 0.13F}, BARK, 0, 0.4F},
    {CONE, {0.7F, 0.72F, -0.1F}, {0.13F, 0.13F, 0.13F}, BARK, 0, 0.4F},
    {CONE, {0, 0.72F, -0.6F}, {0.14F, 0.14F, 0.14F}, BARK, 0, 0.4F},
    {GEM, {0, 0.96F, 0.2F}, {0.34F, 0.08F, 0.34F}, 0xe8589c, 0, 0.8F},
    {CYLINDER, {-0.45F, 0.09F, 0}, {0.24F, 0.1F, 0.24F}, BARK, 0.4F, 0},
    {CYLINDER, {0.45F, 0.09F, 0}, {0.24F, 0.1F, 0.24F}, BARK, -0.4F, 0},
    {0},
};

static const Part fleece[] = {
    {BALL, {0, 0.52F, -0.15F}, {0.95F, 0.3F, 1.05F}, TINT, 0, 0.4F},
    {BALL, {-0.55F, 0.66F, -0.3F}, {0.48F, 0.2F, 0.55F}, TINT, 0, 0.4F},
    {BALL, {0.55F, 0.66F, -0.3F}, {0.48F, 0.2F, 0.55F}, TINT, 0, 0.4F},
    {BALL, {0, 0.8F, 0.15F}, {0.5F, 0.18F, 0.55F}, TINT, 0, 0.4F},
    {BALL, {0, 0.58F, 0.95F}, {0.36F, 0.17F, 0.42F}, CLOTH, 0, 1},
    {BALL, {-0.17F, 0.64F, 1.3F}, {0.077F, 0.035F, 0.056F}, WHITE, 0, 0.8F},
    {BALL, {0.17F, 0.64F, 1.3F}, {0.077F, 0.035F, 0.056F}, WHITE, 0, 0.8F},
    {BALL, {-0.45F, 0.68F, 0.85F}, {0.18F, 0.11F, 0.22F}, STRAW, 0, 1},
    {BALL, {0.45F, 0.68F, 0.85F}, {0.18F, 0.11F, 0.22F}, STRAW, 0, 1},
    {BOX, {-0.42F, 0.14F, 0.45F}, {0.1F, 0.14F, 0.1F}, CLOTH, 0.4F, 0},
    {BOX, {0.42F, 0.14F, 0.45F}, {0.1F, 0.14F, 0.1F}, CLOTH, -0.4F, 0},
    {BOX, {-0.42F, 0.14F, -0.7F}, {0.1F, 0.14F, 0.1F}, CLOTH, -0.4F, 0},
    {BOX, {0.42F, 0.14F, -0.7F}, {0.1F, 0.14F, 0.1F}, CLOTH, 0.4F, 0},
    {0},
};

static const Part ember[] = {
    {BALL, {0, 0.3F, -0.1F}, {0.62F, 0.2F, 0.95F}, TINT, 0, 0.4F},
    {BALL, {0, 0.56F, 0.65F}, {0.58F, 0.2F, 0.52F}, TINT, 0, 0.8F},
    {BALL, {0, 0.5F, 1.15F}, {0.22F, 0.07F, 0.26F}, CREAM, 0, 0.8F},
    {BALL, {-0.25F, 0.62F, 1.08F}, {0.11F, 0.05F, 0.08F}, INK, 0, 0.8F},
    {BALL, {0.25F, 0.62F, 1.08F}, {0.11F, 0.05F, 0.08F}, INK, 0, 0.8F},
    {CONE, {-0.35F, 0.85F, 0.6F}, {0.22F, 0.15F, 0.14F}, RED, 0, 0.8F},
    {CONE, {0.35F, 0.85F, 0.6F}, {0.22F, 0.15F, 0.14F}, RED, 0, 0.8F},
    {CONE, {0, 0.66F, -1.1F}, {0.42F, 0.32F, 0.42F}, FLAME, 0, 0.4F},
    {CONE, {0, 0.56F, -1.3F}, {0.28F, 0.2F, 0.28F}, GOLD, 0, 0.4F},
    {BOX, {-0.35F, 0.08F, 0.4F}, {0.13F, 0.08F, 0.16F}, BARK, 0.4F, 0},
    {BOX, {0.35F, 0.08F, 0.4F}, {0.13F, 0.08F, 0.16F}, BARK, -0.4F, 0},
    {BOX, {-0.35F, 0.08F, -0.6F}, {0.13F, 0.08F, 0.16F}, BARK, -0.4F, 0},
    {BOX, {0.35F, 0.08F, -0.6F}, {0.13F, 0.08F, 0.16F}, BARK, 0.4F, 0},
    {0},
};

static const Part pyrelisk[] = {
    {BALL, {0, 0.34F, -0.1F}, {0.75F, 0.24F, 0.9F}, TINT, 0, 0.4F},
    {BALL, {0, 0.32F, 0.3F}, {0.5F, 0.19F, 0.56F}, STRAW, 0, 0.4F},
    {CYLINDER, {0, 0.62F, 0.35F}, {0.26F, 0.16F, 0.26F}, TINT, 0, 0.6F},
    {BALL, {0, 0.82F, 0.65F}, {0.38F, 0.11F, 0.62F}, TINT, 0, 1},
    {BALL, {-0.26F, 0.86F, 1.02F}, {0.088F, 0.04F, 0.064F}, INK, 0, 0.8F},
    {BALL, {0.26F, 0.86F, 1.02F}, {0.088F, 0.04F, 0.064F}, INK, 0, 0.8F},
    {CONE, {-0.2F, 0.98F, 0.35F}, {0.1F, 0.09F, 0.1F}, CREAM, 0, 1},
    {CONE, {0.2F, 0.98F, 0.35F}, {0.1F, 0.09F, 0.1F}, CREAM, 0, 1},
    {GEM, {-1, 0.58F, -0.3F}, {0.6F, 0.17F, 0.08F}, RED, 0, 0.4F},
    {GEM, {1, 0.58F, -0.3F}, {0.6F, 0.17F, 0.08F}, RED, 0, 0.4F},
    {BALL, {0, 0.18F, -1.2F}, {0.22F, 0.08F, 0.65F}, TINT, 0, 0},
    {CONE, {0, 0.36F, -1.8F}, {0.25F, 0.18F, 0.25F}, FLAME, 0, 0},
    {BOX, {-0.5F, 0.08F, 0.1F}, {0.2F, 0.08F, 0.32F}, BARK, 0.4F, 0},
    {BOX, {0.5F, 0.08F, 0.1F}, {0.2F, 0.08F, 0.32F}, BARK, -0.4F, 0},
    {0},
};

static const Part spark[] = {
    {BALL, {0, 0.5F, -0.15F}, {0.5F, 0.14F, 0.9F}, TINT, 0, 0.4F},
    {CYLINDER, {0, 0.66F, 0.55F}, {0.17F, 0.13F, 0.17F}, TINT, 0, 0.6F},
    {BALL, {0, 0.8F, 0.75F}, {0.24F, 0.07F, 0.38F}, TINT, 0, 0.8F},
    {BALL, {-0.17F, 0.82F, 0.98F}, {0.055F, 0.025F, 0.04F}, INK, 0, 0.8F},
    {BALL, {0.17F, 0.82F, 0.98F}, {0.055F, 0.025F, 0.04F}, INK, 0, 0.8F},
    {GEM, {-0.2F, 0.95F, 0.6F}, {0.06F, 0.12F, 0.06F}, BLUE, 0, 0.8F},
    {GEM, {0.2F, 0.95F, 0.6F}, {0.06F, 0.12F, 0.06F}, BLUE, 0, 0.8F},
    {GEM, {-0.38F, 0.96F, 0.6F}, {0.2F, 0.025F, 0.06F}, BLUE, 0, 0.8F},
    {GEM, {0.38F, 0.96F, 0.6F}, {0.2F, 0.025F, 0.06F}, BLUE, 0, 0.8F},
    {BOX, {-0.28F, 0.2F, 0.45F}, {0.07F, 0.21F, 0.07F}, CLOTH, 0.4F, 0},
    {BOX, {0.28F, 0.2F, 0.45F}, {0.07F, 0.21F, 0.07F}, CLOTH, -0.4F, 0},
    {BOX, {-0.28F, 0.2F, -0.7F}, {0.07F, 0.21F, 0.07F}, CLOTH, -0.4F, 0},
    {BOX, {0.28F, 0.2F, -0.7F}, {0.07F, 0.21F, 0.07F}, CLOTH, 0.4F, 0},
    {GEM, {0, 0.62F, -1.05F}, {0.1F, 0.09F, 0.2F}, BLUE, 0, 0.4F},
    {0},
};

static const Part dabbler[] = {
    {CYLINDER, {0, 0.015F, 0}, {1.5F, 0.015F, 1.5F}, 0xa8d8f8, 0, 0},
    {BALL, {0, 0.36F, -0.15F}, {0.85F, 0.28F, 1.05F}, TINT, 0, 0.4F},
    {BALL, {0, 0.78F, 0.5F}, {0.48F, 0.22F, 0.48F}, TINT, 0, 0.8F},
    {BALL, {0, 0.72F, 1.1F}, {0.34F, 0.05F, 0.42F}, GOLD, 0, 0.8F},
    {BALL, {-0.26F, 0.85F, 0.88F}, {0.11F, 0.05F, 0.08F}, INK, 0, 0.8F},
    {BALL, {0.26F, 0.85F, 0.88F}, {0.11F, 0.05F, 0.08F}, INK, 0, 0.8F},
    {BALL, {-0.82F, 0.42F, -0.25F}, {0.14F, 0.16F, 0.62F}, WHITE, 0, 0.4F},
    {BALL, {0.82F, 0.42F, -0.25F}, {0.14F, 0.16F, 0.62F}, WHITE, 0, 0.4F},
    {CONE, {0, 0.6F, -1.05F}, {0.25F, 0.16F, 0.25F}, WHITE, 0, 0.4F},
    {BALL, {-0.4F, 0.05F, 0.45F}, {0.3F, 0.04F, 0.4F}, GOLD, 0.4F, 0},
    {BALL, {0.4F, 0.05F, 0.45F}, {0.3F, 0.04F, 0.4F}, GOLD, -0.4F, 0},
    {0},
};

static const Part rimeback[] = {
    {BALL, {0, 0.34F, 0}, {1, 0.24F, 1.05F}, 0x6c94b4, 0, 0.4F},
    {BALL, {0, 0.3F, 1.15F}, {0.36F, 0.14F, 0.4F}, TINT, 0, 0.9F},
    {BALL, {-0.18F, 0.35F, 1.47F}, {0.077F, 0.035F, 0.056F}, INK, 0, 0.8F},
    {BALL, {0.18F, 0.35F, 1.47F}, {0.077F, 0.035F, 0.056F}, INK, 0, 0.8F},
    {GEM, {0, 0.74F, 0}, {0.3F, 0.3F, 0.3F}, WHITE, 0, 0.4F},
    {GEM, {-0.48F, 0.6F, 0.3F}, {0.22F, 0.2F, 0.22F}, TINT, 0, 0.4F},
    {GEM, {0.48F, 0.6F, 0.3F}, {0.22F, 0.2F, 0.22F}, TINT, 0, 0.4F},
    {GEM, {-0.4F, 0.6F, -0.5F}, {0.2F, 0.22F, 0.2F}, TINT, 0, 0.4F},
    {GEM, {0.4F, 0.6F, -0.5F}, {0.2F, 0.22F, 0.2F}, TINT, 0, 0.4F},
    {CYLINDER, {-0.68F, 0.09F, 0.55F}, {0.2F, 0.1F, 0.2F}, TINT, 0.25F, 0},
    {CYLINDER, {0.68F, 0.09F, 0.55F}, {0.2F, 0.1F, 0.2F}, TINT, -0.25F, 0},
    {CYLINDER, {-0.68F, 0.09F, -0.55F}, {0.2F, 0.1F, 0.2F}, TINT, -0.25F, 0},
    {CYLINDER, {0.68F, 0.09F, -0.55F}, {0.2F, 0.1F, 0.2F}, TINT, 0.25F, 0},
    {0},
};

static const Part gloam[] = {
    {CONE, {0, 0.45F, 0}, {0.95F, 0.32F, 0.95F}, TINT, 0, 0.4F},
    {BALL, {0, 0.72F, 0.05F}, {0.62F, 0.18F, 0.6F}, TINT, 0, 0.8F},
    {BALL, {0, 0.71F, 0.3F}, {0.46F, 0.12F, 0.42F}, INK, 0, 0.8F},
    {BALL, {-0.18F, 0.72F, 0.68F}, {0.11F, 0.05F, 0.08F}, GOLD, 0, 0.8F},
    {BALL, {0.18F, 0.72F, 0.68F}, {0.11F, 0.05F, 0.08F}, GOLD, 0, 0.8F},
    {CONE, {0, 0.96F, -0.05F}, {0.32F, 0.11F, 0.32F}, TINT, 0, 0.8F},
    {BALL, {-1, 0.48F, 0.3F}, {0.18F, 0.07F, 0.18F}, INK, 0.4F, 1.2F},
    {BALL, {1, 0.48F, 0.3F}, {0.18F, 0.07F, 0.18F}, INK, -0.4F, 1.2F},
    {0},
};

static const Part cragwing[] = {
    {GEM, {0, 0.38F, -0.1F}, {0.7F, 0.3F, 0.9F}, STONE, 0, 0.4F},
    {GEM, {0, 0.72F, 0.6F}, {0.36F, 0.14F, 0.55F}, STONE, 0, 0.8F},
    {BALL, {-0.17F, 0.75F, 0.88F}, {0.066F, 0.03F, 0.048F}, GOLD, 0, 0.8F},
    {BALL, {0.17F, 0.75F, 0.88F}, {0.066F, 0.03F, 0.048F}, GOLD, 0, 0.8F},
    {GEM, {-1.1F, 0.62F, -0.25F}, {0.85F, 0.3F, 0.1F}, TINT, 0, 0.4F},
    {GEM, {1.1F, 0.62F, -0.25F}, {0.85F, 0.3F, 0.1F}, TINT, 0, 0.4F},
    {CONE, {-0.18F, 0.9F, 0.45F}, {0.08F, 0.1F, 0.08F}, TINT, 0, 0.8F},
    {CONE, {0.18F, 0.9F, 0.45F}, {0.08F, 0.1F, 0.08F}, TINT, 0, 0.8F},
    {GEM, {0, 0.2F, -1.2F}, {0.2F, 0.09F, 0.6F}, STONE, 0, 0},
    {BOX, {-0.4F, 0.09F, 0.1F}, {0.18F, 0.1F, 0.26F}, CLOTH, 0.3F, 0},
    {BOX, {0.4F, 0.09F, 0.1F}, {0.18F, 0.1F, 0.26F}, CLOTH, -0.3F, 0},
    {0},
};

static const Part barrowhorn[] = {
    {BALL, {0, 0.46F, -0.1F}, {0.95F, 0.33F, 1.05F}, TINT, 0, 0.4F},
    {BALL, {0, 0.7F, -0.2F}, {0.8F, 0.18F, 0.88F}, LEAF, 0, 0.4F},
    {GEM, {0.2F, 0.9F, -0.3F}, {0.16F, 0.1F, 0.16F}, STONE, 0, 0.4F},
    {BALL, {0, 0.38F, 0.95F}, {0.42F, 0.18F, 0.45F}, TINT, 0, 0.8F},
    {BALL, {-0.26F, 0.44F, 1.28F}, {0.061F, 0.028F, 0.044F}, GOLD, 0, 0.8F},
    {BALL, {0.26F, 0.44F, 1.28F}, {0.061F, 0.028F, 0.044F}, GOLD, 0, 0.8F},
    {CONE, {0, 0.66F, 1.25F}, {0.15F, 0.24F, 0.15F}, CREAM, 0, 0.8F},
    {CYLINDER, {-0.55F, 0.12F, 0.5F}, {0.22F, 0.13F, 0.22F}, BARK, 0.2F, 0},
    {CYLINDER, {0.55F, 0.12F, 0.5F}, {0.22F, 0.13F, 0.22F}, BARK, -0.2F, 0},
    {CYLINDER, {-0.55F, 0.12F, -0.65F}, {0.22F, 0.13F, 0.22F}, BARK, -0.2F, 0},
    {CYLINDER, {0.55F, 0.12F, -0.65F}, {0.22F, 0.13F, 0.22F}, BARK, 0.2F, 0},
    {0},
};

static const Part predator[] = {
    {BALL, {0, 0.46F, -0.3F}, {0.85F, 0.26F, 1.3F}, TINT, 0, 0.4F},
    {BALL, {0, 0.64F, 0.85F}, {0.66F, 0.2F, 0.75F}, TINT, 0, 0.8F},
    {BOX, {0, 0.54F, 1.45F}, {0.36F, 0.035F, 0.22F}, WHITE, 0, 0.8F},
    {BALL, {-0.3F, 0.72F, 1.42F}, {0.16F, 0.05F, 0.12F}, 0xff3020, 0, 0.8F},
    {BALL, {0.3F, 0.72F, 1.42F}, {0.16F, 0.05F, 0.12F}, 0xff3020, 0, 0.8F},
    {CONE, {0, 0.92F, 0.6F}, {0.22F, 0.13F, 0.3F}, RED, 0, 0.8F},
    {CONE, {0, 0.83F, -0.2F}, {0.22F, 0.15F, 0.3F}, RED, 0, 0.4F},
    {CONE, {0, 0.75F, -0.9F}, {0.2F, 0.12F, 0.28F}, RED, 0, 0.4F},
    {BOX, {-0.55F, 0.16F, 0.4F}, {0.18F, 0.16F, 0.2F}, INK, 0.5F, 0},
    {BOX, {0.55F, 0.16F, 0.4F}, {0.18F, 0.16F, 0.2F}, INK, -0.5F, 0},
    {BOX, {-0.55F, 0.16F, -0.9F}, {0.18F, 0.16F, 0.2F}, INK, -0.5F, 0},
    {BOX, {0.55F, 0.16F, -0.9F}, {0.18F, 0.16F, 0.2F}, INK, 0.5F, 0},
    {0},
};

static const Part prey[] = {
    {BALL, {0, 0.32F, -0.15F}, {0.8F, 0.3F, 0.95F}, TINT, 0, 0.4F},
    {BALL, {0, 0.62F, 0.55F}, {0.52F, 0.22F, 0.52F}, TINT, 0, 0.8F},
    {BALL, {-0.25F, 0.67F, 0.98F}, {0.12F, 0.07F, 0.08F}, INK, 0, 0.8F},
    {BALL, {0.25F, 0.67F, 0.98F}, {0.12F, 0.07F, 0.08F}, INK, 0, 0.8F},
    {BALL, {-0.28F, 1.05F, 0.4F}, {0.17F, 0.33F, 0.1F}, TINT, 0, 0.8F},
    {BALL, {0.28F, 1.05F, 0.4F}, {0.17F, 0.33F, 0.1F}, TINT, 0, 0.8F},
    {BALL, {-0.5F, 0.07F, 0.2F}, {0.22F, 0.08F, 0.6F}, CREAM, 0.6F, 0},
    {BALL, {0.5F, 0.07F, 0.2F}, {0.22F, 0.08F, 0.6F}, CREAM, 0.6F, 0},
    {BALL, {0, 0.4F, -1.15F}, {0.3F, 0.15F, 0.3F}, WHITE, 0, 0.4F},
    {0},
};

static const Part unknown[] = {
    {BALL, {0, 0.38F, -0.1F}, {1, 0.33F, 1.05F}, TINT, 0, 0.4F},
    {BALL, {0, 0.68F, 0.5F}, {0.68F, 0.24F, 0.62F}, TINT, 0, 0.8F},
    {BALL, {-0.28F, 0.72F, 1.04F}, {0.12F, 0.06F, 0.08F}, INK, 0, 0.8F},
    {BALL, {0.28F, 0.72F, 1.04F}, {0.12F, 0.06F, 0.08F}, INK, 0, 0.8F},
    {CONE, {-0.4F, 0.97F, 0.4F}, {0.2F, 0.13F, 0.2F}, CREAM, 0, 0.8F},
    {CONE, {0.4F, 0.97F, 0.4F}, {0.2F, 0.13F, 0.2F}, CREAM, 0, 0.8F},
    {BALL, {-0.55F, 0.07F, 0.2F}, {0.3F, 0.09F, 0.42F}, CREAM, 0.4F, 0},
    {BALL, {0.55F, 0.07F, 0.2F}, {0.3F, 0.09F, 0.42F}, CREAM, -0.4F, 0},
    {BALL, {0, 0.4F, -1.2F}, {0.25F, 0.1F, 0.25F}, CREAM, 0, 0.4F},
    {0},
};

static const struct {
    const char *species;
    const Part *parts;
} models[] = {
    {"sprout", sprout},     {"bramble", bramble},       {"fleece", fleece},
    {"ember", ember},       {"pyrelisk", pyrelisk},     {"spark", spark},
    {"dabbler", dabbler},   {"rimeback", rimeback},     {"gloam", gloam},
    {"cragwing", cragwing}, {"barrowhorn", barrowhorn}, {"duskmaw", predator},
    {"skitter", prey},
};

const Part *creature_model_find(const char *species, const char *temper)
{
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        if (same(models[i].species, species))
            return models[i].parts;
    }
    if (same(temper, "hostile"))
        return predator;
    return same(temper, "timid") ? prey : unknown;
}
