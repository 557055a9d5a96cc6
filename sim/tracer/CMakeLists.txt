find_path(LZ4_INCLUDE_DIR lz4.h REQUIRED)
find_library(LZ4_LIBRARY lz4 REQUIRED)

# The executor, which both the program and the runtime hold.
file(GLOB_RECURSE executor CONFIGURE_DEPENDS ptx/*.cpp program/*.cpp isa/*.cpp exec/*.cpp host/*.cpp)
add_library(warpline_executor STATIC ${executor})
target_link_libraries(warpline_executor PUBLIC warpline_trace)
target_compile_options(warpline_executor PRIVATE -ffp-contract=off -fno-math-errno)
set_property(GLOBAL APPEND PROPERTY warpline_layers warpline_executor)

# What the commands do: compile, run a program, run a launch file.
file(GLOB driver CONFIGURE_DEPENDS driver/*.cpp)
add_library(warpline_tracer STATIC ${driver})
target_link_libraries(warpline_tracer PUBLIC warpline_executor ${layer_above})

# The stand-in CUDA runtime and its headers. They lie in lib/warpline, beside the program in a build tree and beside
# its folder once installed.
set(toolkit ${PROJECT_BINARY_DIR}/lib/warpline)
file(GLOB runtime CONFIGURE_DEPENDS runtime/*.cpp)
add_library(warpline_cudart SHARED ${runtime})
target_include_directories(warpline_cudart PRIVATE ${LZ4_INCLUDE_DIR})
target_link_libraries(warpline_cudart PRIVATE warpline_executor zstd::libzstd_shared ${LZ4_LIBRARY})
target_link_options(warpline_cudart PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/runtime/versions.map LINKER:--exclude-libs,ALL)
set_target_properties(warpline_cudart PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${toolkit})
add_dependencies(warpline_tracer warpline_cudart)

file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} include/*.h)
foreach(header ${headers})
  configure_file(${header} ${toolkit}/${header} COPYONLY)
endforeach()
# Programs include these by habit, and clang's own headers include the last.
foreach(alias builtin_types.h cuda.h cuda_profiler_api.h cuda_texture_types.h device_functions.h
    device_launch_parameters.h host_defines.h math_functions.h texture_types.h vector_functions.h crt/sm_70_rt.hpp)
  file(CONFIGURE OUTPUT ${toolkit}/include/${alias} CONTENT "#include <cuda_runtime.h>\n")
endforeach()
# These parts of the C++ library use __noinline__ as an attribute's name, so CUDA's macro is hidden from them.
foreach(part bits/basic_string.h bits/basic_string.tcc bits/shared_ptr_base.h)
  file(CONFIGURE OUTPUT ${toolkit}/include/${part} CONTENT "#pragma push_macro(\"__noinline__\")
#undef __noinline__
#include_next <${part}>
#pragma pop_macro(\"__noinline__\")
")
endforeach()
foreach(release 12 13)
  file(CREATE_LINK libwarpline_cudart.so ${toolkit}/libcudart.so.${release} SYMBOLIC)
endforeach()

install(TARGETS warpline_cudart LIBRARY DESTINATION lib/warpline)
install(DIRECTORY ${toolkit}/ DESTINATION lib/warpline PATTERN libwarpline_cudart.so EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/benchmarks/suite DESTINATION ${CMAKE_INSTALL_DATADIR}/warpline/benchmarks
  USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)
