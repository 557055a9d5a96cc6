# How the program is compiled and linked for speed. Link-time optimisation measured no faster.

# The static forms of the outside libraries, if the system has them all.
function(warpline_find_archives result)
  if(NOT WARPLINE_STATIC OR fmt_VERSION VERSION_GREATER_EQUAL 10 OR CMAKE_CXX_FLAGS MATCHES "sanitize")
    return()
  endif()
  foreach(name boost_json lzma yaml-cpp z zstd c)
    find_library(WARPLINE_ARCHIVE_${name} lib${name}.a)
    if(NOT WARPLINE_ARCHIVE_${name})
      return()
    endif()
    list(APPEND archives ${WARPLINE_ARCHIVE_${name}})
  endforeach()
  list(POP_BACK archives) # The compiler adds the C library itself.
  set(${result} ${archives} PARENT_SCOPE)
endfunction()

# Makes a program beside `warpline` from the object library `objects`. A small trace takes two milliseconds, and
# loading shared libraries would add one more, so it links statically where it can.
function(warpline_program name objects)
  add_executable(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  warpline_find_archives(archives)
  if(NOT archives)
    target_link_libraries(${name} PRIVATE ${objects})
    return()
  endif()
  # As files, since their targets would bring the shared libraries along.
  get_property(layers GLOBAL PROPERTY warpline_layers)
  list(REVERSE layers)
  list(TRANSFORM layers REPLACE ".+" "$<TARGET_FILE:\\0>")
  target_sources(${name} PRIVATE $<TARGET_OBJECTS:${objects}> ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/static_fmt.cpp)
  target_include_directories(${name} PRIVATE $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
  target_link_libraries(${name} PRIVATE ${layers} ${archives} Threads::Threads)
  target_link_options(${name} PRIVATE -static LINKER:--gc-sections)
  add_dependencies(${name} ${objects})
endfunction()

# The engine fills small structs field by field. Reading them back as vectors just afterwards stalls the processor.
function(warpline_tune_engine target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O3> -fno-tree-slp-vectorize)
endfunction()
