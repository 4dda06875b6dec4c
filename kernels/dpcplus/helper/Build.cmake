# Compiles the helper in the folder WORK and writes its bytes to OUTPUT as assembly text.
# The checked-in bytes come from Debian 12's clang and lld, version 14.
# compile_flags.txt forbids jump tables: Stella's developer settings stop at the `add pc` in one.
find_program(CLANG NAMES clang-14 clang REQUIRED)
find_program(LLD NAMES ld.lld-14 ld.lld REQUIRED)
file(GLOB sources ${CMAKE_CURRENT_LIST_DIR}/*.c ${CMAKE_CURRENT_LIST_DIR}/*.S)
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/compile_flags.txt flags)
file(MAKE_DIRECTORY ${WORK})
execute_process(COMMAND ${CLANG} ${flags} -c ${sources} WORKING_DIRECTORY ${WORK} COMMAND_ERROR_IS_FATAL ANY)
list(TRANSFORM sources REPLACE ".*/(.*)\\.[cS]$" "${WORK}/\\1.o" OUTPUT_VARIABLE objects)
set(text "; The ARM helper's machine code. Do not edit: change kernels/dpcplus/helper/ and build the target `arm-helper`.\n")

# Adds the macro wg_arm_PART, with all that the function ENTRY reaches.
function(link_part part entry script)
    execute_process(
        COMMAND ${LLD} --gc-sections --oformat=binary -e ${entry} -T ${CMAKE_CURRENT_LIST_DIR}/${script} ${objects}
                -o ${WORK}/${part}.bin
        RESULT_VARIABLE failed ERROR_VARIABLE messages)
    # On success lld only warns that the ARM7TDMI lacks `blx`, which calls within Thumb code do not use.
    if(failed)
        message(FATAL_ERROR "${messages}")
    endif()

    file(READ ${WORK}/${part}.bin hex HEX)
    string(LENGTH ${hex} digits)
    math(EXPR last "${digits} - 1")
    string(APPEND text "\n    mac wg_arm_${part}\n")
    foreach(start RANGE 0 ${last} 64)
        string(SUBSTRING ${hex} ${start} 64 line)
        string(APPEND text "    hex ${line}\n")
    endforeach()
    set(text "${text}    endm\n" PARENT_SCOPE)
endfunction()

link_part(core serve_request helper.ld)
foreach(part plot read collision scroll map)
    link_part(${part} serve_${part} part.ld)
endforeach()
file(WRITE ${OUTPUT} "${text}")
