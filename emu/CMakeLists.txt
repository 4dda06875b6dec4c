add_library(woodgrain_emu STATIC)
woodgrain_configure(woodgrain_emu)
woodgrain_add_folders(woodgrain_emu cpu tia riot arm cart console)
target_link_libraries(woodgrain_emu PUBLIC woodgrain_support)

# libmd's MD5 tells versions of the DPC+ driver apart.
find_path(WOODGRAIN_MD_INCLUDE_DIR md5.h REQUIRED)
find_library(WOODGRAIN_MD_LIBRARY md REQUIRED)
target_include_directories(woodgrain_emu SYSTEM PRIVATE ${WOODGRAIN_MD_INCLUDE_DIR})
target_link_libraries(woodgrain_emu PRIVATE $<BUILD_INTERFACE:${WOODGRAIN_MD_LIBRARY}> $<INSTALL_INTERFACE:md>)
