find_package(GTest REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

set(NQUEENS_TESTS "*_test.cpp" CACHE STRING "Patterns for the test files to build")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${NQUEENS_TESTS} support/*.cpp)
add_executable(nqueens_tests ${sources})
target_include_directories(nqueens_tests PRIVATE . ${PROJECT_SOURCE_DIR}/engine/src)
target_link_libraries(nqueens_tests PRIVATE
    nqueens::nqueens GTest::gtest_main GTest::gmock fmt::fmt nlohmann_json::nlohmann_json)
# The engine does the heavy work, and optimising the tests harder only lengthens the build.
target_compile_options(nqueens_tests PRIVATE $<IF:$<CONFIG:Sanitize>,-O0,-O1>)
set_source_files_properties(support/reference.cpp PROPERTIES COMPILE_OPTIONS -O1)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "NQUEENS_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";NQUEENS_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
if(TARGET nqueens_app)
    add_dependencies(nqueens_tests nqueens_app)
endif()
if(TARGET nqueens_mpi)
    add_dependencies(nqueens_tests nqueens_mpi)
endif()
gtest_discover_tests(nqueens_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
add_subdirectory(fuzz)
