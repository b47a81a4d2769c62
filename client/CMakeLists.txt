if(WIN32)
    set(client_system_libraries ws2_32 winhttp)
else()
    set(client_system_libraries m pthread)
endif()

paddock_library(paddock_client core json content rules motion building wire PkgConfig::sodium
    ${client_system_libraries})
target_include_directories(paddock_client PUBLIC include)
target_compile_definitions(paddock_client PRIVATE PADDOCK_BUILDING)

if(PADDOCK_CURL)
    target_link_libraries(paddock_client PUBLIC PkgConfig::curl)
    target_compile_definitions(paddock_client PRIVATE PADDOCK_WITH_CURL)
else()
    set_source_files_properties(src/web_curl.c PROPERTIES HEADER_FILE_ONLY ON)
endif()
if(PADDOCK_CURL OR NOT WIN32)
    set_source_files_properties(src/web_winhttp.c PROPERTIES HEADER_FILE_ONLY ON)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/sdk.cmake)
