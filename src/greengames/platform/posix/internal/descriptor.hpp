#pragma once

#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>

namespace gg {

/// Closes what it is given. A negative number is a call that failed.
struct Descriptor {
  explicit Descriptor(int opened) : number(opened) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number >= 0) close(number);
  }

  int number;
};

inline std::string last_error() { return std::generic_category().message(errno); }

}  // namespace gg
