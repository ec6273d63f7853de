#pragma once

// The values and kinds of option, and the options that several commands share.

#include <fmt/format.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "cli/command.hpp"
#include "nqueens/count.hpp"
#include "nqueens/notation.hpp"
#include "nqueens/values.hpp"

namespace nqueens::app {

/// Ends the command as bad usage.
template <typename... Parts>
[[noreturn]] void refuse(fmt::format_string<Parts...> message, Parts&&... parts) {
    throw Error(ErrorCode::bad_input, fmt::format(message, std::forward<Parts>(parts)...));
}

// Strict readers of values (values.cpp). Each throws Error, saying what it wanted; none clamps.

[[nodiscard]] int parse_int(std::string_view text, int least, int most);

/// Anything but the empty text, or the next option, which is what an unset shell variable gives.
[[nodiscard]] std::string parse_name(std::string_view text);

/// The pieces between separators, empty ones included.
[[nodiscard]] std::vector<std::string> split_at(char separator, std::string_view text);

/// `text` with every `from` replaced.
[[nodiscard]] std::string replaced(const std::string& text, char from, const char* to);

/// The sizes that "N" or "A..B" stands for, from 0 to `most`.
[[nodiscard]] std::vector<int> parse_sizes(std::string_view text, int most);

/// A flag that sets `target`.
[[nodiscard]] Option flag(std::string names, std::string help, bool& target);

/// A file that is written, as a `record` or as a `log`.
[[nodiscard]] Option output_option(std::string name, std::string help, Option::Use use,
                                   std::filesystem::path& target);

/// A whole number from `least` to `most`.
template <typename Target>
[[nodiscard]] Option number_option(std::string names, std::string value_name, std::string help,
                                   Target& target, std::uint64_t least, std::uint64_t most) {
    return {std::move(names), std::move(value_name), std::move(help),
            [=, &target](const std::string& text) { target = parse_number(text, least, most); },
            "1 10 100"};
}

/// One of `values`, each called what `to_string` calls it.
template <typename Target, typename Values>
[[nodiscard]] Option choice_option(std::string names, std::string value_name, std::string help,
                                   Target& target, const Values& values) {
    Option option{std::move(names), std::move(value_name), std::move(help),
                  [values, &target](const std::string& text) {
                      for (const auto value : values) {
                          if (to_string(value) == text) target = value;
                      }
                  }};
    for (const auto value : values) option.choices.emplace_back(to_string(value));
    return option;
}

/// From --log-file.
inline std::filesystem::path log_path;

/// What every command takes besides its own: how much it logs, and where.
[[nodiscard]] Options shared_options();

/// --format. The first of `formats` is the default, and is stored at once.
[[nodiscard]] Option format_option(std::string& format, Words formats);
/// --color, for every command that draws boards.
[[nodiscard]] Option color_option();
/// --format, for the commands that print solutions.
[[nodiscard]] Option notation_option(std::optional<Notation>& notation);

[[nodiscard]] Option threads_option(std::optional<int>& threads);

/// --method, --plan, --kernel and --device.
[[nodiscard]] Options method_options(CountOptions& options);
[[nodiscard]] Option kernel_option(std::string& kernel);
[[nodiscard]] Option device_option(std::string& device);
[[nodiscard]] Option symmetric_option(Symmetry& turn);
[[nodiscard]] Option max_memory_option(std::optional<std::uint64_t>& bytes);

}  // namespace nqueens::app
