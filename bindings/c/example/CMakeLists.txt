cmake_minimum_required(VERSION 3.16)
project(wits_examples C CXX)

include(../wits.cmake)

add_executable(guard guard.c)
target_compile_features(guard PRIVATE c_std_99)
target_link_libraries(guard PRIVATE wits::shared)

add_executable(game game.cpp)
target_compile_features(game PRIVATE cxx_std_17)
target_link_libraries(game PRIVATE wits::static)
