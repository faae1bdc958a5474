dyad_sources(sources)
add_library(dyad_core STATIC ${sources})
add_library(dyad::core ALIAS dyad_core)
target_compile_features(dyad_core PUBLIC cxx_std_20)
target_include_directories(dyad_core PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>"
                                            "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(
  dyad_core
  PUBLIC fmt::fmt
  PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
          CURL::libcurl ICU::uc LibArchive::LibArchive OpenSSL::Crypto TBB::tbb ZLIB::ZLIB external::dnnl external::hwy
          external::linear external::orcus-parser external::stemmer external::xxhash external::zstd
          # the threads of oneDNN, which are switched off
          -l:libgomp.so.1)

include(CheckCXXSymbolExists)
set(CMAKE_REQUIRED_LIBRARIES external::xxhash)
check_cxx_symbol_exists(XXH3_64bits_dispatch xxh_x86dispatch.h DYAD_XXHASH_DISPATCH)
if(DYAD_XXHASH_DISPATCH)
  set_source_files_properties(base/hash.cpp PROPERTIES COMPILE_DEFINITIONS DYAD_XXHASH_DISPATCH)
endif()

if(DYAD_SANITIZE STREQUAL thread)
  set_source_files_properties(base/parallel.cpp PROPERTIES COMPILE_DEFINITIONS DYAD_THREAD_SANITIZER
                                                           COMPILE_OPTIONS -fno-sanitize=thread)
endif()
