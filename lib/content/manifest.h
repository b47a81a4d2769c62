/* The client view in parts, as GET /v1/content/manifest lists them. A part is a JSON object that is
 * merged into the view: a table, or some of a map. It travels as one zlib stream, cut into chunks
 * that are each named by their hash. See docs/reference/content-download.md. */
#pragma once

#include "content/content.h"
#include "core/arena.h"
#include "core/map.h"

#include <jansson.h>

/* A part's member that holds fields of the map's own row. */
#define MAP_PART_MEMBER "map"

#define CHUNK_NAME_DIGITS "0123456789abcdef"

enum {
    CHUNK_SIZE = 256 << 10, /* of all but a part's last */
    MANIFEST_SIZE_LIMIT = 8 << 20,
    MANIFEST_MEMORY_LIMIT = 16 * MANIFEST_SIZE_LIMIT, /* once parsed; a real one needs less */
    PARTS_SIZE_LIMIT = CONTENT_PACK_SIZE_LIMIT + MANIFEST_SIZE_LIMIT, /* of all, in either form */
};

typedef struct {
    char name[CONTENT_HASH_SIZE];
    size_t size;
    size_t index;   /* from 0, below the count of the manifest's `chunks` */
    uint8_t *bytes; /* NULL until the caller has them; freed with the manifest */
} Chunk;

typedef struct {
    size_t size; /* of its JSON */
    size_t deflated_size;
    Chunk **chunks;
    size_t chunk_count;
} ManifestPart;

typedef struct {
    const ManifestPart **items;
    size_t count;
} PartList;

typedef struct {
    char hash[CONTENT_HASH_SIZE]; /* the pack's */
    PartList tables;
    Map maps;   /* PartLists, by the map's key */
    Map chunks; /* by name */
    Arena arena;
} Manifest;

/* From bytes that cannot be trusted. NULL with a failure. Freeing takes NULL. */
Manifest *manifest_parse(Bytes text, Failure *failure);
void manifest_free(Manifest *manifest);

/* Each part of the view with this map in turn, then NULL. The map may be "", for the tables alone.
 */
const ManifestPart *manifest_part_at(const Manifest *manifest, const char *map, size_t index);

/* Whether these are the chunk's bytes. */
bool chunk_matches(const Chunk *chunk, Bytes bytes);

/* Puts that view together, from chunks that all have their bytes. NULL with a failure, as when the
 * parts would take more memory than a pack may. */
json_t *manifest_assemble(const Manifest *manifest, const char *map, Failure *failure);
