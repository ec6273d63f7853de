#include "commands.hpp"

int main(int argc, char** argv) { return run_program(nqueens::app::nqueens_program(), argc, argv); }
