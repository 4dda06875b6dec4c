find_package(GTest REQUIRED)
find_package(PNG REQUIRED)
include(GoogleTest)

# One test program for each folder, so that work on one part builds only that part's tests.
function(woodgrain_tests folder)
    set(target ${folder}_tests)
    add_executable(${target})
    woodgrain_configure(${target})
    woodgrain_add_folders(${target} ${folder})
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -O0)  # Tests take far longer to optimise than to run.
    endif()
    target_compile_definitions(${target} PRIVATE WOODGRAIN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(${target} PRIVATE GTest::gmock GTest::gtest_main ${ARGN})
    gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

woodgrain_tests(support woodgrain_support)
woodgrain_tests(cart woodgrain_emu)
find_package(nlohmann_json REQUIRED)
woodgrain_tests(emu woodgrain_emu woodgrain_compiler nlohmann_json::nlohmann_json)
woodgrain_tests(tools woodgrain_harness PNG::PNG PkgConfig::media_libraries)
