// scripts/slurm-count, with a stand-in for sbatch.

#include <fmt/format.h>

#include "ledger/long_count.hpp"

namespace nqueens::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Slurm : public LongCount {
  protected:
    Slurm() {
        // Runs a job at once: a task for each number of --array, its output to --output.
        const auto sbatch = folder.write("bin/sbatch", R"sh(#!/usr/bin/env bash
        script=$(cat) tasks=0 job=7 waits=$SBATCH_WAIT worst=0
        echo "$*" >>submitted
        echo "$script" >>scripts
        for option; do
            case $option in
                --array=*) tasks=${option#*=} ;;
                --output=*) out=${option#*=} ;;
                --chdir=*) cd "${option#*=}" ;;
                --clusters=*) job="7;${option##*[=,]}" ;;
                --wait | -W) waits=1 ;;
            esac
        done
        [[ $* != *--hold* ]] || tasks=1-0
        for task in $(seq "${tasks%-*}" "${tasks#*-}"); do
            SLURM_ARRAY_TASK_ID=$task bash -c "$script" >"${out/\%a/$task}" || worst=$?
        done
        echo "$job"
        exit $((waits ? worst : 0)))sh");
        std::filesystem::permissions(sbatch, std::filesystem::perms::owner_all);
    }

    [[nodiscard]] auto submitted() const {
        return ended_lines(read_file(folder.path() / "submitted"));
    }

    const std::string script =
        fmt::format("PATH=$PWD/bin:$PATH '{}/scripts/slurm-count' ", source_dir().string());
    const std::string submit = script + "'my q' 3 ";
    const std::string total = " >/dev/null && cat 'my q/total.txt'";
};

TEST_F(Slurm, TheScriptResumesAndNeverMergesAnotherJob) {
    EXPECT_EQ(run(submit + "backtrack 15 -- --array=1 >/dev/null && ls my*/*-of-3.ledger").out,
              "my q/1-of-3.ledger\n");
    EXPECT_EQ(run(submit + "backtrack 15" + total).out, "2279184\n");
    EXPECT_EQ(run(submit + "backtrack 14").exit_code, 2);
    EXPECT_EQ(run(submit + "sparse 15").exit_code, 2);
}

TEST_F(Slurm, TheMergeJobTakesOnlyWhereAndForWhomToRun) {
    const Outcome outcome = run(submit +
                                "split 12 -- --exclusive -c 16 -p big --mem=90G --account=chess "
                                "--time 12:00:00 -Ahigh --exclude n7" +
                                total);
    EXPECT_EQ(outcome.out, "14200\n");
    EXPECT_THAT(outcome.err, HasSubstr("shard 2/3, threads"));
    EXPECT_THAT(
        submitted(),
        ElementsAre(
            HasSubstr(" --exclusive -c 16 -p big --mem=90G --account=chess --time 12:00:00 "),
            HasSubstr(
                "merge --parsable --time=10 -p big --account=chess -Ahigh --exclude n7 --open")));
}

TEST_F(Slurm, ANewFolderTakesTheDefaultPlanAndAnOldOneKeepsItsOwn) {
    const auto plan_after = [&](const std::string& commands) {
        EXPECT_EQ(run("rm -rf 'my q' && mkdir 'my q' && " + commands + total).out, "14200\n")
            << commands;
        return ledger::read_header(folder.path() / "my q/2-of-3.ledger")->plan;
    };
    EXPECT_EQ(plan_after(submit + "auto 12"), "split-1");
    EXPECT_EQ(plan_after(submit + "split 12 --plan split-2"), "split-2");
    for (const std::string old :
         {"0/1 --ledger 'my q/job.ledger' --time-limit 1ms", "0/3 --ledger 'my q/0-of-3.ledger'"}) {
        EXPECT_EQ(
            plan_after("nqueens 12 --plan split-2 --shard " + old + "; " + submit + "split 12"),
            "split-2");
    }
}

TEST_F(Slurm, WaitsForTheMergeAndGivesItsExitCode) {
    // Task 3 is no shard, and fails.
    EXPECT_EQ(run(submit + "split 12 -- --wait --array=0-3" + total).out, "14200\n");
    EXPECT_THAT(submitted(), ElementsAre(Not(HasSubstr("--wait")), HasSubstr("--wait")));
    EXPECT_EQ(run("SBATCH_WAIT=1 " + submit + "split 12 -- --array=0-3" + total).out, "14200\n");
    EXPECT_EQ(run(script + "other 3 backtrack 16 -- -W --hold").exit_code, 3);
}

TEST_F(Slurm, FindsItsFilesFromAnyFolderAndUnderAnyName) {
    folder.write("board", "n = 10\n");
    const Outcome outcome =
        run("ln -s $(which nqueens) own && NQUEENS=./own " + script +
            "-q 3 split --board board -- --chdir=bin >/dev/null; cat ./-q/total.txt");
    EXPECT_EQ(outcome.out, "724\n") << outcome.err;
}

TEST_F(Slurm, SendsTheMergeToTheClusterThatTookTheShards) {
    EXPECT_EQ(run(submit + "split 10 -- --clusters=a,b" + total).out, "724\n");
    EXPECT_THAT(submitted(), ElementsAre(HasSubstr("--clusters=a,b"),
                                         AllOf(HasSubstr("--clusters=b "), Not(HasSubstr("a,b")),
                                               HasSubstr("afterany:7 "))));
}

TEST_F(Slurm, OnlyTheShardsNeedAGpuAndNoOptionOfOursClashesWithTheUsers) {
    // It has a GPU only inside a job, and there counts on the CPU.
    const auto program = folder.write("own", R"sh(#!/usr/bin/env bash
        for word; do
            if [[ $word == gpu && -z $SLURM_ARRAY_TASK_ID ]]; then exit 5; fi
            [[ $word == --device || $word == gpu ]] || rest+=("$word")
        done
        exec nqueens "${rest[@]}")sh");
    std::filesystem::permissions(program, std::filesystem::perms::owner_all);
    EXPECT_EQ(run("NQUEENS=./own " + submit + "split 12 --device gpu -- --gpus=1 --cpus-per-gpu=8" +
                  total)
                  .out,
              "14200\n");
    EXPECT_EQ(run("grep -e --device scripts | grep -o 'count\\|merge'").out, "count\n");
    EXPECT_THAT(submitted(), ElementsAre(AllOf(HasSubstr("--gpus=1 --cpus-per-gpu=8"),
                                               Not(HasSubstr("per-task"))),
                                         Not(HasSubstr("gpu"))));
}

TEST_F(Slurm, RefusesWhatWouldBreakItBeforeItSubmits) {
    for (const std::string arguments :
         {"8 -- --wrap=true", "8 -- --test-only", "8 -- -o log", "8 -- --output=log", "8 -- -Q",
          "8 -- --open-mode=truncate", "8 -- --help", "8 -- -vW", "8 -- --arr=1", "8 -- job.sh",
          "8 -- --wait job.sh", "8 -- --hold : -n2", "--board - <<<'n = 8'",
          "--board <(echo n = 8)", "8 --device", "8 --device=tpu", "8 --device gpu",
          "18 --plan split-1 --device 0"}) {
        EXPECT_EQ(run(submit + "split " + arguments).exit_code, 2) << arguments;
    }
    EXPECT_EQ(run(script + "'a\\b' 3 split 8").exit_code, 2);
    EXPECT_EQ(run(script + "'' 3 split 8").exit_code, 2);
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "submitted"));
}

}  // namespace
}  // namespace nqueens::test
