cmake_minimum_required(VERSION 3.25)
project(example LANGUAGES CXX)

# With -DNQUEENS_GIT=URL the library is fetched and built; otherwise it must be installed.
if(NQUEENS_GIT)
    include(FetchContent)
    FetchContent_Declare(nqueens GIT_REPOSITORY ${NQUEENS_GIT} GIT_TAG main)
    FetchContent_MakeAvailable(nqueens)
else()
    find_package(nqueens 1.0 REQUIRED)
endif()

add_executable(example example.cpp)
target_link_libraries(example PRIVATE nqueens::nqueens)
