# Each NAME_fuzz.cpp is a libFuzzer target; docs/boards.md says how to run one. In an ordinary
# build they are only compiled, so that they keep up with the library.
option(NQUEENS_FUZZ "Build the libFuzzer targets; needs clang" OFF)

if(NQUEENS_FUZZ)
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_options(nqueens PRIVATE -fsanitize=fuzzer-no-link ${sanitizers})
    target_compile_definitions(nqueens PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(nqueens INTERFACE ${sanitizers})
endif()

file(GLOB targets CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source IN LISTS targets)
    cmake_path(GET source STEM name)
    if(NQUEENS_FUZZ)
        add_executable(${name} ${source})
        target_compile_options(${name} PRIVATE -fsanitize=fuzzer ${sanitizers})
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name} OBJECT ${source})
    endif()
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
    target_link_libraries(${name} PRIVATE nqueens::nqueens)
endforeach()
