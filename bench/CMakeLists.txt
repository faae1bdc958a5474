add_library(dyad_workloads STATIC workloads.cpp kernel_workloads.cpp)
target_link_libraries(dyad_workloads PUBLIC dyad::baselines PRIVATE external::hwy)
target_compile_definitions(
  dyad_workloads PUBLIC DYAD_TOOLCHAIN="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_SYSTEM_PROCESSOR} ${CMAKE_BUILD_TYPE}")

foreach(program time_kernels count_work latency fit_prior vector_search)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE dyad_workloads)
endforeach()
target_link_libraries(fit_prior PRIVATE Eigen3::Eigen)
target_link_libraries(time_kernels PRIVATE benchmark::benchmark)
