# What `cmake --install` puts in place, and the packages that CPack makes of it.
include(CMakePackageConfigHelpers)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/docs)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/samples/library/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/LICENSE-ROM DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/samples DESTINATION ${CMAKE_INSTALL_DATADIR}/woodgrain OPTIONAL
    REGEX "\\.(bin|lst|sym|actual\\.png|diff\\.png)$" EXCLUDE REGEX "/samples/(library|starter)$" EXCLUDE)

# The stand-ins for batari Basic's commands stay off the PATH until the user puts their folder on it.
set(stand_in_folder ${CMAKE_INSTALL_DATADIR}/woodgrain/bB)
file(RELATIVE_PATH WAY_TO_BIN ${CMAKE_INSTALL_FULL_DATADIR}/woodgrain/bB ${CMAKE_INSTALL_FULL_BINDIR})
configure_file(2600basic.sh.in 2600basic.sh @ONLY NEWLINE_STYLE UNIX)
configure_file(2600bas.bat.in 2600bas.bat @ONLY NEWLINE_STYLE DOS)
install(PROGRAMS ${CMAKE_CURRENT_BINARY_DIR}/2600basic.sh DESTINATION ${stand_in_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/2600bas.bat DESTINATION ${stand_in_folder})

# Copies a header and all that it includes, with `woodgrain/` put before their names so that they clash with nobody's.
function(woodgrain_publish_header source name)
    file(READ ${source} text)
    string(REPLACE "#include \"" "#include \"woodgrain/" published "${text}")
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/woodgrain/${name} CONTENT "@published@" @ONLY)
    cmake_path(GET name PARENT_PATH folder)
    install(FILES ${PROJECT_BINARY_DIR}/include/woodgrain/${name}
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/woodgrain/${folder})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
    set_property(DIRECTORY APPEND PROPERTY published_headers ${name})

    string(REGEX MATCHALL "#include \"[^\"]+" includes "${text}")
    list(TRANSFORM includes REPLACE "#include \"" "")
    foreach(header IN LISTS includes)
        get_property(done DIRECTORY PROPERTY published_headers)
        if(NOT header IN_LIST done)
            woodgrain_publish_header(${PROJECT_SOURCE_DIR}/${header} ${header})
        endif()
    endforeach()
endfunction()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/woodgrain)
function(woodgrain_install_library target name)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS ${target} EXPORT ${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${name} NAMESPACE woodgrain:: FILE ${name}-targets.cmake DESTINATION ${package_folder})
endfunction()

woodgrain_install_library(woodgrain_support support)
woodgrain_install_library(woodgrain_compiler compiler)
woodgrain_install_library(woodgrain_emu emulator)
woodgrain_publish_header(${CMAKE_CURRENT_SOURCE_DIR}/include/compiler.h compiler.h)
woodgrain_publish_header(${CMAKE_CURRENT_SOURCE_DIR}/include/emulator.h emulator.h)
write_basic_package_version_file(woodgrain-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES woodgrain-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/woodgrain-config-version.cmake
    DESTINATION ${package_folder})

if(WIN32)
    set(CPACK_GENERATOR ZIP)
elseif(EXISTS /etc/debian_version)
    set(CPACK_GENERATOR TGZ DEB)
else()
    set(CPACK_GENERATOR TGZ)
endif()
set(CPACK_PACKAGE_FILE_NAME woodgrain-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_VENDOR "The woodgrain project")
set(CPACK_PACKAGE_CONTACT "The woodgrain project")
set(CPACK_PACKAGE_DESCRIPTION
    "Compiles batari Basic and DASM assembly to Atari 2600 ROMs, plays them,\nprofiles them and tests them frame by frame.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libpng-dev")
include(CPack)
