find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
add_executable(nqueens_bench ${sources})
target_link_libraries(nqueens_bench PRIVATE benchmark::benchmark_main)

add_executable(nqueens_scaling scaling.cpp)
add_executable(nqueens_workload_scaling workload_scaling.cpp)
set_source_files_properties(scaling.cpp workload_scaling.cpp PROPERTIES COMPILE_OPTIONS -O1)

foreach(program nqueens_bench nqueens_scaling nqueens_workload_scaling)
    target_include_directories(${program} PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
    target_link_libraries(${program} PRIVATE nqueens::nqueens fmt::fmt)
endforeach()
