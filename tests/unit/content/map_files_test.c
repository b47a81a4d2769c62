/* Heightmaps, meshes and included lists, from a pack's files to the server's map and the client's.
 */
#include "cove.h"
#include "default_pack.h"

#include "content/pack/obj.h"
#include "motion/collision.h"
#include "tests/support/bundle.h"

#include <png.h>
#include <string.h>

enum { SIDE = 5, TOOLBOX_SIDE = 32, LOW = 32768, HIGH = 49152, HILL_COLUMN = 3, HILL_ROW = 1 };

static Content *load_cove(const char *members, const char *name, Bytes file)
{
    return cove_load(PACK_WHOLE, members, name, file);
}

typedef enum { RAW_WINDOWS, RAW_MAC, PNG_FILE } Encoding;

static Buffer hill_file(Encoding encoding, uint32_t columns, uint32_t rows)
{
    uint16_t levels[TOOLBOX_SIDE * TOOLBOX_SIDE];
    Buffer file = {0};
    for (size_t i = 0; i < (size_t)columns * rows; i++) {
        levels[i] = i == HILL_ROW * columns + HILL_COLUMN ? HIGH : LOW;
        buffer_append_u16(&file, encoding == RAW_MAC ? levels[i] >> 8 : levels[i]);
    }
    if (encoding == PNG_FILE) {
        png_image image = {.version = PNG_IMAGE_VERSION,
                           .width = columns,
                           .height = rows,
                           .format = PNG_FORMAT_LINEAR_Y};
        buffer_extend(&file, 1000);
        assert_true(png_image_write_to_memory(&image, file.data, &file.size, 0, levels, 0, NULL));
    }
    return file;
}

#define UNREAL "'preset':'unreal','scale':{'x':1000,'y':1000,'z':50}"
#define UNREAL_AT UNREAL ",'origin':{'x':5000,'y':-9000,'z':200}"
#define UNITY_AT "'preset':'unity','size':{'x':40,'y':60,'z':40},'origin':{'x':100,'y':-30,'z':7}"

static const struct {
    const char *options;
    Encoding encoding;
    uint32_t rows;
    Vec3 top;
    float plain;
} hills[] = {
    /* Unreal shows it at X 8000, Y -8000, Z 6600. */
    {UNREAL_AT, PNG_FILE, SIDE, {80, 66, 80}, 2},
    {UNREAL_AT, RAW_WINDOWS, SIDE, {80, 66, 80}, 2},
    {UNREAL_AT, PNG_FILE, 3, {80, 66, 80}, 2},
    {UNREAL_AT ",'columns':5", RAW_WINDOWS, 3, {80, 66, 80}, 2},
    {UNREAL, PNG_FILE, SIDE, {10, 64, 10}, 0},
    /* Unity shows it at 130, 15, 17, or at z 37 if the rows are reversed. */
    {UNITY_AT, RAW_WINDOWS, SIDE, {-130, 15, 17}, 0},
    {UNITY_AT ",'byte_order':'mac'", RAW_MAC, SIDE, {-130, 15, 17}, 0},
    {UNITY_AT ",'flip_vertically':true", RAW_WINDOWS, SIDE, {-130, 15, 37}, 0},
    {UNITY_AT, PNG_FILE, SIDE, {-130, 15, 37}, 0},
    {"'preset':'plain','size':{'x':40,'y':65.535,'z':40}",
     RAW_WINDOWS,
     SIDE,
     {10, 49.152F, -10},
     32.768F},
};

static void assert_ground(const GameMap *map, Vec3 place)
{
    assert_float_equal(terrain_height(&map->terrain, place.x, place.z), place.y, 1e-3);
    CollisionWorld *world = collision_create(map);
    Vec3 way = vec3_normalise((Vec3){0.02F, -1, 0.01F});
    RayHit hit;
    assert_true(collision_cast_ray(world, vec3_advance(place, way, -100), way, 200, &hit));
    assert_float_equal(hit.distance, 100, 0.01);
    collision_destroy(world);
}

static void a_hill_stands_where_its_editor_shows_it(void **state UNUSED)
{
    for (size_t i = 0; i < COUNT_OF(hills); i++) {
        Buffer file = hill_file(hills[i].encoding, SIDE, hills[i].rows);
        Buffer members = {0};
        buffer_format(&members, "'heightmap':{'file':'ground',%s}", hills[i].options);
        Content *server = load_cove(buffer_text(&members), "ground", buffer_bytes(&file));
        Content *client = content_load_bundle(server->bundle, NULL);
        const GameMap *ours = content_map(server, "cove");
        const GameMap *theirs = content_map(client, "cove");
        assert_ground(ours, hills[i].top);
        assert_ground(ours, (Vec3){hills[i].top.x + 10, hills[i].plain, hills[i].top.z});
        assert_ground(ours, (Vec3){-190, hills[i].plain, -190});
        assert_float_equal(ours->spawn.y, hills[i].plain, 1e-3);
        assert_ground(theirs, hills[i].top);
        assert_memory_equal(ours->terrain.heights, theirs->terrain.heights,
                            sizeof(float[SIDE * SIDE]));
        content_free(server);
        content_free(client);
        buffer_free(&members);
        buffer_free(&file);
    }
}

/* A terrain of 33 samples, 4 m apart. The hill is in the file's column 3 and row 1. */
static void a_toolbox_export_lacks_its_last_samples_and_mirrors_a_png(void **state UNUSED)
{
    static const struct {
        const char *options;
        Encoding encoding;
        Vec3 top;
    } exports[] = {
        {"'origin':{}", RAW_WINDOWS, {-12, 3, 4}},
        {"'origin':{},'flip_vertically':true", RAW_WINDOWS, {-12, 3, 120}},
        {"'origin':{}", PNG_FILE, {-12, 3, 120}},
        {"'origin':{},'flip_vertically':true", PNG_FILE, {-112, 3, 120}},
        {"'flip_vertically':false", RAW_WINDOWS, {52, 3, -60}},
    };
    for (size_t i = 0; i < COUNT_OF(exports); i++) {
        Buffer file = hill_file(exports[i].encoding, TOOLBOX_SIDE, TOOLBOX_SIDE);
        Buffer members = {0};
        buffer_format(&members,
                      "'heightmap':{'file':'ground','preset':'unity',"
                      "'size':{'x':128,'y':4,'z':128},%s}",
                      exports[i].options);
        Content *content = load_cove(buffer_text(&members), "ground", buffer_bytes(&file));
        const Terrain *terrain = &content_map(content, "cove")->terrain;
        Vec3 top = exports[i].top;
        assert_float_equal(terrain_height(terrain, top.x, top.z), top.y, 1e-3);
        assert_float_equal(terrain_height(terrain, top.x + 4, top.z), 2, 1e-3);
        content_free(content);
        buffer_free(&members);
        buffer_free(&file);
    }
}

static void a_mesh_is_converted_scaled_turned_and_moved(void **state UNUSED)
{
    static const Vec3 expected[] = {
        {1, 2, 3},  {1, 3, -2}, {-0.03F, 0.02F, 0.01F}, {0.5F, 1, 1.5F}, {13, 22, 28},
        {1, 3, -2}, {-2, 1, 3},
    };
    Content *server = load_cove(
        "'meshes':[{'file':'a','position':[0,0]},{'file':'a','position':[0,0],'axes':'z_up'},"
        "{'file':'a','position':[0,0],'axes':'unreal'},{'file':'a','position':[0,0],'unit_m':0.5},"
        "{'file':'a','position':[10,20,30],'scale':[2,1,1],'yaw_degrees':90},"
        "{'file':'a','position':[0,0],'pitch_degrees':90},"
        "{'file':'a','position':[0,0],'roll_degrees':90}]",
        "a", bytes_of_text("v 1 2 3\nv 0 0 0\nv 1 0 0\nf 1 2 3"));
    Content *client = content_load_bundle(server->bundle, NULL);
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        Vec3 vertices[3];
        static_mesh_place(&content_map(client, "cove")->meshes.items[i], vertices);
        assert_float_equal(vec3_distance(vertices[0], expected[i]), 0, 1e-4);
    }
    content_free(server);
    content_free(client);
}

static void included_lists_join_the_maps_own(void **state UNUSED)
{
    Content *server = load_cove(
        "'includes':['maps/cove/more.json'],'nodes':[{'key':'a','type':'tree','position':[1,1]}]",
        "maps/cove/more.json",
        bytes_of_text("{\"nodes\":[{\"key\":\"b\",\"type\":\"rock\",\"position\":[2,2]}],"
                      "\"obstacles\":[{\"position\":[5,5],\"size\":[1,2,3]}],"
                      "\"creatures\":[{\"key\":\"c\",\"type\":\"sprout\",\"position\":[2,2]}]}"));
    Content *client = content_load_bundle(server->bundle, NULL);
    const GameMap *maps[] = {content_map(server, "cove"), content_map(client, "cove")};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        assert_int_equal(maps[i]->nodes.count, 2);
        assert_string_equal(maps[i]->nodes.items[1].node->key, "rock");
        assert_true(maps[i]->obstacles.items[0].position.y == 0);
        assert_int_equal(maps[i]->creatures.count, i == 0);
    }
    content_free(server);
    content_free(client);
}

#define ELL "v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\n"

/* Each is the same L of area 3. A fan from its first corner would cover more. */
static void every_way_of_writing_a_face_gives_its_area(void **state UNUSED)
{
    static const char *const files[] = {
        ELL "f 1 2 3 4 5 6",
        ELL "f 2 3 4 5 6 1\n",
        ELL "vt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1 6/1/1\nf 3//1 4//1 5//1\nf 3/1 5/1 6/1\n",
        "# Blender\nmtllib none.mtl\no L\n" ELL
        "g a b\nusemtl x\ns off\nl 1 2\nf -6 -5 -4 -3 -2 -1 # L",
        "\xEF\xBB\xBFv 2 0 0 1\r\nv\t2.0  1e0 -0 0.5 0.5 0.5\r\n\r\n v 1,0 1 0\r\nv 1 2 0\rv 0 2 "
        "0\r\n"
        "v 0 0 0\r\nf 1 2 3 \\\r\n 4 5 6 \r\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Arena arena = {0};
        Mesh mesh;
        assert_true(obj_read(bytes_of_text(files[i]), &arena, &mesh, NULL));
        float area = 0;
        for (size_t index = 0; index < mesh.triangle_count; index++) {
            const uint32_t *corners = mesh.triangles[index].corners;
            Vec3 first = mesh.vertices[corners[0]];
            area += fabsf(vec3_cross(vec3_subtract(mesh.vertices[corners[1]], first),
                                     vec3_subtract(mesh.vertices[corners[2]], first))
                              .z) /
                    2;
        }
        assert_float_equal(area, 3, 1e-5);
        arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hill_stands_where_its_editor_shows_it),
        cmocka_unit_test(a_toolbox_export_lacks_its_last_samples_and_mirrors_a_png),
        cmocka_unit_test(a_mesh_is_converted_scaled_turned_and_moved),
        cmocka_unit_test(included_lists_join_the_maps_own),
        cmocka_unit_test(every_way_of_writing_a_face_gives_its_area),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
