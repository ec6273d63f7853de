find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)
find_package(TBB 2021.5 REQUIRED)
find_package(hwy 1.0.3 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

add_library(nqueens STATIC src/machine/build.cpp)
add_library(nqueens::nqueens ALIAS nqueens)
set_target_properties(nqueens PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_features(nqueens PUBLIC cxx_std_20)
target_compile_options(nqueens PRIVATE -fno-semantic-interposition)
target_include_directories(nqueens
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE src)
target_link_libraries(nqueens PRIVATE
    Threads::Threads Iconv::Iconv TBB::tbb hwy::hwy fmt::fmt ${CMAKE_DL_LIBS}
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_source_files_properties(src/machine/build.cpp PROPERTIES COMPILE_DEFINITIONS
    "NQUEENS_VERSION=\"${PROJECT_VERSION}\";NQUEENS_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")

# Six groups: the split, the other searches, the reader, what else handles text in bulk, what
# presents results, and the cold rest.
file(GLOB_RECURSE split CONFIGURE_DEPENDS src/methods/split/*.cpp)
file(GLOB_RECURSE searches CONFIGURE_DEPENDS
    src/board/*.cpp src/methods/*.cpp src/listing/*.cpp src/questions/*.cpp)
file(GLOB_RECURSE text CONFIGURE_DEPENDS src/base/*.cpp src/notation/*.cpp src/ledger/*.cpp)
file(GLOB_RECURSE reading CONFIGURE_DEPENDS src/notation/reading/*.cpp)
file(GLOB_RECURSE front CONFIGURE_DEPENDS src/render/*.cpp src/batch/*.cpp)
file(GLOB_RECURSE rest CONFIGURE_DEPENDS src/*.cpp)
list(REMOVE_ITEM searches ${split})
list(REMOVE_ITEM text ${reading})
list(FILTER text EXCLUDE REGEX "/ledger/header[.]cpp$") # The JSON library is slow to optimise.
list(FILTER front EXCLUDE REGEX "/batch/result_record[.]cpp$")
list(REMOVE_ITEM rest ${split} ${searches} ${reading} ${text} ${front}
    ${CMAKE_CURRENT_LIST_DIR}/src/machine/build.cpp)

set(fuzzed $<$<BOOL:${NQUEENS_FUZZ}>:-fsanitize=fuzzer-no-link>)
nqueens_add_group(nqueens rest FILES ${rest} OPTIONS ${nqueens_cold_options} ${fuzzed})
nqueens_add_group(nqueens front FILES ${front} OPTIONS ${nqueens_cold_options} ${fuzzed})
nqueens_add_group(nqueens reading FILES ${reading} OPTIONS ${fuzzed})
nqueens_add_group(nqueens text FILES ${text} OPTIONS $<$<CONFIG:Release>:-O2> ${fuzzed})
nqueens_add_group(nqueens searches FILES ${searches})
list(FILTER split EXCLUDE REGEX "/split/opencl/")
nqueens_add_group(nqueens split FILES ${split})
# The lane join is 4% faster without this pass of g++ 12.
set_property(SOURCE src/methods/split/join/vector_kernel.cpp APPEND PROPERTY COMPILE_OPTIONS
    $<$<CXX_COMPILER_ID:GNU>:-fno-tree-pre>)
include(src/methods/split/opencl/sources.cmake)

if(PROJECT_IS_TOP_LEVEL)
    include(package/install.cmake)
endif()
