# Programs that use an installed woodgrain:
#     cmake -S . -B build-examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build-examples
cmake_minimum_required(VERSION 3.25)
project(woodgrain_examples LANGUAGES CXX)

find_package(woodgrain 0.1 REQUIRED COMPONENTS compiler emulator)

add_executable(compile_text compile_text.cpp)
target_link_libraries(compile_text PRIVATE woodgrain::compiler)

add_executable(try_each_way try_each_way.cpp)
target_link_libraries(try_each_way PRIVATE woodgrain::emulator)
