include("${CMAKE_CURRENT_LIST_DIR}/library_dependencies.cmake")
dyad_require_packages()
include("${CMAKE_CURRENT_LIST_DIR}/dyadTargets.cmake")
