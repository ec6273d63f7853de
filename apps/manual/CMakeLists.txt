# The manual page and the completions are written by a program that links the real option tables.
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    return()
endif()

file(GLOB manual_sources CONFIGURE_DEPENDS *.cpp)
add_executable(nqueens_manual)
nqueens_add_group(nqueens_manual manual FILES ${manual_sources} OPTIONS -O0)
target_link_libraries(nqueens_manual PRIVATE nqueens_commands)

set(out ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT nqueens.1 nqueens.bash _nqueens
                   COMMAND nqueens_manual ${out} DEPENDS nqueens_manual VERBATIM)
add_custom_target(nqueens_manual_files ALL DEPENDS nqueens.1 nqueens.bash _nqueens)

install(FILES ${out}/nqueens.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${out}/nqueens.bash RENAME nqueens
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# Debian's zsh looks for packaged completions under another name than for local ones.
install(FILES ${out}/_nqueens DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install(FILES ${out}/_nqueens DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
