# Built against the tree by `make test`, and against an installed Dyad by the script `check`.
cmake_minimum_required(VERSION 3.22)
project(examples CXX)
if(PROJECT_IS_TOP_LEVEL)
  find_package(dyad REQUIRED)
  enable_testing()
endif()

function(add_program name output)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE dyad::dyad)
  add_test(NAME Installed.${name} COMMAND ${name})
  set_tests_properties(Installed.${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${output}\n$")
endfunction()

add_program(example "coffee ale")
add_program(released "tea ale coffee refused")
