# `cmake --preset fuzz && cmake --build --preset fuzz` makes build-fuzz/tests/fuzz/NAME_fuzzer from each NAME_fuzzer.cpp.
# `tests/fuzz/run NAME` also runs one.
add_custom_target(fuzzers)

function(woodgrain_fuzzer name)
    set(target ${name}_fuzzer)
    add_executable(${target} ${target}.cpp)
    woodgrain_configure(${target})
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(${target} PRIVATE ${ARGN})
    add_dependencies(fuzzers ${target})
endfunction()

woodgrain_fuzzer(art woodgrain_compiler)
woodgrain_fuzzer(assembler woodgrain_compiler)
woodgrain_fuzzer(basic woodgrain_compiler)
woodgrain_fuzzer(dap woodgrain_tools)
woodgrain_fuzzer(music woodgrain_compiler)
woodgrain_fuzzer(rom woodgrain_emu)
woodgrain_fuzzer(script woodgrain_tools)
