find_package(CLI11 2.1 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# All but main(), so that nqueens-mpi and the manual can use it too. Hot loops are in the library.
file(GLOB sources CONFIGURE_DEPENDS terminal/*.cpp cli/*.cpp nqueens/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main[.]cpp$")
add_library(nqueens_commands STATIC)
nqueens_add_group(nqueens_commands commands FILES ${sources} OPTIONS ${nqueens_cold_options})
target_include_directories(nqueens_commands PUBLIC .)
target_link_libraries(nqueens_commands
    PUBLIC nqueens::nqueens fmt::fmt Threads::Threads nlohmann_json::nlohmann_json
    PRIVATE CLI11::CLI11 spdlog::spdlog_header_only) # Its library would add a tenth to a short run.

add_executable(nqueens_app nqueens/main.cpp)
set_target_properties(nqueens_app PROPERTIES OUTPUT_NAME nqueens)
target_link_libraries(nqueens_app PRIVATE nqueens_commands)
install(TARGETS nqueens_app)
install(PROGRAMS ../scripts/plot.py TYPE BIN RENAME nqueens-plot)
install(PROGRAMS ../scripts/slurm-count TYPE BIN RENAME nqueens-slurm)
# As they lie in the checkout, so that their links and pictures work.
install(FILES ../README.md ../CHANGELOG.md TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)

add_subdirectory(manual)
add_subdirectory(nqueens-mpi)
