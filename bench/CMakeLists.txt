find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
add_executable(nqueens_bench ${sources})
target_link_libraries(nqueens_bench PRIVATE benchmark::benchmark_main)

add_executable(nqueens_scaling scaling.cpp)
add_executable(nqueens_workload_scaling workload_scaling.cpp)
set_source_files_properties(scaling.cpp workload_scaling.cpp device_stages.cpp
    PROPERTIES COMPILE_OPTIONS -O1)

if(TARGET nqueens_opencl)
    add_executable(nqueens_device_stages device_stages.cpp)
    target_link_libraries(nqueens_device_stages PRIVATE nqueens_opencl)
    list(APPEND optional_programs nqueens_device_stages)
endif()

foreach(program nqueens_bench nqueens_scaling nqueens_workload_scaling ${optional_programs})
    target_include_directories(${program} PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
    target_link_libraries(${program} PRIVATE nqueens::nqueens fmt::fmt)
endforeach()
