# What surrounds a console: scripted input, pictures and sound as files, tests and profiles.
find_package(PNG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(media_libraries REQUIRED IMPORTED_TARGET GLOBAL cgif libxxhash)

add_library(woodgrain_tools STATIC)
woodgrain_configure(woodgrain_tools)
woodgrain_add_folders(woodgrain_tools input media regress profile)
target_link_libraries(woodgrain_tools
    PUBLIC woodgrain_emu
    PRIVATE PNG::PNG nlohmann_json::nlohmann_json PkgConfig::media_libraries)

include(CheckCXXSymbolExists)
set(CMAKE_REQUIRED_LIBRARIES PkgConfig::media_libraries)
check_cxx_symbol_exists(XXH3_64bits_update_dispatch xxh_x86dispatch.h WOODGRAIN_XXHASH_DISPATCH)
if(WOODGRAIN_XXHASH_DISPATCH)
    target_compile_definitions(woodgrain_tools PRIVATE WOODGRAIN_XXHASH_DISPATCH)
endif()
