#include "methods/split/rings/shapes.hpp"

#include <algorithm>
#include <bit>
#include <compare>
#include <stdexcept>
#include <utility>

#include "methods/split/join/cells.hpp"

namespace nqueens::split {

Axis::Axis(const RingSplit& split, Colour colour, Parity table_parity, By<Parity, Block> box,
           By<Parity, Block> whole, std::size_t step)
    : colour_(colour),
      table_parity_(table_parity),
      table_lines_((split.board_size + 1 - first_line(table_parity_)) / 2),
      probe_lines_(split.board_size - table_lines_),
      table_chooses_(split.board_size % 2 == 1),
      table_index_(std::size_t{1} << table_lines_),
      probe_index_(std::size_t{1} << probe_lines_) {
    for (int rank = box[table_parity_].first; rank < box[table_parity_].end; ++rank) {
        add(split.bracelets[table_parity_][rank], true);
    }
    const Parity parity = other(table_parity_);
    for (int rank = whole[parity].first; rank < whole[parity].end; ++rank) {
        add(split.bracelets[parity][rank], false);
        if (rank < box[parity].end) probe_places.resize(probes.sets.size());
    }

    for (std::size_t i = 0; i < probe_places.size(); ++i) unbound_probes += probes.edges[i] ? 0 : 1;
    std::size_t next = unbound_probes;
    for (std::size_t i = 0, last = next; i < probe_places.size(); ++i)
        probe_places[i] = probes.edges[i] ? next++ : --last;
    for (const bool edge : table.edges) {
        table_places.push_back(places);
        places += round_up(edge ? next : unbound_probes, step);
    }
}

void Axis::add(const Bracelet& bracelet, bool is_table) {
    const Lines swap =
        colour_ == dark ? 0 : (Lines{1} << (is_table ? table_lines_ : probe_lines_)) - 1;
    std::vector<std::pair<bool, Lines>> kept;
    for (const Lines darks : bracelet) {
        const Lines set = darks ^ swap;
        if (is_table != table_chooses_) {
            kept.emplace_back(is_at_edge(set, is_table) == is_table, set);
        } else if (const Meets meets = meeting_of(set); meets != Meets::none) {
            kept.emplace_back((meets == Meets::all) == is_table, set);
        }
    }
    std::ranges::sort(kept);
    Side& side = is_table ? table : probes;
    for (const auto& [edge, set] : kept) {
        (is_table ? table_index_ : probe_index_)[set] = side.sets.size();
        side.sets.push_back(set);
        side.edges.push_back(edge);
    }
}

/// Of a shape and its reflection, the one is taken whose choosing set comes first in order, and it
/// slides to the first line. With an even N, where the probes choose, that fails if the shape
/// starts with a line of theirs. Its reflection then ends with one, and slides to the last line
/// instead.
Axis::Meets Axis::meeting_of(Lines set) const noexcept {
    const Lines image = reversed(set, table_chooses_ ? table_lines_ : probe_lines_);
    const auto order = shape_of(set) <=> shape_of(image);
    const bool at_edge = is_at_edge(set, table_chooses_);
    if (table_lines_ == probe_lines_) {
        if (std::is_gteq(order) && at_edge) return Meets::all;
        return std::is_lteq(order) ? Meets::edge : Meets::none;
    }
    if (std::is_gt(order) || (std::is_eq(order) && set > image)) return Meets::none;
    return at_edge ? Meets::all : Meets::edge;
}

bool Axis::is_at_edge(Lines set, bool is_table) const noexcept {
    return (set >> (table_lines_ == probe_lines_ && !is_table ? probe_lines_ - 1 : 0) & 1) != 0;
}

SetPair Axis::pair_for(By<Parity, Lines> darks) const {
    std::pair own{darks[table_parity_], darks[other(table_parity_)]};
    if (colour_ == light) {
        own.first ^= (Lines{1} << table_lines_) - 1;
        own.second ^= (Lines{1} << probe_lines_) - 1;
    }
    std::pair image{reversed(own.first, table_lines_), reversed(own.second, probe_lines_)};
    if (table_lines_ == probe_lines_) {
        // The mirror turns odd lines into even ones, and so light squares into dark.
        if (table_parity_ == odd) std::swap(own, image);
        // Reflected about a line, an odd line that came after an even one comes before it.
        image.first <<= 1;
    }
    for (const auto& [t, p] : {own, image}) {
        const int gap = std::countr_zero(t | p);
        const int room = std::max(table_lines_, probe_lines_) - std::bit_width((t | p) >> gap);
        if (room < 0) continue;
        for (const int slide : {0, table_lines_ == probe_lines_ ? room : 0}) {
            const Lines table_set = t >> gap << slide, probe_set = p >> gap << slide;
            const Meets meets = meeting_of(table_chooses_ ? table_set : probe_set);
            if (meets == Meets::all ||
                (meets == Meets::edge &&
                 is_at_edge(table_chooses_ ? probe_set : table_set, !table_chooses_))) {
                return {table_index_[table_set], probe_index_[probe_set]};
            }
        }
    }
    throw std::logic_error("a shape of the colour split is joined nowhere");
}

Choices::Choices(const RingSplit& split, By<Parity, Block> blocks, const Axis& darks,
                 const Axis& lights) {
    const int n = split.board_size;
    for (int e = blocks[even].first; e < blocks[even].end; ++e) {
        for (int o = blocks[odd].first; o < blocks[odd].end; ++o) {
            std::vector<Choice>& choices = of_ranks.emplace_back(OfRanks{{e, o}, {}}).choices;
            for (const Lines evens : split.bracelets[even][e]) {
                for (const Lines odds : split.bracelets[odd][o]) {
                    const By<Parity, Lines> lines{evens, odds};
                    const By<Parity, Lines> image =
                        n % 2 == 0
                            ? lines
                            : By<Parity, Lines>{reversed(evens, n / 2 + 1), reversed(odds, n / 2)};
                    if (image < lines) continue;
                    dark_lines.push_back(lines);
                    choices.push_back(
                        {{darks.pair_for(lines), lights.pair_for(lines)}, image == lines ? 1 : 2});
                }
            }
        }
    }
}

}  // namespace nqueens::split
