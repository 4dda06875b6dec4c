add_library(woodgrain_emu STATIC)
woodgrain_configure(woodgrain_emu)
woodgrain_add_folders(woodgrain_emu cpu tia riot arm cart controllers console)
target_link_libraries(woodgrain_emu PUBLIC woodgrain_support)
