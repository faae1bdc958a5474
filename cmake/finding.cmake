# Finds libraries, and notes the Debian package of each, so that one message can name all that are missing.
set(dyad_packages "")
set(dyad_missing_packages "")

macro(dyad_note_package package is_found)
  list(APPEND dyad_packages ${package})
  if(NOT ${is_found})
    list(APPEND dyad_missing_packages ${package})
  endif()
endmacro()

# What follows the Debian package goes to find_package.
macro(dyad_find_package package name)
  find_package(${name} ${ARGN} QUIET)
  dyad_note_package(${package} ${name}_FOUND)
endmacro()

# For the libraries that ship no CMake package everywhere. FOLDERS and NAMES are for one whose files carry its version.
macro(dyad_find_library package name header)
  cmake_parse_arguments(dyad_versioned "" "" "FOLDERS;NAMES" ${ARGN})
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${dyad_versioned_FOLDERS})
  find_library(${name}_LIBRARY NAMES ${dyad_versioned_NAMES} ${name})
  if(${name}_INCLUDE_DIR AND ${name}_LIBRARY AND NOT TARGET external::${name})
    add_library(external::${name} UNKNOWN IMPORTED)
    set_target_properties(external::${name} PROPERTIES IMPORTED_LOCATION "${${name}_LIBRARY}"
                                                       INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
  endif()
  dyad_note_package(${package} "TARGET;external::${name}")
endmacro()

function(dyad_require_packages)
  if(dyad_missing_packages)
    list(JOIN dyad_missing_packages " " names)
    message(FATAL_ERROR "Dyad needs libraries that are not installed. On Debian or Ubuntu, this gets them:\n"
                        "  sudo apt-get install ${names}\n")
  endif()
endfunction()
