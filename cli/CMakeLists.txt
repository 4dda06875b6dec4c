find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

add_executable(woodgrain)
woodgrain_configure(woodgrain)
woodgrain_add_folders(woodgrain .)
set_target_properties(woodgrain PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(woodgrain PRIVATE WOODGRAIN_VERSION="${PROJECT_VERSION}")
target_link_libraries(woodgrain PRIVATE woodgrain_compiler woodgrain_harness CLI11::CLI11 Threads::Threads ${CMAKE_DL_LIBS})
