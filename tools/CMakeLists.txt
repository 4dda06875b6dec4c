# Where the compiler meets the emulator: sessions, scripted input, pictures and sound as files, tests and profiles.
find_package(PNG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(media_libraries REQUIRED IMPORTED_TARGET GLOBAL cgif libxxhash libzip)

add_library(woodgrain_tools STATIC)
woodgrain_configure(woodgrain_tools)
woodgrain_add_folders(woodgrain_tools input media regress profile session explore debug protocol dap)
target_link_libraries(woodgrain_tools
    PUBLIC woodgrain_compiler woodgrain_emu
    PRIVATE PNG::PNG nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::media_libraries)
