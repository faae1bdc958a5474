string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
string(JOIN " " flags ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}} ${DYAD_CODE_OPTIONS})
set(build_info "${CMAKE_CURRENT_BINARY_DIR}/build_info.cpp")
add_custom_target(
  dyad_build_info
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DOUTPUT=${build_info}" "-DFLAGS=${flags}"
          "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
          -P "${PROJECT_SOURCE_DIR}/cmake/build_info.cmake"
  BYPRODUCTS "${build_info}"
  COMMENT "Hashing each method's code"
  VERBATIM)

dyad_sources(sources)
add_library(dyad_experiments STATIC ${sources} "${build_info}")
add_library(dyad::experiments ALIAS dyad_experiments)
add_dependencies(dyad_experiments dyad_build_info)
target_link_libraries(
  dyad_experiments
  PUBLIC dyad::baselines nlohmann_json::nlohmann_json
  PRIVATE CURL::libcurl LibArchive::LibArchive OpenSSL::Crypto tomlplusplus::tomlplusplus
          # only for their versions
          Eigen3::Eigen ICU::uc TBB::tbb external::hwy)
