# What the installed library needs. dyadConfig.cmake includes this too.
find_package(CURL REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(LibArchive REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)

# For the libraries that ship no CMake package everywhere. FOLDERS and NAMES are for one whose files carry its version.
function(dyad_find_library name header)
  if(TARGET external::${name})
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 2 versioned "" "" "FOLDERS;NAMES")
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${versioned_FOLDERS} REQUIRED)
  find_library(${name}_LIBRARY NAMES ${versioned_NAMES} ${name} REQUIRED)
  add_library(external::${name} UNKNOWN IMPORTED)
  set_target_properties(external::${name} PROPERTIES IMPORTED_LOCATION "${${name}_LIBRARY}"
                                                     INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
endfunction()

# oneDNN's own CMake package asks for OpenCL's headers, which nothing here needs.
dyad_find_library(dnnl dnnl.h)
dyad_find_library(hwy hwy/highway.h)
dyad_find_library(linear linear.h)
dyad_find_library(orcus-parser orcus/sax_parser.hpp FOLDERS liborcus-0.20 liborcus-0.18 liborcus-0.17
                  NAMES orcus-parser-0.20 orcus-parser-0.18 orcus-parser-0.17)
dyad_find_library(stemmer libstemmer.h)
dyad_find_library(xxhash xxhash.h)
dyad_find_library(zstd zstd.h)
