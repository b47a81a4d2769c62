# Outside libraries. scripts/packages.txt names the Debian packages that hold them, and
# docs/running/dependencies.md their licences. Apart from curl's, a minimum is the oldest that was
# tried.

find_package(PkgConfig REQUIRED)

pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson>=2.14)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium>=1.0.18)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib>=1.2.13)
if(PADDOCK_CURL)
    pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl>=7.87)
endif()

if(NOT PADDOCK_SERVER)
    return() # the SDK needs no more
endif()

find_package(Threads REQUIRED)
pkg_check_modules(cjose REQUIRED IMPORTED_TARGET cjose>=0.6.2)
pkg_check_modules(gnutls REQUIRED IMPORTED_TARGET gnutls>=3.7)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-uc>=72 icu-i18n>=72)
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4>=5.4.4)
pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.75)
pkg_check_modules(ode REQUIRED IMPORTED_TARGET ode>=0.16)
pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng>=1.6)
pkg_check_modules(pq REQUIRED IMPORTED_TARGET libpq>=15)
pkg_check_modules(qhull REQUIRED IMPORTED_TARGET qhull_r>=8)
pkg_check_modules(ssl REQUIRED IMPORTED_TARGET libssl>=3) # the one that libpq uses
pkg_check_modules(uv REQUIRED IMPORTED_TARGET libuv>=1.44)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)

find_library(NNG_LIBRARY nng REQUIRED)
find_file(NNG_HEADER nng/nng.h REQUIRED)
file(STRINGS ${NNG_HEADER} nng_version REGEX "define NNG_(MAJOR|MINOR)_VERSION")
string(REGEX MATCHALL "[0-9]+" nng_version "${nng_version}")
list(JOIN nng_version . nng_version)
if(nng_version VERSION_LESS 1.5 OR nng_version VERSION_GREATER_EQUAL 2)
    message(FATAL_ERROR "nng is ${nng_version}, and must be at least 1.5 and below 2")
endif()

if(PADDOCK_TESTS)
    pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
endif()
