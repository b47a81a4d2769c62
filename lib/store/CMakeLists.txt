paddock_library(store core PkgConfig::pq PkgConfig::uv)
