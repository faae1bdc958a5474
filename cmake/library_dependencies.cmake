# What the installed library needs. dyadConfig.cmake includes this too.
include("${CMAKE_CURRENT_LIST_DIR}/finding.cmake")
dyad_find_package(libarchive-dev LibArchive)
dyad_find_package(libcurl4-openssl-dev CURL)
dyad_find_package(libfmt-dev fmt)
dyad_find_package(libicu-dev ICU COMPONENTS uc)
dyad_find_package(libssl-dev OpenSSL COMPONENTS Crypto)
dyad_find_package(libtbb-dev TBB)
dyad_find_package(zlib1g-dev ZLIB)

# oneDNN's own CMake package asks for OpenCL's headers, which nothing here needs.
dyad_find_library(libdnnl-dev dnnl dnnl.h)
dyad_find_library(libhwy-dev hwy hwy/highway.h)
dyad_find_library(liblinear-dev linear linear.h)
dyad_find_library(liborcus-dev orcus-parser orcus/sax_parser.hpp FOLDERS liborcus-0.20 liborcus-0.18 liborcus-0.17
                  NAMES orcus-parser-0.20 orcus-parser-0.18 orcus-parser-0.17)
dyad_find_library(libstemmer-dev stemmer libstemmer.h)
dyad_find_library(libxxhash-dev xxhash xxhash.h)
dyad_find_library(libzstd-dev zstd zstd.h)
