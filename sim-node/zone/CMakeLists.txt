paddock_library(zone core content rules motion fracture physics navigation)
