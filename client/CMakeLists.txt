paddock_library(paddock_client core json content rules motion wire PkgConfig::curl PkgConfig::sodium)
target_include_directories(paddock_client PUBLIC include)
set_target_properties(paddock_client PROPERTIES OUTPUT_NAME paddock)
