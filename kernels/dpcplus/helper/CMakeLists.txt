# The helper's bytes are checked in, so only someone who changes its C needs an ARM compiler.
add_custom_target(arm-helper
    COMMAND ${CMAKE_COMMAND} -DWORK=${CMAKE_CURRENT_BINARY_DIR}
            -DOUTPUT=${PROJECT_SOURCE_DIR}/kernels/dpcplus/dpc_helper_code.asm -P ${CMAKE_CURRENT_SOURCE_DIR}/Build.cmake
    COMMENT "Rebuilding the DPC+ kernel's ARM helper")
