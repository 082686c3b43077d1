#pragma once

#include <expected>
#include <string>

#include "greengames/core/bytes.hpp"

/// The one way out of a WebAssembly module: the JavaScript around it, in web/source, has a function for each name.
namespace gg::web {

/// What the function returned, or the message of what it threw.
[[nodiscard]] std::expected<Bytes, std::string> ask(std::string_view name, ByteView first = {}, ByteView second = {});

/// The same, where neither its answer nor its failure matters.
void tell(std::string_view name, ByteView first = {}, ByteView second = {});

/// Whether it returned true.
[[nodiscard]] bool holds(std::string_view name, ByteView first = {});

}  // namespace gg::web
