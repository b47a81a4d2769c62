file(GLOB subcommands CONFIGURE_DEPENDS */CMakeLists.txt)
paddock_add_folders(${subcommands})
