# set(HEDGEROW_PROCESSOR cortex-m0), add_subdirectory(Hedgerow), and link to the target `hedgerow`.
cmake_minimum_required(VERSION 3.13)

set(library "${CMAKE_CURRENT_LIST_DIR}/src/${HEDGEROW_PROCESSOR}/libhedgerow.a")
if(NOT EXISTS "${library}")
  message(FATAL_ERROR "Set HEDGEROW_PROCESSOR to a folder in ${CMAKE_CURRENT_LIST_DIR}/src")
endif()

add_library(hedgerow STATIC IMPORTED GLOBAL)
set_target_properties(hedgerow PROPERTIES
  IMPORTED_LOCATION "${library}"
  INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/src"
  INTERFACE_LINK_OPTIONS "LINKER:--gc-sections,-z,noexecstack")
