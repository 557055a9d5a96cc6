# Makes the library warpline_<folder> from the current folder. It links the library before it, and so
# can call into the folders above it in the list below, and no others.
function(warpline_library)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(warpline_${folder} STATIC ${sources})
  target_link_libraries(warpline_${folder} PUBLIC ${layer_above} PRIVATE ${ARGN})
endfunction()

foreach(folder base config stats trace cache coherence noc sm dram l2 gpu replay analysis report explain sweep tracer)
  add_subdirectory(${folder})
  set(layer_above warpline_${folder})
  set_property(GLOBAL APPEND PROPERTY warpline_layers ${layer_above})
endforeach()
add_subdirectory(cli)
