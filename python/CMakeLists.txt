# Makes the package in this build folder, which PYTHONPATH can name. pip installs it by way of
# pyproject.toml.
find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)
find_package(Threads REQUIRED)

set(package ${CMAKE_CURRENT_BINARY_DIR}/nqueens)
Python_add_library(nqueens_python MODULE WITH_SOABI)
set_target_properties(nqueens_python PROPERTIES
    OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} CXX_VISIBILITY_PRESET hidden
    INSTALL_RPATH_USE_LINK_PATH ON)
file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
nqueens_add_group(nqueens_python binding FILES ${sources} OPTIONS ${nqueens_cold_options})
target_link_libraries(nqueens_python PRIVATE nqueens::nqueens pybind11::headers Threads::Threads)
# Another extension may hold another release of the library.
target_link_options(nqueens_python PRIVATE LINKER:--exclude-libs,ALL)

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} nqueens/*.py*)
foreach(file IN LISTS files)
    configure_file(${file} ${file} COPYONLY)
endforeach()

if(SKBUILD)
    install(TARGETS nqueens_python DESTINATION nqueens COMPONENT python)
endif()
