# find_package(woodgrain [COMPONENTS compiler emulator]) gives woodgrain::compiler and woodgrain::emulator.
include(CMakeFindDependencyMacro)

if(NOT woodgrain_FIND_COMPONENTS)
    set(woodgrain_FIND_COMPONENTS compiler emulator)
endif()

find_dependency(fmt)
if("compiler" IN_LIST woodgrain_FIND_COMPONENTS)
    find_dependency(PNG)
    find_dependency(ZLIB)
    if(NOT TARGET JsonCpp::JsonCpp)  # Its package can be found only once.
        find_dependency(jsoncpp)
    endif()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/support-targets.cmake)
foreach(component IN LISTS woodgrain_FIND_COMPONENTS)
    if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/${component}-targets.cmake)
        include(${CMAKE_CURRENT_LIST_DIR}/${component}-targets.cmake)
        set(woodgrain_${component}_FOUND TRUE)
    elseif(woodgrain_FIND_REQUIRED_${component})
        set(woodgrain_FOUND FALSE)
        set(woodgrain_NOT_FOUND_MESSAGE "woodgrain has `compiler` and `emulator`, but no `${component}`")
    endif()
endforeach()
