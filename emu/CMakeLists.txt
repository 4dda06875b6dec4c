add_library(woodgrain_emu STATIC)
woodgrain_configure(woodgrain_emu)
woodgrain_add_folders(woodgrain_emu cpu tia riot arm cart console)
target_link_libraries(woodgrain_emu PUBLIC woodgrain_support)

# libmd's MD5 tells versions of the DPC+ driver apart.
find_path(WOODGRAIN_MD_INCLUDE_DIR md5.h REQUIRED)
find_library(WOODGRAIN_MD_LIBRARY md REQUIRED)
target_include_directories(woodgrain_emu SYSTEM PRIVATE ${WOODGRAIN_MD_INCLUDE_DIR})
target_link_libraries(woodgrain_emu PRIVATE $<BUILD_INTERFACE:${WOODGRAIN_MD_LIBRARY}> $<INSTALL_INTERFACE:md>)

# What surrounds a console: scripted input, pictures and sound as files, tests and profiles.
find_package(PNG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(media_libraries REQUIRED IMPORTED_TARGET GLOBAL cgif libxxhash)

add_library(woodgrain_harness STATIC)
woodgrain_configure(woodgrain_harness)
woodgrain_add_folders(woodgrain_harness input media regress profile)
target_link_libraries(woodgrain_harness
    PUBLIC woodgrain_emu
    PRIVATE PNG::PNG nlohmann_json::nlohmann_json PkgConfig::media_libraries)

include(CheckCXXSymbolExists)
set(CMAKE_REQUIRED_LIBRARIES PkgConfig::media_libraries)
check_cxx_symbol_exists(XXH3_64bits_update_dispatch xxh_x86dispatch.h WOODGRAIN_XXHASH_DISPATCH)
if(WOODGRAIN_XXHASH_DISPATCH)
    target_compile_definitions(woodgrain_harness PRIVATE WOODGRAIN_XXHASH_DISPATCH)
endif()
