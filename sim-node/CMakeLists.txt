file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
paddock_add_folders(${folders})
paddock_executable(paddock-sim-node node)
