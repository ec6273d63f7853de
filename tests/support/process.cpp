#include "support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <stdexcept>
#include <thread>

namespace nqueens::test {

Process::Process(const std::string& command, const std::string& input) {
    const std::array streams{files_.write("in", input), files_.write("out", ""),
                             files_.write("err", "")};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < 3; ++stream) {
        posix_spawn_file_actions_addopen(&actions, stream, streams[stream].c_str(),
                                         stream == 0 ? O_RDONLY : O_WRONLY | O_APPEND, 0);
    }
    const char* path = std::getenv("PATH");
    std::vector<std::string> words{
        "env",
        "-u",
        "NQUEENS_THREADS",
        "-u",
        "SLURM_CPUS_PER_TASK",
        "-u",
        "BASH_ENV",
        "PATH=" + program_path().parent_path().string() + ":" + (path != nullptr ? path : "/bin"),
        "bash",
        "-o",
        "pipefail",
        "-c",
        command};
    std::vector<char*> argv(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
    const int failure = posix_spawnp(&id_, "env", &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) throw std::runtime_error("cannot start " + command);
}

Process::~Process() {
    if (id_ == 0) return;
    send(SIGKILL);
    waitpid(id_, nullptr, 0);
}

void Process::send(int signal) const {
    if (id_ != 0) kill(id_, signal);
}

bool Process::wait_for_error_text(const std::string& text) const {
    for (int tries = 0; tries < 6000; ++tries) {
        if (read_file(files_.path() / "err").find(text) != std::string::npos) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return false;
}

Outcome Process::wait() {
    int status = 0;
    waitpid(id_, &status, 0);
    id_ = 0;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1,
            WIFSIGNALED(status) ? WTERMSIG(status) : 0, read_file(files_.path() / "out"),
            read_file(files_.path() / "err")};
}

Outcome shell(const std::string& command, const std::string& input) {
    return Process(command, input).wait();
}

}  // namespace nqueens::test
