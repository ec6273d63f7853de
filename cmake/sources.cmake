# Most of the time that a small file takes to compile goes into the standard library's headers and
# templates. So files are compiled in groups, each as one file that includes them all (a "unity"
# build), and only the groups with hot loops are optimised in full.
option(NQUEENS_UNITY "Compile files in groups: faster from nothing, slower after one edit" ON)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NQUEENS_UNITY)
    # g++ takes every included file for a header, where a file's own types would be a mistake.
    add_compile_options(-Wno-subobject-linkage)
    # By default it spends a fifth of a large file's time collecting garbage. This is in KiB.
    add_compile_options(--param=ggc-min-heapsize=786432)
endif()

# For code without hot loops. At this level g++ sees too little to judge what is initialised.
set(nqueens_cold_options $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-O0>
    $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

# nqueens_add_group(TARGET NAME FILES file... [OPTIONS compiler-option...])
function(nqueens_add_group target name)
    cmake_parse_arguments(PARSE_ARGV 2 group "" "" "FILES;OPTIONS")
    set(compiled "")
    set(includes "")
    foreach(file IN LISTS group_FILES)
        # Highway includes a kernel's file once for each instruction set, so that has to be alone.
        file(STRINGS ${file} is_kernel REGEX "^#define HWY_TARGET_INCLUDE")
        if(is_kernel OR NOT NQUEENS_UNITY)
            list(APPEND compiled ${file})
        else()
            string(APPEND includes "#include \"${file}\"\n")
        endif()
    endforeach()
    if(includes)
        set(unity ${CMAKE_CURRENT_BINARY_DIR}/unity/${name}.cpp)
        file(GENERATE OUTPUT ${unity} CONTENT "${includes}")
        list(PREPEND compiled ${unity})
    endif()
    target_sources(${target} PRIVATE ${compiled})
    set_property(SOURCE ${compiled} APPEND PROPERTY COMPILE_OPTIONS ${group_OPTIONS})
endfunction()
