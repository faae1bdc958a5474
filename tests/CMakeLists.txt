include(GoogleTest)

dyad_sources(sources)
list(FILTER sources EXCLUDE REGEX "/(programs|fuzz|installed)/[^/]*$")
add_executable(dyad_tests ${sources})
target_link_libraries(dyad_tests PRIVATE dyad::experiments dyad::dyad GTest::gtest rapidcheck external::hwy)
target_compile_definitions(dyad_tests PRIVATE DYAD_PROGRAM="$<TARGET_FILE:dyad>" DYAD_SOURCE="${PROJECT_SOURCE_DIR}"
                                              DYAD_MISBEHAVE="$<TARGET_FILE:misbehave>")
# The tests' own code need not be fast, and builds in half the time.
target_compile_options(dyad_tests PRIVATE -O0)

add_executable(misbehave programs/misbehave.cpp)
add_subdirectory(installed)
add_dependencies(dyad_tests dyad misbehave example released)
gtest_discover_tests(dyad_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)
