#include <fmt/format.h>
#include <gmock/gmock.h>

#include <sstream>
#include <string>
#include <tuple>

#include "nqueens/benchmark.hpp"
#include "support/paths.hpp"

namespace nqueens::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Baseline baseline_of(const std::string& text) {
    std::istringstream input(text);
    return Baseline(input, "saved.json");
}

/// A record of a machine with 8 usable cores.
std::string saved_score(int threads, double score, double spread = 0.01,
                        const std::string& workload = "standard-1") {
    return fmt::format(R"({{"workload":"{}","method":"split","threads":{},"score":{},"runs":5,)"
                       R"("median_seconds":1,"max_seconds":{},"machine":{{"usable_cores":8}}}})"
                       "\n",
                       workload, threads, score, 1 + spread);
}

Timing new_score(int threads, double score, bool on_all_cores = false) {
    Timing timing = baseline_of(saved_score(threads, score)).timings().at(0);
    timing.on_all_cores = on_all_cores;
    return timing;
}

TEST(Baseline, ComparesEqualThreadsAndAllCoresWithAllCores) {
    const Baseline baseline =
        baseline_of(saved_score(1, 100) + saved_score(2, 200) + saved_score(8, 800));
    EXPECT_DOUBLE_EQ(baseline.compare(new_score(1, 150, true)).value().ratio, 1.5);
    EXPECT_DOUBLE_EQ(baseline.compare(new_score(2, 100)).value().ratio, 0.5);
    EXPECT_DOUBLE_EQ(baseline.compare(new_score(2, 200, true)).value().ratio, 0.25);
    EXPECT_FALSE(baseline.compare(new_score(4, 100)));
    Timing other_method = new_score(1, 100);
    other_method.method = Method::backtrack;
    EXPECT_FALSE(baseline.compare(other_method));
}

TEST(Baseline, ComparesWithTheLastOfWorkThatIsTimedTwice) {
    const Baseline baseline =
        baseline_of(saved_score(1, 100) + saved_score(8, 400) + saved_score(8, 800) +
                    saved_score(2, 200) + saved_score(1, 50));
    EXPECT_EQ(baseline.timings().size(), 5U);
    for (const auto& [timing, ratio, is_repeated] :
         {std::tuple(new_score(1, 100), 2.0, true), std::tuple(new_score(2, 200, true), 0.25, true),
          std::tuple(new_score(2, 100), 0.5, false)}) {
        const Baseline::Comparison comparison = baseline.compare(timing).value();
        EXPECT_DOUBLE_EQ(comparison.ratio, ratio);
        EXPECT_EQ(comparison.is_repeated, is_repeated) << ratio;
    }
}

TEST(Baseline, ADifferenceMustPassBothSpreadsAndFivePerCent) {
    const auto is_beyond = [](double saved_spread, const Timing& timing) {
        return baseline_of(saved_score(1, 100, saved_spread))
            .compare(timing)
            .value()
            .is_beyond_noise;
    };
    EXPECT_FALSE(is_beyond(0.01, new_score(1, 104)));
    EXPECT_TRUE(is_beyond(0.01, new_score(1, 106)));
    EXPECT_TRUE(is_beyond(0.01, new_score(1, 94)));
    EXPECT_FALSE(is_beyond(0.2, new_score(1, 115)));
    Timing doubtful = new_score(1, 115);
    doubtful.max_seconds = 1.2;
    EXPECT_FALSE(is_beyond(0.01, doubtful));
    doubtful = new_score(1, 55);
    doubtful.busy = 0.5;
    EXPECT_FALSE(is_beyond(0.01, doubtful));
    doubtful = new_score(1, 200);
    doubtful.runs = 1;
    EXPECT_FALSE(is_beyond(0.01, doubtful));
}

TEST(Baseline, NeverComparesDifferentWork) {
    const Baseline other = baseline_of(saved_score(1, 100, 0, "standard-9"));
    EXPECT_FALSE(other.compare(new_score(1, 100)));
    EXPECT_THAT([&] { other.require_work(); }, ThrowsMessage<Error>(HasSubstr("'standard-9'")));
    EXPECT_THAT([&] { other.require_work(0); }, ThrowsMessage<Error>(HasSubstr("of N = 0")));
}

TEST(Baseline, OpensSavedRunsOfEachRelease) {
    const auto open = [](const std::string& name) {
        return baseline_of(read_file(source_dir() / "tests/fixtures/benchmarks" / name));
    };
    const Baseline boards = open("1.0.0-boards.json");
    boards.require_work(11);
    EXPECT_THROW(boards.require_work(), Error);
    const Timing timing = benchmark(10, {.threads = {2}, .runs = 1}).timings.at(0);
    const Baseline::Comparison comparison = boards.compare(timing).value();
    EXPECT_EQ(comparison.saved.version, "1.0.0");
    EXPECT_EQ(comparison.saved.signature, timing.signature);
    EXPECT_DOUBLE_EQ(comparison.ratio, comparison.saved.median_seconds / timing.median_seconds);

    const Baseline standard = open("1.1.0-standard.json");
    standard.require_work();
    EXPECT_EQ(standard.timings().size(), 4U);
}

TEST(Baseline, ReadsJsonHoweverItWasSaved) {
    const std::string one = saved_score(1, 100);
    const std::string two = saved_score(2, 200);
    for (const std::string& text : {fmt::format("\xEF\xBB\xBF{}\r\n\r\n{}\r\n", one, two),
                                    fmt::format("[\n{},\n{}]", one, two)}) {
        EXPECT_EQ(baseline_of(text).timings().at(1).score, 200) << text;
    }
}

TEST(Baseline, NamesWhatIsWrongWithAnyOtherFile) {
    const std::string good = saved_score(1, 100);
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {" \n", "is empty"},
             {"n,count\n8,92\n", "is not JSON"},
             {"92\n", "no usable"},
             {R"({"n":8,"count":"92","method":"split","threads":1})", "'median_seconds'"},
             {R"({"workload":"standard-1","score":"high"})", "'score'"},
             {R"({"workload":"standard-1","score":1,"threads":1,"method":7})", "'method'"},
             {saved_score(1, -1), "'score'"},
             {saved_score(1, 0), "of zero"},
             {good + good.substr(0, 40), "cut short"},
             {"\xFF\xFE{", "UTF-16"},
             {std::string(100'000, '[') + std::string(100'000, ']'), "no usable"}}) {
        const std::string& held = text;
        EXPECT_THAT([&] { baseline_of(held); },
                    ThrowsMessage<Error>(
                        testing::AllOf(testing::StartsWith("saved.json: "), HasSubstr(cause))));
    }
}

}  // namespace
}  // namespace nqueens::test
