include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The program finds its suites at ../share/dyad.
install(TARGETS dyad RUNTIME DESTINATION bin)
install(DIRECTORY experiments/suites experiments/peers DESTINATION share/dyad PATTERN __pycache__ EXCLUDE)

# The rest of a wheel lies in its Python package, where neither man nor a shell looks.
set(share share)
if(SKBUILD)
  set(share "${SKBUILD_DATA_DIR}/share")
endif()
install(FILES "${PROJECT_BINARY_DIR}/cli/dyad.1" DESTINATION "${share}/man/man1")
install(FILES "${PROJECT_BINARY_DIR}/cli/dyad.bash" DESTINATION "${share}/bash-completion/completions" RENAME dyad)
install(FILES "${PROJECT_BINARY_DIR}/cli/dyad.fish" DESTINATION "${share}/fish/vendor_completions.d")
# Debian's zsh reads the first below /usr/local, and only the second below /usr.
foreach(folder site-functions vendor-completions)
  install(FILES "${PROJECT_BINARY_DIR}/cli/_dyad" DESTINATION "${share}/zsh/${folder}")
endforeach()
if(SKBUILD)
  return()
endif()

set_target_properties(dyad_library PROPERTIES EXPORT_NAME dyad)
set_target_properties(dyad_core PROPERTIES EXPORT_NAME core)
set_target_properties(dyad_baselines PROPERTIES EXPORT_NAME baselines)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/dyad")
install(TARGETS dyad_core dyad_baselines dyad_library EXPORT dyadTargets INCLUDES DESTINATION include include/dyad)
install(DIRECTORY include/dyad DESTINATION include)
# The lower interface of docs/python.md is in these.
install(DIRECTORY core baselines DESTINATION include/dyad FILES_MATCHING PATTERN "*.h")
install(EXPORT dyadTargets NAMESPACE dyad:: DESTINATION "${package_folder}")
write_basic_package_version_file(dyadConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/dyadConfig.cmake cmake/finding.cmake cmake/library_dependencies.cmake
              "${PROJECT_BINARY_DIR}/dyadConfigVersion.cmake"
        DESTINATION "${package_folder}")
install(FILES LICENSE README.md DESTINATION share/doc/dyad)
install(DIRECTORY docs DESTINATION share/doc/dyad)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Dyad project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS wordnet-base)
# For find_package(dyad); the program needs none of them.
list(JOIN dyad_library_packages ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
include(CPack)
