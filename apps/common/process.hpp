#pragma once

#include "greengames/core/files.hpp"
#include "greengames/core/host.hpp"

/// What differs between a program of the system and a WebAssembly module.
namespace gg::app {

/// The program called `name` in the running program's folder.
[[nodiscard]] Path sibling(std::string_view name);

/// Replaces this process with a sibling, or throws a `Refusal`.
[[noreturn]] void become_sibling(std::string_view name, char** argv);

/// Sets up the process for a command, and gives what tells its progress to whoever runs it, or nothing.
[[nodiscard]] std::function<void(const Progress&)> begin_command();

[[nodiscard]] bool errors_go_to_a_terminal();

}  // namespace gg::app
