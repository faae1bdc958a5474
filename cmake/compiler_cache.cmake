# Paths are hashed relative to the checkout, so that another clone finds the same objects.
find_program(DYAD_CCACHE ccache)
if(DYAD_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" "${DYAD_CCACHE}")
endif()
