paddock_library(bus core PkgConfig::uv PkgConfig::sodium ${NNG_LIBRARY} Threads::Threads)
