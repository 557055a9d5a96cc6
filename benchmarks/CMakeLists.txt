# Linked like warpline itself, so that speed.py compares like with like.
add_library(decode_floor_objects OBJECT decode_floor.cpp)
target_link_libraries(decode_floor_objects PUBLIC warpline_trace)
warpline_program(decode_floor decode_floor_objects)
