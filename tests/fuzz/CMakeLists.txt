# The targets are shared among three programs. With PADDOCK_FUZZ those are libFuzzer's, for
# scripts/fuzz. Otherwise they are tests that replay the seeds and the findings.
add_compile_definitions(PADDOCK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(fuzz_harness STATIC harness/default_pack.c harness/fuzz.c harness/records.c)
target_link_libraries(fuzz_harness PUBLIC content_pack json)

# Both are always compiled, so that they meet the project's warnings and its linter.
add_library(fuzz_libfuzzer OBJECT harness/libfuzzer.c)
add_library(fuzz_replay OBJECT harness/replay.c)

# fuzz_program(NAME TARGETS name... HELPERS name... LIBRARIES library... WRAPS function...)
function(fuzz_program name)
    cmake_parse_arguments(PARSE_ARGV 1 the "" "" "TARGETS;HELPERS;LIBRARIES;WRAPS")
    list(JOIN the_TARGETS "_target, " declared)
    list(JOIN the_TARGETS "_target, &" listed)
    file(CONFIGURE OUTPUT ${name}.c CONTENT "#include \"tests/fuzz/harness/fuzz.h\"
extern const FuzzTarget ${declared}_target;
const FuzzTarget *const fuzz_targets[] = {&${listed}_target, NULL};\n")

    set(sources ${the_TARGETS} ${the_HELPERS})
    list(TRANSFORM sources REPLACE ".+" "targets/\\0.c")
    list(TRANSFORM the_WRAPS PREPEND LINKER:--wrap=)
    add_executable(${name} ${sources} ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
    target_link_libraries(${name} PRIVATE fuzz_harness ${the_LIBRARIES})
    target_link_options(${name} PRIVATE ${the_WRAPS})

    if(PADDOCK_FUZZ)
        target_link_libraries(${name} PRIVATE fuzz_libfuzzer -fsanitize=fuzzer)
        foreach(target ${the_TARGETS})
            add_custom_target(fuzz-${target}
                ${CMAKE_COMMAND} -E create_symlink ${name} ${target} DEPENDS ${name})
        endforeach()
    else()
        target_link_libraries(${name} PRIVATE fuzz_replay)
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES TIMEOUT 300)
    endif()
endfunction()

fuzz_program(fuzz_play
    TARGETS client commands packets saves scripts
    HELPERS sandbox session_play stage
    LIBRARIES cli_backup paddock_client zone_test_helpers
    WRAPS malloc calloc realloc)

fuzz_program(fuzz_packs
    TARGETS assets content import
    HELPERS small_pack
    LIBRARIES content_import motion)

fuzz_program(fuzz_requests
    TARGETS bus http providers
    HELPERS lone_gateway methods
    LIBRARIES accounts_service all_methods gateway_rest
    WRAPS bus_call MHD_lookup_connection_value process_find_zone readiness_is_down table_rows)
