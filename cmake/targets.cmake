# The few shapes of target that the project has.

# What the SDK leaves out of the libraries that it shares with the servers, as they need POSIX or GCC.
set(server_only_sources
    "core/(clock|file|log|metrics|options|version)|rules/(fog|run)|link/server_link|snapshot/viewer.*")

function(paddock_add_folders)
    foreach(list_file ${ARGN})
        get_filename_component(folder ${list_file} DIRECTORY)
        add_subdirectory(${folder})
    endforeach()
endfunction()

# paddock_library(NAME LIBRARY...): every C file in and below this folder, except main.c
# and those of folders that have a CMakeLists.txt of their own.
function(paddock_library name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
    list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    file(GLOB inner_lists */CMakeLists.txt)
    foreach(list_file ${inner_lists})
        get_filename_component(folder ${list_file} DIRECTORY)
        file(GLOB_RECURSE inner_sources ${folder}/*.c)
        list(REMOVE_ITEM sources ${inner_sources})
    endforeach()
    if(NOT PADDOCK_SERVER)
        list(FILTER sources EXCLUDE REGEX "/(${server_only_sources})\\.c$")
    endif()
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

add_custom_target(programs) # those that are installed

# paddock_executable(NAME LIBRARY...): this folder's main.c, built into bin/, and installed unless
# it is a tool of the tests or a benchmark.
function(paddock_executable name)
    add_executable(${name} main.c)
    target_link_libraries(${name} PRIVATE ${ARGN})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    if(NOT name MATCHES "^paddock-(test|bench)-")
        set_target_properties(${name} PROPERTIES PADDOCK_WHOLE_PROGRAM ON)
        add_dependencies(programs ${name})
        install(TARGETS ${name} DESTINATION bin COMPONENT server)
    endif()
endfunction()

# paddock_embed(TARGET SYMBOL PATTERN): compiles the matching files, sorted by name, into TARGET as
# `const EmbeddedFiles SYMBOL` (see core/embedded.h). PATTERN is relative to the project's root.
function(paddock_embed target symbol pattern)
    file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${pattern})
    set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} "-DFILES=${files}" -DOUTPUT=${output}
                -P ${script}
        DEPENDS ${files} ${script}
        VERBATIM)
    target_sources(${target} PRIVATE ${output})
endfunction()

# Over a hundred test programs are linked, which mold does in a quarter of the time.
if(PADDOCK_TESTS)
    include(CheckLinkerFlag)
    check_linker_flag(C -fuse-ld=mold PADDOCK_HAS_MOLD)
endif()

# paddock_unit_tests(LIBRARY...): one cmocka program for each *_test.c in this folder. The folder's
# other C files are helpers that all of them link.
function(paddock_unit_tests)
    get_filename_component(suite ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    file(GLOB tests CONFIGURE_DEPENDS *_test.c)
    file(GLOB helpers CONFIGURE_DEPENDS *.c)
    list(FILTER helpers EXCLUDE REGEX "_test\\.c$")
    add_compile_definitions(PADDOCK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    set(libraries ${ARGN} content_pack PkgConfig::cmocka)
    if(helpers)
        add_library(${suite}_test_helpers STATIC ${helpers})
        target_link_libraries(${suite}_test_helpers PUBLIC ${libraries})
        set(libraries ${suite}_test_helpers)
    endif()
    foreach(source ${tests})
        get_filename_component(name ${source} NAME_WE)
        add_executable(${suite}_${name} ${source})
        target_link_libraries(${suite}_${name} PRIVATE ${libraries})
        target_link_options(${suite}_${name} PRIVATE $<$<BOOL:${PADDOCK_HAS_MOLD}>:-fuse-ld=mold>)
        add_test(NAME ${suite}_${name} COMMAND ${suite}_${name})
        set_tests_properties(${suite}_${name} PROPERTIES TIMEOUT 300)
    endforeach()
endfunction()
