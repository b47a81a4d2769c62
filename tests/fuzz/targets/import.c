/* The importer. An input is "TABLE\fMAPPING\fDECIMAL MARK\fFILE"; the middle two may be empty. */
#include "content/import/import.h"

#include "tests/fuzz/harness/fuzz.h"
#include "tests/fuzz/targets/small_pack.h"
#include "json/record_json.h"

enum { SEED_ROWS = 2 };

static void on_error(const char *line, void *count)
{
    assert_is_message(line);
    ++*(size_t *)count;
}

static void on_note(const char *line, UNUSED void *count)
{
    assert_is_message(line);
}

static PackSource *small_source(void)
{
    static PackSource source;
    if (source.size == 0)
        small_pack_fill(&source, small_pack_files());
    return &source;
}

static DecimalMark mark_of(Bytes text)
{
    if (text.size == 0)
        return DECIMAL_UNKNOWN;
    return text.data[0] == ',' ? DECIMAL_COMMA : DECIMAL_POINT;
}

static bool take_table(Bytes input)
{
    Arena arena = {0};
    size_t errors = 0;
    ImportRequest request = {.file_name = "sheet",
                             .pack = small_source(),
                             .on_error = on_error,
                             .on_note = on_note,
                             .context = &errors};
    request.table = bytes_to_text(bytes_cut(&input, '\f'), &arena);
    request.mapping = bytes_cut(&input, '\f');
    request.mapping_name = request.mapping.size > 0 ? "mapping" : NULL;
    request.decimal = mark_of(bytes_cut(&input, '\f'));
    request.file = input;

    Buffer text = {0};
    json_t *table = NULL;
    bool is_imported = table_import(&request, &text);
    ASSERT(is_imported == (errors == 0) && is_imported == (text.size > 0));
    ASSERT(!is_imported || json_parse(buffer_bytes(&text), &table, NULL) == ACCEPTED);

    json_decref(table);
    buffer_free(&text);
    arena_free(&arena);
    return is_imported;
}

static const char *const sheets[] = {
    "items\f\f\fShop list\n\nid,key,name,weight,stackable,gear,skill,modifiers,client.icon\n"
    "1,reed,\"Reed, dried\",0.25,TRUE,none,,,ui/reed.png\n"
    "2,maul,Maul,\"1,234.5\",no,Weapon,club,\"((stat=attack,kind=add,value=4.5))\",\n",

    "items\f{\"id\": {\"numbered_from\": 7}, \"key\": \"Code\","
    " \"weight\": {\"from\": [\"Mass\"], \"unit\": \"g\", \"scale\": 2, \"offset\": 1},"
    " \"gear\": {\"from\": \"Kind\", \"values\": {\"Stuff\": \"none\"}, \"default\": \"none\"}}"
    "\f,\fsep=;\nCode;Name;Mass;Kind\nreed;Reed;1.250,5;Stuff\n",

    "nodes\f\f\f---,ResourceObjectID,DisplayName,HPMax,WeaknessAttackMap,PossibleDropItemID,"
    "ExperienceReward\n"
    "OreRock,3,\"NSLOCTEXT(\"\"a\"\", \"\"b\"\", \"\"Ore\"\")\",100,"
    "\"((TreeEffective, 0.1),(MineEffective, 2))\",\"((item=10,chance_percent=50))\",4\n",

    "skills\f{\"$skip\": {\"key\": [\"test*\"]}, \"start_cost.stamina\": \"Costs.1.Amount\","
    " \"dash\": {\"default\": {\"from_s\": 0, \"to_s\": 1}}, \"dash.speed\": \"Run\","
    " \"client.reach_m\": {\"from\": \"Reach\", \"unit\": \"cm\"}}"
    "\f\fid,key,can_act_s,End (ms),Costs,Run (km/h),Reach\n"
    "1,jab,1,1500,\"((Amount=5),(Amount=2))\",36,450\n2,test_a,,,,,\n",

    "recipes\f{\"materials.3.item\": \"Extra\", \"materials.3.count\": {\"default\": 1}}\f\f"
    "id,key,result,work,Material 1,Count 1,Material 2,Count 2,Extra\n1,a,b,9,wood,2,None,0,ore\n",

    "levels\f\f\flevel\tPlayerExp\tPalExp\tHuntExp\n1\t10\t10\t5\n2\t20\t30\t6\n3\t40\t50\t7\n",
};

/* The first rows of a pack's own file are a table too. */
static void seed_own_rows(Seeds *seeds, const char *table)
{
    json_t *rows = json_deep_copy(
        json_object_get(small_pack_files(), arena_format(&seeds->arena, "%s.json", table)));
    while (json_array_remove(rows, SEED_ROWS) == 0)
        continue;
    json_object_del(json_array_get(rows, 0), "evolutions"); /* they name later rows */
    buffer_format(&seeds->draft, "%s\f{}\f\f", table);
    json_append(rows, &seeds->draft);
    seed_finish(seeds);
    json_decref(rows);
}

static void sow_tables(Seeds *seeds)
{
    static const char *const tables[] = {
        "containers", "dungeons", "givers",  "items",  "nodes",   "patterns", "props",
        "quests",     "recipes",  "regions", "skills", "species", "stones",   "traits",
    };
    for (size_t index = 0; index < COUNT_OF(sheets); index++)
        seed_of_text(seeds, sheets[index]);
    for (size_t index = 0; index < COUNT_OF(tables); index++)
        seed_own_rows(seeds, tables[index]);
}

static const FuzzParser parsers[] = {{'i', take_table, sow_tables}};

FUZZ_TARGET(import, parsers);
