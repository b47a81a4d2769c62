paddock_library(fracture core PkgConfig::qhull)
