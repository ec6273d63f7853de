find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
add_executable(nqueens_bench ${sources})
target_link_libraries(nqueens_bench PRIVATE benchmark::benchmark_main)

add_executable(nqueens_scaling scaling.cpp)

foreach(program nqueens_bench nqueens_scaling)
    target_include_directories(${program} PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
    target_link_libraries(${program} PRIVATE nqueens::nqueens fmt::fmt)
endforeach()
