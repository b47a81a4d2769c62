# Language, warnings and sanitizers: the same for every target.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17) # for sim-node/navigation/mesh.cpp alone
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()

include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/schemas)
add_compile_definitions(_GNU_SOURCE PADDOCK_VERSION="${PROJECT_VERSION}")

if(MSVC)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS _USE_MATH_DEFINES)
    add_compile_options(/Zc:preprocessor /utf-8 /fp:precise)
    return()
endif()

add_compile_options(-Wall -Wextra -Wshadow -Wvla)
# A newer compiler's new warning must not stop someone who only wants to run a world.
if(PADDOCK_TESTS)
    set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")

# A client predicts with the server's movement code, so both must round alike.
add_compile_options(-ffp-contract=off)

# Nothing reads errno after a call to libm, so a square root can be one instruction.
add_compile_options(-fno-math-errno)

# Inlining across files saves about a tenth of a server's time. The objects hold ordinary code too,
# so that the tests and the SDK link without that wait. The last option is for clang-tidy.
# One version of GCC cannot read what another wrote for this.
if(PADDOCK_SERVER AND CMAKE_BUILD_TYPE MATCHES "^Rel"
   AND "${CMAKE_C_COMPILER_ID} ${CMAKE_CXX_COMPILER_ID}" STREQUAL "GNU GNU"
   AND CMAKE_C_COMPILER_VERSION VERSION_EQUAL CMAKE_CXX_COMPILER_VERSION)
    add_compile_options(-flto -ffat-lto-objects -Wno-ignored-optimization-argument)
    add_link_options("$<IF:$<BOOL:$<TARGET_PROPERTY:PADDOCK_WHOLE_PROGRAM>>,-flto=auto,-fno-lto>")
endif()

if(PADDOCK_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    add_compile_options(${sanitizers} -fno-omit-frame-pointer)
    add_link_options(${sanitizers})
endif()

if(PADDOCK_SANITIZE_THREADS)
    # No two threads share what these change, and the game is too slow with them instrumented.
    set(single_threaded cli_bots cli_content cli_play cli_probe content_import crafting_service
        gateway_udp inventory_service motion navigation node pals_service physics quests_service
        replication rules social_service wire world_service zone)
    add_compile_options(
        "$<$<NOT:$<IN_LIST:$<TARGET_PROPERTY:NAME>,${single_threaded}>>:-fsanitize=thread>")
    add_link_options(-fsanitize=thread)
endif()

if(PADDOCK_FUZZ)
    # Clang warns of more than GCC, and takes the end of an empty list, NULL + 0, for an overflow.
    set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
    add_compile_options(-fno-sanitize=pointer-overflow)
endif()
