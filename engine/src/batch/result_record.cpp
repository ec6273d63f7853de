#include "batch/result_record.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace nqueens {
namespace {

using RecordFields = nlohmann::ordered_json;

/// The members alone, without the braces.
std::string members(const RecordFields& fields) {
    const std::string text = fields.dump(-1, ' ', false, RecordFields::error_handler_t::replace);
    return text.substr(1, text.size() - 2);
}

std::string with_source(RecordFields fields, const BoardEntry& entry) {
    if (!entry.name.empty()) fields["source"] = entry.source();
    if (const auto* text = std::get_if<std::string>(&entry.id)) fields["id"] = *text;
    if (const auto* number = std::get_if<std::int64_t>(&entry.id)) fields["id"] = *number;
    return R"(,"status":"done",)" + members(fields);
}

RecordFields fields_in(std::string_view rest) {
    return RecordFields::parse(fmt::format("{{{}", rest.substr(1)));
}

Total total_in(const RecordFields& text) { return parse_total(text.get<std::string>()).value(); }

Method method_in(const RecordFields& name) {
    for (const Method method : {Method::backtrack, Method::split, Method::sparse}) {
        if (name.get<std::string>() == to_string(method)) return method;
    }
    return Method::automatic;  // A later release may have more.
}

}  // namespace

std::string question_of(const CountOptions& options) {
    std::string text = "count";
    if (options.unique) text += " --unique";
    if (options.symmetric != Symmetry::identity)
        text +=
            options.symmetric == Symmetry::half_turn ? " --symmetric half" : " --symmetric quarter";
    if (options.verify) text += " --verify";
    if (options.method != Method::automatic)
        text += fmt::format(" --method {}", to_string(options.method));
    return options.plan.empty() ? text : text + " --plan " + options.plan;
}

std::string record_key(const std::string& question, const Board& board) {
    const auto pairs = [](const std::vector<Square>& squares) {
        RecordFields list = RecordFields::array();
        for (const auto [row, column] : squares) list.push_back({row, column});
        return list;
    };
    return "{" + members({{"question", question},
                          {"n", board.size()},
                          {"queens", pairs(board.queens())},
                          {"blocks", pairs(board.blocks())}});
}

std::string record_rest(const BoardEntry& entry, const CountResult& result) {
    // The time is whole, as tools that rewrite JSON respell fractions.
    RecordFields fields{{"count", to_string(*result.total)},
                        {"method", to_string(result.method)},
                        {"plan", result.plan},
                        {"kernel", result.kernel},
                        {"threads", result.threads},
                        {"wall_us", std::llround(result.seconds * 1e6)}};
    if (result.device != "cpu") fields["device"] = result.device;
    if (result.signature) fields["signature"] = fmt::format("{:016x}", *result.signature);
    if (result.verified_by) fields["verified_by"] = to_string(*result.verified_by);
    if (result.classes) {
        const auto [one, two, four, eight] = *result.classes;
        fields["unique"] = to_string(result.classes->unique());
        fields["classes"] = {to_string(one), to_string(two), to_string(four), to_string(eight)};
    }
    return with_source(std::move(fields), entry);
}

std::string record_rest(const BoardEntry& entry, const SolveResult& result) {
    return with_source(
        {{"solvable", result.outcome == Outcome::solved}, {"columns", result.columns}}, entry);
}

void read_record(std::string_view rest, CountResult& result) {
    const RecordFields fields = fields_in(rest);
    result.total = total_in(fields.at("count"));
    result.method = method_in(fields.at("method"));
    result.plan = fields.at("plan");
    result.kernel = fields.at("kernel");
    result.device = fields.value("device", "cpu");
    result.threads = fields.at("threads");
    result.seconds = fields.at("wall_us").get<double>() / 1e6;
    if (fields.contains("signature"))
        result.signature = std::stoull(fields["signature"].get<std::string>(), nullptr, 16);
    if (fields.contains("verified_by")) result.verified_by = method_in(fields["verified_by"]);
    if (!fields.contains("classes")) return;
    const auto of = [&](int place) { return total_in(fields["classes"].at(place)); };
    result.classes = Classes{of(0), of(1), of(2), of(3)};
}

void read_record(std::string_view rest, SolveResult& result) {
    const RecordFields fields = fields_in(rest);
    result = {fields.at("solvable") == true ? Outcome::solved : Outcome::impossible,
              fields.at("columns").get<Columns>()};
}

}  // namespace nqueens
