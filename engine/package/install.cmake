# Installs the library, with a CMake package and a pkg-config file that both work from any prefix.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/nqueens)

install(TARGETS nqueens EXPORT nqueens-targets)
install(DIRECTORY include/nqueens TYPE INCLUDE)
install(EXPORT nqueens-targets NAMESPACE nqueens:: DESTINATION ${package_dir})
write_basic_package_version_file(nqueens-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES package/nqueens-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/nqueens-config-version.cmake
        DESTINATION ${package_dir})

file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(NOT Iconv_IS_BUILT_IN)
    set(iconv_flag -liconv)
endif()
configure_file(package/nqueens.pc.in nqueens.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/nqueens.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
