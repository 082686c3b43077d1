#pragma once

#include <functional>
#include <string>
#include <vector>

#include "greengames/core/files.hpp"

/// Work that runs in a sibling program, because its libraries are slow to load or can crash on a bad file.
namespace gg::sources {

struct Outcome {
  int status = 0;  ///< Where `signal` is zero.
  int signal = 0;
  Bytes output;
};

/// Runs a sibling program and collects its standard output. Throws GB804 where it cannot be started.
[[nodiscard]] Outcome run_sibling(std::string_view program, std::vector<std::string> arguments);

/// Runs a sibling whose `main` is `answer_parent`, and gives its answer. Throws what it was refused with, or GB845
/// where it crashed or passed its limits.
[[nodiscard]] Bytes ask_child(std::string_view program, const Path& file, std::vector<std::string> options);

/// The file to read, and the options that the parent gave.
using ChildJob = std::function<Bytes(const Path& file, const std::vector<std::string>& options)>;

/// Lifts a child's limits, once the part of a job that a bad file can derail is over.
void lift_limits();

/// The whole `main` of a child. The job may take 200 MB and 10 s of processor time, and for each megabyte of its file
/// `memory_per_byte` more megabytes and one more second.
[[nodiscard]] int answer_parent(int argc, char** argv, std::size_t memory_per_byte, const ChildJob& job);

}  // namespace gg::sources
