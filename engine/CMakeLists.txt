find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)
find_package(TBB 2021.5 REQUIRED)
find_package(hwy 1.0.3 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(nqueens STATIC ${sources})
add_library(nqueens::nqueens ALIAS nqueens)
set_target_properties(nqueens PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_features(nqueens PUBLIC cxx_std_20)
target_compile_options(nqueens PRIVATE -fno-semantic-interposition)
target_include_directories(nqueens
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE src)
target_link_libraries(nqueens PRIVATE
    Threads::Threads Iconv::Iconv TBB::tbb hwy::hwy fmt::fmt
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_source_files_properties(src/machine/build.cpp PROPERTIES COMPILE_DEFINITIONS
    "NQUEENS_VERSION=\"${PROJECT_VERSION}\";NQUEENS_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")

if(PROJECT_IS_TOP_LEVEL)
    include(package/install.cmake)
endif()
