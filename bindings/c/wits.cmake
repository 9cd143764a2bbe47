# Include this file to get the targets wits::shared and wits::static, once cargo has built them.

if(TARGET wits::shared)
  return()
endif()

set(WITS_LIBRARY_DIR "${CMAKE_CURRENT_LIST_DIR}/../target/release" CACHE PATH "Where cargo put wits_c")
get_filename_component(wits_folder "${WITS_LIBRARY_DIR}" ABSOLUTE)

add_library(wits::shared SHARED IMPORTED)
add_library(wits::static STATIC IMPORTED)
set_target_properties(wits::shared wits::static PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/include")
set_target_properties(wits::shared PROPERTIES
  IMPORTED_LOCATION "${wits_folder}/${CMAKE_SHARED_LIBRARY_PREFIX}wits_c${CMAKE_SHARED_LIBRARY_SUFFIX}"
  IMPORTED_IMPLIB "${wits_folder}/wits_c.dll.lib"
  IMPORTED_NO_SONAME TRUE)
set_target_properties(wits::static PROPERTIES
  IMPORTED_LOCATION "${wits_folder}/${CMAKE_STATIC_LIBRARY_PREFIX}wits_c${CMAKE_STATIC_LIBRARY_SUFFIX}")

# What Rust's standard library and the file watcher need of the system.
if(WIN32)
  target_link_libraries(wits::static INTERFACE ws2_32 userenv ntdll dbghelp)
elseif(APPLE)
  target_link_libraries(wits::static INTERFACE "-framework CoreServices" "-framework CoreFoundation")
else()
  find_package(Threads REQUIRED)
  target_link_libraries(wits::static INTERFACE Threads::Threads ${CMAKE_DL_LIBS} m)
endif()
