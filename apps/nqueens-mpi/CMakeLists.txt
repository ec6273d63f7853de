# Only the C interface is used, and the old C++ bindings would need a library of their own.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX)
if(NOT MPI_CXX_FOUND)
    message(STATUS "No MPI was found, so nqueens-mpi is not built")
    return()
endif()

file(GLOB mpi_sources CONFIGURE_DEPENDS *.cpp)
add_executable(nqueens_mpi)
nqueens_add_group(nqueens_mpi mpi FILES ${mpi_sources} OPTIONS ${nqueens_cold_options})
set_target_properties(nqueens_mpi PROPERTIES OUTPUT_NAME nqueens-mpi)
target_link_libraries(nqueens_mpi PRIVATE nqueens_commands MPI::MPI_CXX)
install(TARGETS nqueens_mpi)
