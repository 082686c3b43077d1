#pragma once

#include <string>
#include <vector>

namespace gg::test {

enum class Fault { kill, full_disk };

struct Faulted {
  bool reached = false;  ///< False where the command ended before that step.
  int status = 0;
};

/// Runs `greengames` on one thread and, at its `step`-th system call that changes a file (counting from 0), kills it
/// or makes that call and every later one that needs space fail.
Faulted run_with_fault(std::vector<std::string> arguments, Fault fault, int step);

}  // namespace gg::test
