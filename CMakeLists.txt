cmake_minimum_required(VERSION 3.25)
project(paddock VERSION 0.2.0 LANGUAGES C)

option(PADDOCK_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(PADDOCK_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
option(PADDOCK_FUZZ "Build tests/fuzz for libFuzzer, as scripts/fuzz does" OFF)
option(PADDOCK_SERVER "Build the executables, and not only the SDK" ON)

include(CMakeDependentOption)
cmake_dependent_option(PADDOCK_TESTS "Build the tests" ON PADDOCK_SERVER OFF)
cmake_dependent_option(PADDOCK_CURL "Have the SDK use libcurl" "${UNIX}" "NOT PADDOCK_SERVER" ON)
cmake_dependent_option(PADDOCK_STATIC "Build the static SDK too" ON "LINUX OR MINGW" OFF)
if(PADDOCK_SERVER)
    enable_language(CXX)
endif()

include(cmake/version.cmake)
include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

if(NOT PADDOCK_SERVER)
    foreach(folder lib/core lib/json lib/content lib/rules lib/motion lib/building lib/wire client)
        add_subdirectory(${folder})
    endforeach()
    return()
endif()

file(GLOB parts CONFIGURE_DEPENDS
    lib/*/CMakeLists.txt
    services/*/CMakeLists.txt
    sim-node/CMakeLists.txt
    gateway/CMakeLists.txt
    client/CMakeLists.txt
    cli/CMakeLists.txt
    examples/game/CMakeLists.txt)
paddock_add_folders(${parts})

if(PADDOCK_TESTS)
    enable_testing()
    file(GLOB suites CONFIGURE_DEPENDS
        tests/*/CMakeLists.txt
        tests/unit/*/CMakeLists.txt
        bench/*/CMakeLists.txt)
    paddock_add_folders(${suites})
endif()

include(cmake/install.cmake)
