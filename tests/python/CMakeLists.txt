find_package(Python REQUIRED COMPONENTS Interpreter)

function(add_python_test name)
    add_test(NAME Python.${name} COMMAND Python::Interpreter -B -m ${ARGN}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(Python.${name} PROPERTIES ENVIRONMENT_MODIFICATION
        "PYTHONPATH=set:${PROJECT_BINARY_DIR}/python;PATH=path_list_prepend:${PROJECT_BINARY_DIR}")
endfunction()

file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    add_python_test(${name} pytest -q -p no:cacheprovider ${file})
endforeach()
add_python_test(mypy mypy --strict --cache-dir ${CMAKE_CURRENT_BINARY_DIR}/mypy python/nqueens)
add_python_test(flake8 flake8 --max-line-length 100 python tests/python)
