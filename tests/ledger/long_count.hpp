#pragma once

// What the tests of the real programs share.

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <array>
#include <cstddef>
#include <cstdlib>
#include <thread>

#include "ledger/ledgers.hpp"
#include "support/process.hpp"

namespace nqueens::test {

/// For a test that this machine cannot run. In CI that is a failure, or nobody would run it.
inline void skip_outside_ci(const std::string& need) {
    const char* const ci = std::getenv("CI");
    ASSERT_FALSE(ci != nullptr && std::string(ci) == "true") << "CI needs " << need;
    GTEST_SKIP() << "needs " << need;
}

/// Open MPI listens on every interface, so it gets a network of its own.
inline std::string isolated(const std::string& command) {
    return fmt::format(R"(unshare {} sh -c 'ip link set lo up && exec "$@"' - {})",
                       geteuid() == 0 ? "-n" : "-rn", command);
}

/// Open MPI never frees some of its memory, which is not for these tests to report.
inline std::string mpirun(const std::string& arguments) {
    return isolated(
        "env ASAN_OPTIONS=detect_leaks=0 mpirun --allow-run-as-root --oversubscribe --bind-to "
        "none "
        "--mca pml ob1 --mca btl self,vader --mca odls_base_sigkill_timeout 0 " +
        arguments);
}

inline bool can_run_mpi() {
    return std::filesystem::exists(program_path("nqueens-mpi")) &&
           shell(isolated("bash -c 'mpirun --version | grep -q Open'")).exit_code == 0;
}

class LongCount : public testing::Test {
  protected:
    /// `command` in the test's folder, taking the shell's place.
    [[nodiscard]] std::string here(const std::string& command) const {
        return fmt::format("cd '{}' && exec {}", folder.path().string(), command);
    }
    [[nodiscard]] Outcome run(const std::string& commands) const {
        return shell(fmt::format("cd '{}' && {}", folder.path().string(), commands));
    }
    [[nodiscard]] std::string ledger_text() const { return text_or_nothing(path); }
    [[nodiscard]] bool wait_for_a_record() const {
        return eventually([this] { return ended_lines(ledger_text()).size() > 1; });
    }

    /// Makes the pipe "stalled" in the test's folder, which is full and is never read.
    [[nodiscard]] ledger::Descriptor stalled_pipe() const {
        mkfifo((folder.path() / "stalled").c_str(), 0600);
        ledger::Descriptor pipe(folder.path() / "stalled", O_RDWR | O_NONBLOCK);
        EXPECT_GT(pipe.write_all(std::string(std::size_t{1} << 21, ' ')), 0U);
        return pipe;
    }

    ScratchDir folder;
    std::filesystem::path path = folder.path() / "a.ledger";
};

/// From now on, every file lock that this thread or a process started by it asks for succeeds and
/// does nothing, as across the nodes of some clusters. False if the system cannot arrange that.
[[nodiscard]] inline bool make_locks_useless() {
    constexpr std::uint16_t load = BPF_LD | BPF_W | BPF_ABS;
    constexpr std::uint16_t if_equal = BPF_JMP | BPF_JEQ | BPF_K;
    std::array<sock_filter, 7> steps{{{load, 0, 0, offsetof(seccomp_data, nr)},
                                      {if_equal, 3, 0, SYS_flock},
                                      {if_equal, 0, 3, SYS_fcntl},
                                      {load, 0, 0, offsetof(seccomp_data, args[1])},
                                      {if_equal, 0, 1, F_OFD_SETLK},
                                      {BPF_RET, 0, 0, SECCOMP_RET_ERRNO},
                                      {BPF_RET, 0, 0, SECCOMP_RET_ALLOW}}};
    const sock_fprog filter{steps.size(), steps.data()};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

/// Runs a test's body on a thread whose locks are useless.
inline void without_locks(const std::function<void()>& body) {
    std::thread([&] {
        if (!make_locks_useless()) return skip_outside_ci("seccomp filters");
        body();
    }).join();
}

}  // namespace nqueens::test
