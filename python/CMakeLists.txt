execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_core NB_SUPPRESS_WARNINGS binding.cpp interruptible.cpp)
target_compile_options(nanobind-static PRIVATE -w)
target_link_libraries(_core PRIVATE dyad::baselines)

if(SKBUILD)
  install(TARGETS _core LIBRARY DESTINATION .)
else()
  # Makes the build folder's python/ a place to import dyad from.
  set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/dyad")
  file(GLOB modules CONFIGURE_DEPENDS dyad/*.py)
  foreach(module IN LISTS modules)
    get_filename_component(name "${module}" NAME)
    configure_file("${module}" "dyad/${name}" COPYONLY)
  endforeach()
endif()
