dyad_sources(sources)
add_library(dyad_core STATIC ${sources})
add_library(dyad::core ALIAS dyad_core)
target_compile_features(dyad_core PUBLIC cxx_std_20)
target_include_directories(dyad_core PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(
  dyad_core
  PUBLIC fmt::fmt
  PRIVATE Eigen3::Eigen TBB::tbb ICU::uc LibArchive::LibArchive external::hwy external::linear external::stemmer external::xxhash)
