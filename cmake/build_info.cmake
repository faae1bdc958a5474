# Run at every build: writes the commit and a hash of each method's code to OUTPUT, if they have changed.
# A method's code is all that its header and the harness's measuring path reach through #include, so that a change
# to one method outdates the records of no other.
cmake_minimum_required(VERSION 3.22)

function(includes_of file result)
  get_property(known GLOBAL PROPERTY "includes:${file}" SET)
  if(NOT known)
    file(STRINGS "${SOURCE}/${file}" lines REGEX "^#include \"")
    list(TRANSFORM lines REPLACE "^#include \"([^\"]*)\".*" "\\1")
    set_property(GLOBAL PROPERTY "includes:${file}" "${lines}")
  endif()
  get_property(lines GLOBAL PROPERTY "includes:${file}")
  set(${result} "${lines}" PARENT_SCOPE)
endfunction()

# The sources that may define what a header declares: its namesake, and those of its folder that have no header.
function(sources_of header result)
  get_filename_component(folder "${header}" DIRECTORY)
  get_property(known GLOBAL PROPERTY "headerless:${folder}" SET)
  if(NOT known)
    file(GLOB sources RELATIVE "${SOURCE}" "${SOURCE}/${folder}/*.cpp")
    file(GLOB namesakes RELATIVE "${SOURCE}" "${SOURCE}/${folder}/*.h")
    list(TRANSFORM namesakes REPLACE "\\.h$" ".cpp")
    list(REMOVE_ITEM sources ${namesakes})
    set_property(GLOBAL PROPERTY "headerless:${folder}" "${sources}")
  endif()
  get_property(sources GLOBAL PROPERTY "headerless:${folder}")
  string(REGEX REPLACE "\\.h$" ".cpp" namesake "${header}")
  set(${result} ${sources} "${namesake}" PARENT_SCOPE)
endfunction()

function(hash_reachable result)
  set(pending ${ARGN})
  set(seen baselines/methods.h)
  set(hashes "")
  while(pending)
    list(POP_FRONT pending file)
    if(file IN_LIST seen OR NOT EXISTS "${SOURCE}/${file}")
      continue()
    endif()
    list(APPEND seen "${file}")
    file(SHA256 "${SOURCE}/${file}" hash)
    list(APPEND hashes "${hash}")
    includes_of("${file}" more)
    list(APPEND pending ${more})
    if(file MATCHES "\\.h$")
      sources_of("${file}" more)
      list(APPEND pending ${more})
    endif()
  endwhile()
  list(SORT hashes)
  string(SHA256 hash "${hashes}")
  set(${result} "${hash}" PARENT_SCOPE)
endfunction()

hash_reachable(harness experiments/trial/worker.h experiments/trial/scoring.h experiments/trial/workbench.h)
hash_reachable(encoder core/encoder/encoder.h)
includes_of(baselines/methods.cpp headers)
list(REMOVE_ITEM headers baselines/methods.h)
hash_reachable(everything ${headers})
set(methods "")
foreach(header IN LISTS headers)
  hash_reachable(hash "${header}")
  get_filename_component(name "${header}" NAME_WE)
  string(REPLACE "_" "-" name "${name}")
  string(APPEND methods "{\"${name}\", \"${hash}\"}, ")
endforeach()

set(commit unknown)
if(EXISTS "${SOURCE}/.git")
  execute_process(COMMAND git rev-parse HEAD WORKING_DIRECTORY "${SOURCE}" OUTPUT_VARIABLE head
                  RESULT_VARIABLE failed OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  execute_process(COMMAND git --no-optional-locks status --porcelain --
                          include core baselines experiments cli cmake CMakeLists.txt
                  WORKING_DIRECTORY "${SOURCE}" OUTPUT_VARIABLE changes ERROR_QUIET)
  if(NOT failed AND changes)
    set(commit "${head}-dirty")
  elseif(NOT failed)
    set(commit "${head}")
  endif()
endif()

file(READ "${SOURCE}/experiments/datasets.toml" catalogue)
file(CONFIGURE OUTPUT "${OUTPUT}" @ONLY CONTENT [[
#include "experiments/build_info.h"

const dyad::BuildInfo& dyad::build_info() {
  static const BuildInfo info{"@commit@", "@COMPILER@", R"(@FLAGS@)", "@SOURCE@", "@harness@", "@everything@",
                              {@methods@},
                              R"toml(@catalogue@)toml", "@encoder@"};
  return info;
}
]])
