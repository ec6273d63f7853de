// --device through the real programs. faulty_layer.cpp explains the LAYER_ variables.

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <csignal>

#include "devices/pocl.hpp"

namespace nqueens::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// A device sums this often to prove itself: each unit of N = 14, by both kernels.
constexpr int proving_sums = 32;

void expect_failure(const Outcome& outcome, int exit_code, const std::string& reason) {
    EXPECT_EQ(outcome.exit_code, exit_code) << outcome.err;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(reason));
}

TEST(DeviceOption, RefusesOtherBoardsAndPlans) {
    for (const char* board : {"17", "31", "18 --queen 0,0", "18 --block 3,3"})
        expect_failure(shell(fmt::format("nqueens {} --device gpu", board)), 2, "18 to 30 rows");
    for (const char* way : {"--plan split-1", "--method backtrack", "--symmetric half"})
        expect_failure(shell(fmt::format("nqueens 18 {} --device 0", way)), 2, "only by split-2");
    expect_failure(shell("nqueens 18 --by-square --device 0"), 2, "needs the CPU");
    expect_failure(shell("nqueens bench --device 0"), 2, "times the CPU");
    expect_failure(shell("nqueens 18 --device cuda"), 2, "no device 'cuda'");
}

TEST(DeviceOption, LoadsNoOpenClUnlessAsked) {
    const Outcome outcome = shell("LD_DEBUG=files nqueens 8 --device cpu --format json");
    EXPECT_THAT(outcome.out, HasSubstr(R"("device":"cpu")"));
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("libtbb"), Not(HasSubstr("OpenCL"))));
}

class DeviceCommand : public OnPocl {
  protected:
    [[nodiscard]] Outcome layered(const std::string& settings, const std::string& arguments) const {
        return run(fmt::format("OPENCL_LAYERS='{}' {} exec nqueens {}",
                               program_path("libfaulty_layer.so").string(), settings, arguments));
    }
    /// A count on one thread whose device fails once it has proved itself and done so many units.
    [[nodiscard]] Outcome failing(const std::string& fault, int units,
                                  const std::string& arguments) const {
        return layered(fmt::format("LAYER_FAULT={} LAYER_FROM={}", fault, proving_sums + units),
                       arguments + " --device 0 -t 1");
    }
    [[nodiscard]] nlohmann::json json_of(const std::string& command) const {
        const Outcome outcome = run(command + " --format json");
        EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
        return nlohmann::json::parse(outcome.out);
    }
    [[nodiscard]] std::size_t records() const { return ended_lines(ledger_text()).size() - 1; }
    [[nodiscard]] static std::string name() { return available_devices().front().name; }
};

TEST_F(DeviceCommand, InfoListsTheDevices) {
    const nlohmann::json first = json_of("nqueens info")["devices"].at(0);
    EXPECT_EQ(first["number"], 0);
    EXPECT_EQ(first["name"], name());
    EXPECT_EQ(first["gpu"], false);
    EXPECT_THAT(layered("LAYER_GPUS=1 LAYER_MIB=8192", "info").out,
                HasSubstr("devices:  0: " + name() + " (GPU, 8"));
}

TEST_F(DeviceCommand, AMissingLibraryDriverOrDeviceIsAFailureOfTheSystem) {
    folder.write("lib/libOpenCL.so.1", "");
    folder.write("empty.txt", R"({"n":18})");
    for (const auto& [setting, reason] : {std::pair("LD_LIBRARY_PATH=lib", "libOpenCL.so.1"),
                                          std::pair("OCL_ICD_VENDORS=$PWD/lib", "no driver")}) {
        // conda links with an RPATH, which is searched before LD_LIBRARY_PATH.
        const bool has_rpath =
            run("LD_DEBUG=libs nqueens 1").err.find("(RPATH") != std::string::npos;
        if (has_rpath && std::string_view(setting).starts_with("LD_")) continue;
        for (const char* what :
             {"18", "bench 18", "selftest", "18 --estimate", "--batch --board empty.txt"})
            expect_failure(run(fmt::format("{} nqueens {} --device gpu", setting, what)), 5,
                           reason);
        EXPECT_EQ(json_of(fmt::format("{} nqueens info", setting))["devices"].dump(), "[]");
        EXPECT_EQ(run(fmt::format("{} nqueens 8", setting)).out, "92\n");
    }
    expect_failure(run("nqueens 18 --device gpu"), 5, "no GPU");
    expect_failure(run("nqueens 18 --device 7"), 5, "no device 7");
}

TEST_F(DeviceCommand, KernelsThatDoNotBuildGiveTheCompilersLog) {
    expect_failure(layered("LAYER_FAULT=build", "18 --device 0"), 5, "'no_such_name'");
}

TEST_F(DeviceCommand, AFailingDeviceKeepsItsUnitsForTheCpuToFinish) {
    std::size_t before = 0;
    for (const auto& [fault, reason] :
         {std::pair("lost", "it fell off the bus"), std::pair("abandoned", "abandoned its work"),
          std::pair("memory", "out of memory")}) {
        expect_failure(failing(fault, 3, "18 --ledger a.ledger"), 5, reason);
        EXPECT_GE(records(), before + 3);
        before = records();
    }
    EXPECT_EQ(run("nqueens 18 --ledger a.ledger").out, "666090624\n");
}

TEST_F(DeviceCommand, AWrongCellAtTheStartIsFoundBeforeAnyLedgerIsMade) {
    expect_failure(failing("cell", -1, "18 --ledger a.ledger"), 4, "on a small board");
    EXPECT_FALSE(std::filesystem::exists(path));
    const Outcome selftest = layered("LAYER_FAULT=cell", "selftest --device 0");
    EXPECT_EQ(selftest.exit_code, 4);
    EXPECT_THAT(selftest.out, HasSubstr("FAILED"));
}

TEST_F(DeviceCommand, AWrongCellLaterTakesBackAllThatTheRunRecorded) {
    ASSERT_EQ(failing("lost", 2, "18 --ledger a.ledger").exit_code, 5);
    const std::string before = ledger_text();
    // Units go wrong from the fourth on, and the next to be checked is the tenth.
    expect_failure(failing("cell", 3, "18 --ledger a.ledger"), 4, "disagrees with the CPU on unit");
    EXPECT_EQ(ledger_text(), before);
    expect_failure(failing("huge", 3, "18 --ledger a.ledger"), 4, "too large");
    EXPECT_EQ(ledger_text(), before);
    EXPECT_EQ(run("nqueens 18 --ledger a.ledger").out, "666090624\n");
}

TEST_F(DeviceCommand, ASignalEndsAJoinBetweenTwoOfItsLaunches) {
    const Outcome outcome = failing("signal", 0, "24 --ledger a.ledger --shard 42520/50000");
    EXPECT_EQ(outcome.signal, SIGTERM);
    EXPECT_THAT(outcome.err, HasSubstr("layer: launch"));
    EXPECT_EQ(outcome.err.find("layer: launch"), outcome.err.rfind("layer: launch"));
    EXPECT_EQ(records(), 0U);
}

TEST_F(DeviceCommand, TwoSmallGpusShareACountAndEvictTheirLists) {
    const Outcome outcome =
        layered("POCL_DEVICES='pthread pthread' LAYER_GPUS=1 LAYER_MIB=80 LAYER_FROM=64",
                "18 --device gpu -t 2 --format json");
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("666090624"), HasSubstr(name() + " + " + name())));
    EXPECT_THAT(outcome.err,
                testing::ContainsRegex("2 devices summed; [1-9][0-9]+ lists were evicted"));
}

TEST_F(DeviceCommand, KeepsToTheDevicesLimitsOrRefusesIt) {
    expect_failure(layered("LAYER_MIB=64", "24 --device 0"), 5, "MiB of memory where it has 64");
    expect_failure(layered("LAYER_LOCAL=8192", "18 --device 0"), 5, "local memory");
    expect_failure(layered("LAYER_ITEMS=16", "18 --device 0"), 5, "items in a work-group");
    EXPECT_EQ(layered("LAYER_ITEMS=48", "18 --device 0 --shard 0/40 --ledger a.ledger").exit_code,
              0);
    EXPECT_THAT(run("nqueens merge a.ledger --audit 9").err, HasSubstr("3 units recomputed"));
}

TEST_F(DeviceCommand, AnEightGigabyteCardTakesTheLargestBoards) {
    for (const int n : {29, 30}) {
        const Outcome outcome = layered("LAYER_GPUS=1 LAYER_MIB=7600 LAYER_FAULT=lost",
                                        fmt::format("{} --device gpu", n));
        // The first launch comes after all the limits are checked.
        expect_failure(outcome, 5, "it fell off the bus");
    }
}

TEST_F(DeviceCommand, CountsAShardThatMergesWithTheCpusAndAuditsThem) {
    const Outcome shard = run("nqueens 18 --device 0 --shard 0/8 --ledger 0.ledger --progress");
    EXPECT_THAT(shard.err, HasSubstr("device " + name()));
    ASSERT_EQ(run("for s in 4/8 2/4 1/2; do nqueens 18 --shard $s --ledger ${s%/*}.ledger; done")
                  .exit_code,
              0);
    const nlohmann::json merged = json_of("nqueens merge . --audit 5 --device 0");
    EXPECT_EQ(merged["count"], "666090624");
    EXPECT_EQ(merged["audited"], 5);
    EXPECT_EQ(merged["device"], name());
    expect_failure(failing("lost", 0, "merge . --audit 5"), 5, "it fell off the bus");
}

TEST_F(DeviceCommand, EveryMpiRankTakesTheDevice) {
    if (!can_run_mpi()) return skip_outside_ci("nqueens-mpi, Open MPI's mpirun, ip and unshare");
    const Outcome outcome =
        run(mpirun("-n 2 nqueens-mpi 18 --device 0 --shard 0/16 --ledger a.ledger --progress"));
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_THAT(outcome.err, testing::ContainsRegex("rank 1 on [^\n]*, device [^\n]{4}"));
    EXPECT_THAT(run("nqueens merge a.ledger --audit 9").err, HasSubstr("6 units recomputed"));
}

TEST_F(DeviceCommand, EstimatesBenchmarksAndTestsItself) {
    const nlohmann::json expected = json_of("nqueens 18 --device 0 --estimate");
    EXPECT_EQ(expected["device"], name());
    EXPECT_GT(expected["expected_wall_seconds"], 0);
    const nlohmann::json timed = json_of("nqueens bench 18 --device 0 --runs 1 --warmup 0");
    EXPECT_EQ(timed["device"], name());
    EXPECT_EQ(timed["signature"], json_of("nqueens bench 18 --runs 1 --warmup 0")["signature"]);
    EXPECT_EQ(run("nqueens selftest --device 0").out, "ok      split, device 0\n");
}

}  // namespace
}  // namespace nqueens::test
