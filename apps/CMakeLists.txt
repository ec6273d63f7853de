find_package(CLI11 2.1 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The hot loops are all in the library.
set(lightly_optimised $<$<CONFIG:Release>:-O1>)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp terminal/*.cpp)
add_library(nqueens_cli STATIC)
nqueens_add_group(nqueens_cli cli FILES ${cli_sources} OPTIONS ${lightly_optimised})
target_include_directories(nqueens_cli PUBLIC .)
target_link_libraries(nqueens_cli
    PUBLIC nqueens::nqueens fmt::fmt Threads::Threads nlohmann_json::nlohmann_json
    PRIVATE CLI11::CLI11 spdlog::spdlog)

file(GLOB app_sources CONFIGURE_DEPENDS nqueens/*.cpp)
list(FILTER app_sources EXCLUDE REGEX "/main[.]cpp$")
add_library(nqueens_commands STATIC)
nqueens_add_group(nqueens_commands commands FILES ${app_sources} OPTIONS ${lightly_optimised})
target_link_libraries(nqueens_commands PUBLIC nqueens_cli)

add_executable(nqueens_app nqueens/main.cpp)
set_target_properties(nqueens_app PROPERTIES OUTPUT_NAME nqueens)
target_link_libraries(nqueens_app PRIVATE nqueens_commands)
install(TARGETS nqueens_app)
install(PROGRAMS ../scripts/plot.py TYPE BIN RENAME nqueens-plot)
install(PROGRAMS ../scripts/slurm-count TYPE BIN RENAME nqueens-slurm)
# As they lie in the checkout, so that their links and pictures work.
install(FILES ../README.md TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)

add_subdirectory(manual)
add_subdirectory(nqueens-mpi)
