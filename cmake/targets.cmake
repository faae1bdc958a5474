# Fused multiply-adds would make results depend on the processor and the compiler.
set(DYAD_CODE_OPTIONS -ffp-contract=off -fno-math-errno)
if(DYAD_SANITIZE)
  list(APPEND DYAD_CODE_OPTIONS -fsanitize=${DYAD_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${DYAD_SANITIZE})
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${DYAD_WERROR}>:-Werror> ${DYAD_CODE_OPTIONS})

# Every source file below the current folder, so that a new method needs no line in a build file.
function(dyad_sources variable)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*.cpp")
  set(${variable} ${found} PARENT_SCOPE)
endfunction()
