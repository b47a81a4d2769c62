paddock_library(rules core content)
