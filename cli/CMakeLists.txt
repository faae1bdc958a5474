dyad_sources(sources)
add_executable(dyad ${sources})
target_compile_definitions(dyad PRIVATE DYAD_VERSION="${PROJECT_VERSION}")
target_link_libraries(dyad PRIVATE dyad::experiments CLI11::CLI11 external::xlsxwriter)
set_target_properties(dyad PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# The program writes its own man page and completions; cmake/install.cmake ships them.
add_custom_command(
  TARGET dyad POST_BUILD
  COMMAND dyad manual > dyad.1
  COMMAND dyad completion bash > dyad.bash
  COMMAND dyad completion zsh > _dyad
  COMMAND dyad completion fish > dyad.fish
  BYPRODUCTS dyad.1 dyad.bash _dyad dyad.fish
  VERBATIM)
