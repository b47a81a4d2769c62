paddock_library(zone core unicode content rules motion building fracture script physics navigation)
