find_package(utf8cpp REQUIRED)

add_library(woodgrain_support STATIC)
woodgrain_configure(woodgrain_support)
woodgrain_add_folders(woodgrain_support .)
target_link_libraries(woodgrain_support PUBLIC fmt::fmt PRIVATE $<BUILD_INTERFACE:utf8::cpp>)
