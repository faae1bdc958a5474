# Fused multiply-adds would make results depend on the processor and the compiler.
set(DYAD_COMPILE_OPTIONS -Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off -fno-math-errno)
add_compile_options(${DYAD_COMPILE_OPTIONS} $<$<BOOL:${DYAD_WERROR}>:-Werror>)
if(DYAD_SANITIZE)
  add_compile_options(-fsanitize=${DYAD_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${DYAD_SANITIZE})
endif()

# Every source file below the current folder, so that a new method needs no line in a build file.
function(dyad_sources variable)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*.cpp")
  set(${variable} ${found} PARENT_SCOPE)
endfunction()
