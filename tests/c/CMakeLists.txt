# Links every function of one archive into a program, as a user's project would.
cmake_minimum_required(VERSION 3.13)
project(link C)

add_subdirectory(../../target/c/Hedgerow Hedgerow)
add_executable(link link.c)
target_link_libraries(link hedgerow)
target_link_options(link PRIVATE "LINKER:--gc-keep-exported" "LINKER:--fatal-warnings")
