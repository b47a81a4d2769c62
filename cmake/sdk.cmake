# libpaddock as games get it: shared and static, with its header and package files. Both are made
# from the objects of paddock_client, which the project's own programs link directly.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(PADDOCK_ABI 1) # the soname's number: raised only by a change that breaks built games

set(client_objects $<TARGET_OBJECTS:paddock_client>)
set(client_parts wire building motion rules content json core)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/paddock)

set(outside_packages jansson libsodium zlib)
set(outside_libraries ${jansson_LIBRARIES} ${sodium_LIBRARIES} ${zlib_LIBRARIES})
if(PADDOCK_CURL)
    list(APPEND outside_packages libcurl)
    list(APPEND outside_libraries ${curl_LIBRARIES})
endif()

function(paddock_sdk_library target public_name)
    add_library(paddock::${public_name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME paddock EXPORT_NAME ${public_name} LINKER_LANGUAGE C)
    target_include_directories(${target} INTERFACE
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/client/include>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    install(TARGETS ${target} EXPORT paddock
        RUNTIME COMPONENT sdk LIBRARY COMPONENT sdk ARCHIVE COMPONENT sdk)
endfunction()

function(paddock_pkg_config name requires libraries)
    file(RELATIVE_PATH up_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
    configure_file(${PROJECT_SOURCE_DIR}/cmake/paddock.pc.in ${name}.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT sdk)
endfunction()

add_library(paddock_shared SHARED ${client_objects})
target_link_libraries(paddock_shared PRIVATE ${client_parts} ${client_system_libraries}
    $<$<BOOL:${PADDOCK_CURL}>:PkgConfig::curl>)
set_target_properties(paddock_shared PROPERTIES
    VERSION ${PADDOCK_ABI}.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH}
    SOVERSION ${PADDOCK_ABI})
if(LINUX)
    # It is never unloaded, as a thread may still be waiting for the resolver.
    target_link_options(paddock_shared PRIVATE LINKER:-z,defs,-z,nodelete,--as-needed)
endif()
if(WIN32)
    set_target_properties(paddock_shared PROPERTIES PREFIX "") # the name that engines look for
endif()
paddock_sdk_library(paddock_shared paddock)
paddock_pkg_config(paddock "" -lpaddock)

# One object in which only paddock_* is global, so that a game may have its own `arena_free`. That
# takes GNU binutils: elsewhere there is only the shared library.
if(PADDOCK_STATIC)
    set(sealed_object ${CMAKE_CURRENT_BINARY_DIR}/paddock${CMAKE_C_OUTPUT_EXTENSION})
    list(TRANSFORM client_parts REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
    add_custom_command(
        OUTPUT ${sealed_object}
        COMMAND ${CMAKE_LINKER} --relocatable -o ${sealed_object} ${client_objects}
                --start-group ${archives} --end-group
        COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=paddock_*
                --remove-section=.gnu.lto_* --remove-section=.gnu.debuglto_* ${sealed_object}
        DEPENDS paddock_client ${client_parts}
        COMMAND_EXPAND_LISTS VERBATIM)
    add_library(paddock_static STATIC ${sealed_object})
    target_link_libraries(paddock_static INTERFACE ${outside_libraries} ${client_system_libraries})
    paddock_sdk_library(paddock_static static)

    list(JOIN outside_packages " " requires)
    list(JOIN client_system_libraries " -l" libraries)
    paddock_pkg_config(paddock-static ${requires} "-l:libpaddock.a -l${libraries}")
endif()

write_basic_package_version_file(paddock-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT paddock FILE paddock-targets.cmake NAMESPACE paddock::
    DESTINATION ${package_folder} COMPONENT sdk)
install(FILES
    ${PROJECT_SOURCE_DIR}/cmake/paddock-config.cmake
    ${CMAKE_CURRENT_BINARY_DIR}/paddock-config-version.cmake
    DESTINATION ${package_folder} COMPONENT sdk)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/client/include/ TYPE INCLUDE COMPONENT sdk)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples ${PROJECT_SOURCE_DIR}/client/csharp
    DESTINATION share/paddock COMPONENT sdk REGEX "/examples/csharp/(bin|obj)$" EXCLUDE)

# The SDK has the whole manual, since its pages link to the others.
foreach(component sdk docs)
    install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
        DESTINATION share/doc/paddock COMPONENT ${component})
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs
        DESTINATION share/doc/paddock COMPONENT ${component})
endforeach()
