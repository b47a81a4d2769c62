paddock_library(physics core content motion PkgConfig::ode)
