# It has no main.c, since scripts/bench would take it for a benchmark of its own.
add_executable(paddock-bench-frame_walk frame_walk.c)
target_link_libraries(paddock-bench-frame_walk PRIVATE paddock::paddock core)
set_target_properties(paddock-bench-frame_walk
    PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
