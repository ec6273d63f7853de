// What a scheduler or a container gives a run, and how it ends one.

#include <fmt/format.h>

#include <csignal>

#include "ledger/long_count.hpp"
#include "machine/limits.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::test {
namespace {

using testing::HasSubstr;

TEST(SchedulersCores, AreKeptToAndNamed) {
    for (const std::string variable : {"NSLOTS", "PBS_NUM_PPN", "NCPUS", "LSB_DJOB_NUMPROC",
                                       "SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"}) {
        const Outcome outcome = shell(
            "export " + variable + "=1; nqueens 13 --format json | jq .threads; " +
            "nqueens info --format json | jq -r '.cores, .cores_from'; nqueens info | grep by:");
        EXPECT_EQ(outcome.out, fmt::format("1\n1\n{0}\n  set by: {0}\n", variable));
    }
    for (const std::string useless : {"", "0", "-1", "one", "100000", "99999999999999999999999"}) {
        EXPECT_EQ(
            shell("NSLOTS=" + useless + " nqueens info --format json | jq -r '.cores, .cores_from'")
                .out,
            fmt::format("{}\n{}\n", usable_cores(), usable_cores_source()));
    }
}

TEST_F(LongCount, ASchedulersWarningStopsItAsSigtermDoes) {
    for (const auto& [signal, name] : {std::pair(SIGUSR1, "SIGUSR1"), std::pair(SIGUSR2, "SIGUSR2"),
                                       std::pair(SIGXCPU, "SIGXCPU")}) {
        Process process(
            here("bash -c 'ulimit -c hard; exec nqueens 22 --method backtrack -t 1 "
                 "--ledger a.ledger --progress'"));
        ASSERT_TRUE(process.wait_for_error_text("start: "));
        process.send(signal);
        const Outcome outcome = process.wait();
        EXPECT_EQ(outcome.signal, signal);
        EXPECT_THAT(outcome.err, HasSubstr("nqueens: interrupted; "));
        EXPECT_THAT(outcome.err, HasSubstr(fmt::format("end: interrupted ({})", name)));
        EXPECT_EQ(run("ls").out, "a.ledger\n");
    }
}

TEST(CgroupLimits, AreTheTightestOnThePathInVersion2) {
    const ScratchDir root;
    root.write("proc/self/cgroup", "0::/jobs/7\n");
    root.write("proc/self/mountinfo",
               "1 0 0:1 / /sys/fs/cgroup rw - tmpfs cgroup rw\n"
               "2 0 0:2 / /my\\040groups rw shared:4 master:1 - cgroup2 none rw,nsdelegate\n");
    root.write("sys/fs/cgroup/jobs/cpu.max", "100000 100000\n");
    root.write("my groups/jobs/cpu.max", "250000 100000\n");
    root.write("my groups/jobs/memory.max", "max\n");
    root.write("my groups/jobs/7/cpu.max", "max 100000\n");
    root.write("my groups/jobs/7/memory.max", "4096\n");
    EXPECT_EQ(cgroup_limits(root.path()).cores, 3);
    EXPECT_EQ(cgroup_limits(root.path()).memory_bytes, 4096U);
    root.write("my groups/jobs/memory.high", "2048\n");
    root.write("my groups/jobs/7/memory.high", "max\n");
    root.write("my groups/jobs/pids.max", "20\n");
    EXPECT_EQ(cgroup_limits(root.path()).memory_bytes, 2048U);
    EXPECT_EQ(cgroup_limits(root.path()).tasks, 20U);
}

TEST(CgroupLimits, AreFoundThroughTheMountsOfAVersion1Container) {
    const ScratchDir root;
    root.write("proc/self/cgroup", "5:cpuset:/\n4:memory:/docker/a/b\n3:cpuacct,cpu:/docker/a\n");
    root.write("proc/self/mountinfo",
               "1 0 0:1 /docker/a /cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"
               "2 0 0:2 /docker/a /cgroup/mem rw - cgroup cgroup rw,memory\n"
               "3 0 0:2 /docker/other /other rw - cgroup cgroup rw,memory\n");
    root.write("cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    root.write("cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    EXPECT_FALSE(cgroup_limits(root.path()).cores);
    root.write("cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
    root.write("cgroup/mem/b/memory.limit_in_bytes", "8192\n");
    root.write("other/memory.limit_in_bytes", "1\n");
    EXPECT_EQ(cgroup_limits(root.path()).cores, 1);
    EXPECT_EQ(cgroup_limits(root.path()).memory_bytes, 8192U);
}

}  // namespace
}  // namespace nqueens::test
