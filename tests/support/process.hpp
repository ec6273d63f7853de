#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "support/paths.hpp"

namespace nqueens::test {

struct Outcome {
    int exit_code = -1;  ///< -1 if a signal ended the process.
    int signal = 0;
    std::string out;
    std::string err;
};

/// A command line run by bash, with the built programs first on its PATH. A single command
/// replaces the shell, so signals reach it directly. A pipeline fails if any stage does.
class Process {
  public:
    explicit Process(const std::string& command, const std::string& input = "");
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    void send(int signal) const;
    /// Waits until standard error holds `text`. False if it has not after a minute.
    [[nodiscard]] bool wait_for_error_text(const std::string& text) const;
    Outcome wait();

  private:
    ScratchDir files_;
    pid_t id_ = 0;
};

/// Runs a command line to its end.
Outcome shell(const std::string& command, const std::string& input = "");

}  // namespace nqueens::test
