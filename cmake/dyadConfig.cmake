include("${CMAKE_CURRENT_LIST_DIR}/library_dependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/dyadTargets.cmake")
