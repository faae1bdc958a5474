dyad_sources(sources)
add_library(dyad_baselines STATIC ${sources})
add_library(dyad::baselines ALIAS dyad_baselines)
target_link_libraries(dyad_baselines PUBLIC dyad::core PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen>)
