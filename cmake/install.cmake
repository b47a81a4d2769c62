# `cmake --install` and the Debian package. The component `server` is the executables and the
# default pack, `sdk` (see sdk.cmake) is what a game links, and `docs` is the manual alone.

# The executables look for the default pack in ../share/paddock/content, here as when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/paddock)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/content ${PROJECT_BINARY_DIR}/share/paddock/content SYMBOLIC)
install(DIRECTORY content DESTINATION share/paddock COMPONENT server)

# The gateway makes the OpenAPI document, so an SDK that is built without the servers lacks it.
set(openapi ${PROJECT_BINARY_DIR}/openapi.json)
add_custom_command(
    OUTPUT ${openapi}
    COMMAND paddock-gateway --openapi > ${openapi}
    DEPENDS paddock-gateway)
add_custom_target(openapi ALL DEPENDS ${openapi})
install(FILES ${openapi} DESTINATION share/paddock/sdk COMPONENT sdk)

# The service names /usr/bin and a user, so only the package has it.
set(debian ${PROJECT_SOURCE_DIR}/deploy/debian)
install(FILES ${debian}/paddock.service
    DESTINATION lib/systemd/system COMPONENT service EXCLUDE_FROM_ALL)
install(FILES ${debian}/paddock.default RENAME paddock
    DESTINATION ../etc/default COMPONENT service EXCLUDE_FROM_ALL)

# `cpack` in the build folder makes one package of them all, for the system that it runs on.
cmake_host_system_information(RESULT distribution QUERY DISTRIB_ID DISTRIB_VERSION_ID)
list(JOIN distribution "" distribution)
set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS
    ${PROJECT_BINARY_DIR} paddock ALL / ${PROJECT_BINARY_DIR} paddock service /)
set(CPACK_DEBIAN_PACKAGE_VERSION ${PADDOCK_BUILD_VERSION})
set(CPACK_DEBIAN_PACKAGE_RELEASE ${distribution})
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${debian}/conffiles ${debian}/postinst ${debian}/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PACKAGE_CONTACT "The Paddock project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Online backend for creature-capture survival games")
set(CPACK_PACKAGE_DESCRIPTION "The servers, the default content pack, and the client library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "passwd, postgresql (>= 15)") # for the user, and `paddock up`
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libcurl4-openssl-dev, libjansson-dev, libsodium-dev, zlib1g-dev")
include(CPack)
