# A project of its own, as a game's would be: cmake -B build -DCMAKE_PREFIX_PATH=WHERE_THE_SDK_IS
cmake_minimum_required(VERSION 3.16)
project(minimal C)

find_package(paddock 0.2 REQUIRED)

add_executable(minimal minimal.c)
target_link_libraries(minimal PRIVATE paddock::paddock m)

if(TARGET paddock::static)
    add_executable(minimal-static minimal.c)
    target_link_libraries(minimal-static PRIVATE paddock::static)
endif()
