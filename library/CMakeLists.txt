dyad_sources(sources)
add_library(dyad_library STATIC ${sources})
add_library(dyad::dyad ALIAS dyad_library)
target_link_libraries(dyad_library PUBLIC dyad::baselines)
