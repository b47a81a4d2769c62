# A project of its own, as a game's would be: cmake -B build -DCMAKE_PREFIX_PATH=WHERE_THE_SDK_IS
cmake_minimum_required(VERSION 3.16)
project(first_capture C)

find_package(paddock 0.2 REQUIRED)

add_executable(first-capture first_capture.c)
target_link_libraries(first-capture PRIVATE paddock::paddock $<$<BOOL:${UNIX}>:m>)
