find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(jsoncpp REQUIRED)

add_library(woodgrain_compiler STATIC)
woodgrain_configure(woodgrain_compiler)
file(GLOB features LIST_DIRECTORIES true CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} features/*)
woodgrain_add_folders(woodgrain_compiler
    isa assembler syntax assets targets memory sema ir codegen ${features} optimise lower banks link driver)
woodgrain_embed(woodgrain_compiler kernel_files ${PROJECT_SOURCE_DIR}/kernels)
target_link_libraries(woodgrain_compiler
    PUBLIC woodgrain_support
    PRIVATE PNG::PNG ZLIB::ZLIB JsonCpp::JsonCpp)
