dyad_sources(sources)
add_library(dyad_experiments STATIC ${sources})
add_library(dyad::experiments ALIAS dyad_experiments)
target_link_libraries(
  dyad_experiments
  PUBLIC dyad::baselines nlohmann_json::nlohmann_json
  PRIVATE OpenSSL::Crypto tomlplusplus::tomlplusplus)
