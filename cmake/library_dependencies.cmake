# What the installed library needs. dyadConfig.cmake includes this too.
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(LibArchive REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)

# For the libraries that ship no CMake package everywhere.
function(dyad_find_library name header)
  if(TARGET external::${name})
    return()
  endif()
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  add_library(external::${name} UNKNOWN IMPORTED)
  set_target_properties(external::${name} PROPERTIES IMPORTED_LOCATION "${${name}_LIBRARY}"
                                                     INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
endfunction()

dyad_find_library(hwy hwy/highway.h)
dyad_find_library(linear linear.h)
dyad_find_library(stemmer libstemmer.h)
dyad_find_library(xxhash xxhash.h)
