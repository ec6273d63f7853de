#pragma once

#include "methods/split/join/tuning.hpp"
#include "plan/plan.hpp"

namespace nqueens::split::opencl {

/// All that steers a device's speed. None of it changes a value. These figures are reasoned, not
/// measured on a GPU: bench/device_stages.cpp times the stages that they affect.
struct DeviceTuning {
    /// A colour with more queens than this share of N is counted by hits, and else by words.
    double hit_share = 0.54;
    /// The items of a work-group, if the device allows so many. Powers of two, from 32.
    std::size_t word_items = 128, hit_items = 256, sum_items = 256;
    std::size_t longest_run = 48;  ///< The most probes in a run of `count_words`.
    int chunks_a_round = 2048;     ///< That `count_hits` filters at once, in local memory.
    int queues = 4;                ///< On each device, so that small launches fill it.
    /// How long a launch may take, and how many probes times blocks a colour's first one gets.
    double launch_seconds = 0.1, first_launch = 4e6;
    int trim_steps = 8;    ///< How many lengths of probes serve the boxes that end within a strip.
    int look_ahead = 512;  ///< How many parts ahead a waiting thread looks for lists to build.
    double memory_share = 0.75;  ///< The rest is for the driver, and for errors in our estimates.
    Tuning lots{};  ///< The sizes of parts and lots. The CPU shares them, to recompute a part.
};

/// split-2 of the empty board on the devices of `offered`, each proved. `kernel` checks them.
[[nodiscard]] Setup set_up(int board_size, Kernel kernel, Resources offered,
                           const std::stop_token& stop, const DeviceTuning& tuning = {});

}  // namespace nqueens::split::opencl
