paddock_executable(paddock-test-sdk paddock::paddock PkgConfig::cmocka PkgConfig::curl m)
target_sources(paddock-test-sdk PRIVATE game.c)

# Built elsewhere, as a game would. Here they meet the project's warnings and its linter.
add_library(outside_programs OBJECT
    ${PROJECT_SOURCE_DIR}/examples/minimal/minimal.c
    ${PROJECT_SOURCE_DIR}/client/generator/main.c
    ${PROJECT_SOURCE_DIR}/scripts/reference/wire_records.c
    ${PROJECT_SOURCE_DIR}/examples/first-capture/first_capture.c)
target_link_libraries(outside_programs PRIVATE paddock::paddock)
