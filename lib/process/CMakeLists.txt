paddock_library(process bus content_pack http)
