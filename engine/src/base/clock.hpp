#pragma once

#include <chrono>
#include <ctime>

namespace nqueens {

class Stopwatch {
  public:
    [[nodiscard]] double seconds() const noexcept {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }

  private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// The processor time that the calling thread has used.
[[nodiscard]] inline double thread_cpu_seconds() noexcept {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

/// Adds to `seconds` the processor time that its thread uses while it lives.
class CpuTimer {
  public:
    explicit CpuTimer(double& seconds) noexcept : seconds_(seconds) {}
    CpuTimer(const CpuTimer&) = delete;
    ~CpuTimer() { seconds_ += thread_cpu_seconds() - start_; }

  private:
    double& seconds_;
    double start_ = thread_cpu_seconds();
};

}  // namespace nqueens
