// A seeded storm of faults on the real program: kills, closed and stalled descriptors, ledgers
// moved or cut, and second writers. NQUEENS_STORM_FAULTS and NQUEENS_STORM_SEED make it another.

#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <map>
#include <random>
#include <utility>

#include "ledger/long_count.hpp"

namespace nqueens::test {
namespace {

using Values = std::map<Unit, Total>;

std::uint64_t storm_setting(const char* variable, std::uint64_t otherwise) {
    const char* const text = std::getenv(variable);
    return text != nullptr ? std::stoull(text) : otherwise;
}

/// Throws if the ledger is damaged.
Values values_in(const std::filesystem::path& file) {
    Values values;
    if (text_or_nothing(file).empty()) return values;
    const ledger::Header header = *ledger::read_header(file);
    ledger::Tally tally(header.units);
    const auto keep = [&](const UnitResult& done, ledger::Place) {
        values[done.unit] = done.value;
    };
    ledger::load({&file, 1}, header, tally, {.on_unit = keep});
    return values;
}

class Storm : public LongCount {
  protected:
    struct Writer {
        Writer(const std::string& command, std::filesystem::path id_file)
            : process(command), id_file_(std::move(id_file)) {}

        /// Gives false if it has ended.
        [[nodiscard]] bool freeze() const {
            EXPECT_TRUE(eventually([&] { return text_or_nothing(id_file_).ends_with('\n'); }));
            process.send(SIGSTOP);
            siginfo_t state{};
            waitid(P_PID, std::stoi(read_file(id_file_)), &state, WSTOPPED | WEXITED | WNOWAIT);
            return state.si_code == CLD_STOPPED;
        }

        Process process;

      private:
        std::filesystem::path id_file_;
    };

    Storm() {
        const std::filesystem::path whole = folder.path() / "whole";
        EXPECT_EQ(count(Board(15), {.method = Method::backtrack, .ledger = whole}).total, 2279184U);
        truth_ = values_in(whole);
    }

    /// One run of the count: how it starts, what befalls its ledger, and how it ends.
    void round() {
        Values kept = values_in(path);
        const std::size_t bytes = ledger_text().size();
        const std::size_t repeats = repeated_lines();
        const std::string streams =
            std::array{"", "", "", "2>&-", "<&- >&- 2>&-", "2>stalled"}[draw(6)];
        const bool is_stalled = streams == "2>stalled";
        if (!streams.empty()) note(is_stalled ? "stalled descriptor" : "closed descriptors");
        Writer first(command("first", streams), folder.path() / "first");
        std::optional<Writer> second;
        if (draw(4) == 0) {
            note("two writers");
            second.emplace(command("second", ""), folder.path() / "second");
        }
        // Once the ledger has grown, a count has read it, and answers for all that is in it.
        const bool is_guarded = !second && !is_stalled && draw(4) != 0 && eventually([&] {
            const std::string text = ledger_text();
            return text.size() > bytes && ended_lines(text).size() > kept.size() + repeats + 1;
        });
        bool is_disturbed = false;
        for (std::uint64_t left = is_guarded ? 1 + draw(3) : 0; left > 0 && first.freeze();
             --left) {
            is_disturbed = disturb(kept) || is_disturbed;
            first.process.send(SIGCONT);
            pause(150);
        }
        if (!is_guarded) pause(250);
        if (second && !is_stalled && draw(2) == 0)
            is_disturbed = disturb_both(first, *second, repeats, kept);

        const bool is_killed = end(first);
        const bool is_second_killed = second && end(*second);
        // A kill may come before a count has seen what was done to its ledger.
        check(is_disturbed && (is_killed || is_second_killed) ? Values() : kept);
    }

    void finish() {
        EXPECT_EQ(run("nqueens 15 --method backtrack --ledger a.ledger").out, "2279184\n");
        EXPECT_EQ(values_in(path), truth_);
        std::filesystem::remove(path);
    }

    [[nodiscard]] bool is_nearly_done() const { return values_in(path).size() > truth_.size() / 2; }

    std::uint64_t faults = 0;
    std::map<std::string, int> faults_by_kind;

  private:
    std::uint64_t draw(std::uint64_t below) { return random_() % below; }
    void pause(int most_ms) {
        std::this_thread::sleep_for(std::chrono::milliseconds(draw(most_ms)));
    }
    void note(const std::string& kind) { ++faults, ++faults_by_kind[kind]; }

    [[nodiscard]] std::size_t repeated_lines() const {
        const std::size_t lines = ended_lines(ledger_text()).size();
        return lines - std::min(lines, values_in(path).size() + 1);
    }

    [[nodiscard]] std::string command(const std::string& name, const std::string& streams) const {
        std::filesystem::remove(folder.path() / name);
        return fmt::format(
            "cd '{}' && echo $$ >{} && ulimit -f 2000 && exec nqueens 15 --method backtrack "
            "--kernel scalar -t 1 --ledger a.ledger --progress {}",
            folder.path().string(), name, streams);
    }

    /// Its count is frozen. Spares a finished ledger, as that count may have had its last look.
    bool disturb(Values& kept) {
        const std::string text = ledger_text();
        Values now = values_in(path);
        if (text.empty() || now.size() == truth_.size()) return false;
        kept.merge(now);
        const std::size_t header = text.find('\n') + 1;
        const std::size_t cut = header + draw(text.size() - header + 1);
        switch (draw(5)) {
            case 0: note("deleted"), std::filesystem::remove(path); break;
            case 1: note("moved"), std::filesystem::rename(path, folder.path() / "moved"); break;
            case 2: note("emptied"), std::filesystem::resize_file(path, 0); break;
            case 3: note("cut"), std::filesystem::resize_file(path, cut); break;
            default: note("replaced"), overwrite(path, text.substr(0, cut));
        }
        return true;
    }

    /// Waits for a unit to be there twice, which shows that both have read the ledger.
    bool disturb_both(const Writer& one, const Writer& other, std::size_t repeats, Values& kept) {
        for (int tries = 0; tries < 50 && repeated_lines() <= repeats + 1; ++tries) pause(20);
        if (repeated_lines() <= repeats + 1) return false;
        const bool is_disturbed = one.freeze() && other.freeze() && disturb(kept);
        one.process.send(SIGCONT);
        other.process.send(SIGCONT);
        pause(300);
        return is_disturbed;
    }

    /// Gives whether it was killed outright.
    bool end(Writer& writer) {
        const int signal = std::array{SIGKILL, SIGTERM, SIGINT}[draw(3)];
        note(signal == SIGKILL ? "kill" : "signal");
        writer.process.send(signal);
        const Outcome outcome = writer.process.wait();
        EXPECT_THAT(outcome.out, testing::AnyOf("", "2279184\n"));
        // It may have finished first, with nowhere to print, or lost the race to make the ledger.
        const bool may_fail =
            outcome.err.empty() || outcome.err.find("in use") != std::string::npos;
        EXPECT_TRUE(outcome.signal == signal || outcome.exit_code == 0 ||
                    (outcome.signal == 0 && may_fail))
            << outcome.err;
        if (const std::size_t at = outcome.err.rfind(", with "); at != std::string::npos) {
            claimed_ = std::max<std::size_t>(claimed_, std::stoull(outcome.err.substr(at + 7)));
        }
        return signal == SIGKILL;
    }

    void check(const Values& kept) {
        const Values now = values_in(path);
        EXPECT_TRUE(std::ranges::includes(truth_, now)) << "a wrong value";
        EXPECT_TRUE(std::ranges::includes(now, kept)) << "a lost unit";
        EXPECT_GE(now.size(), std::exchange(claimed_, 0))
            << "fewer units than a count said it saved";
    }

    std::mt19937_64 random_{storm_setting("NQUEENS_STORM_SEED", 1)};
    Values truth_;
    std::size_t claimed_ = 0;
};

TEST_F(Storm, GivesNoWrongTotalAndNoDamagedLedger) {
    const ledger::Descriptor pipe = stalled_pipe();
    without_locks([&] {
        for (int rounds = 0; faults < storm_setting("NQUEENS_STORM_FAULTS", 16); ++rounds) {
            SCOPED_TRACE(fmt::format("round {}", rounds));
            ASSERT_NO_THROW(round());
            ASSERT_FALSE(HasFailure());
            if (is_nearly_done()) finish();
        }
        finish();
    });
    for (const auto& [kind, number] : faults_by_kind) std::cout << number << ' ' << kind << '\n';
}

}  // namespace
}  // namespace nqueens::test
