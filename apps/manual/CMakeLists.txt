# The manual page and the completions are written by programs that link the real option tables.
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    return()
endif()

foreach(part man_page completions)
    add_executable(nqueens_${part} ${part}.cpp)
    target_compile_options(nqueens_${part} PRIVATE -O0)
    target_link_libraries(nqueens_${part} PRIVATE nqueens_commands)
endforeach()

set(out ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT nqueens.1 nqueens.bash _nqueens
                   COMMAND nqueens_man_page > nqueens.1
                   COMMAND nqueens_completions > nqueens.bash
                   COMMAND nqueens_completions zsh > _nqueens
                   DEPENDS nqueens_man_page nqueens_completions VERBATIM)
add_custom_target(nqueens_manual_files ALL DEPENDS nqueens.1 nqueens.bash _nqueens)

install(FILES ${out}/nqueens.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${out}/nqueens.bash RENAME nqueens
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# Debian's zsh looks for packaged completions under another name than for local ones.
install(FILES ${out}/_nqueens DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install(FILES ${out}/_nqueens DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
