paddock_library(navigation core content motion ${RECAST_LIBRARY} ${DETOUR_LIBRARY})
target_sources(navigation PRIVATE mesh.cpp)
target_include_directories(navigation SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
