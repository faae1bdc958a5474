# Fused multiply-adds would make results depend on the processor and the compiler.
set(DYAD_CODE_OPTIONS -ffp-contract=off -fno-math-errno -fno-semantic-interposition)
if(DYAD_SANITIZE)
  list(APPEND DYAD_CODE_OPTIONS -fsanitize=${DYAD_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${DYAD_SANITIZE})
endif()
if(DYAD_FUZZ)
  list(APPEND DYAD_CODE_OPTIONS -fsanitize=fuzzer-no-link)
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${DYAD_WERROR}>:-Werror> ${DYAD_CODE_OPTIONS})

# The kernels keep vectors in arrays and structures, which Arm's sizeless vectors do not allow; NEON serves there.
add_compile_definitions("HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")

# Every source file below the current folder, so that a new method needs no line in a build file.
function(dyad_sources variable)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*.cpp")
  set(${variable} ${found} PARENT_SCOPE)
endfunction()
