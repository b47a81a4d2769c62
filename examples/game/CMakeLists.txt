# Part of Paddock's build when SDL2 is there, and also a project of its own, as a game's would be:
# cmake -B build -DCMAKE_PREFIX_PATH=WHERE_THE_SDK_IS
cmake_minimum_required(VERSION 3.16)
project(paddock-example C)

if(NOT TARGET paddock::paddock)
    find_package(paddock 0.2 REQUIRED)
    set(needed REQUIRED)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(graphics ${needed} QUIET IMPORTED_TARGET sdl2 SDL2_ttf>=2.20 gl cglm)
if(NOT graphics_FOUND)
    message(STATUS "Without SDL2, SDL2_ttf, OpenGL and cglm, the playable example is left out")
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c app/*.c draw/*.c play/*.c ui/*.c world/*.c)
add_executable(paddock-example ${sources})
target_include_directories(paddock-example BEFORE PRIVATE .)
target_link_libraries(paddock-example PRIVATE paddock::paddock PkgConfig::graphics m)
set_target_properties(paddock-example PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
