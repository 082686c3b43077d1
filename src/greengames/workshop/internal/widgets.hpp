#pragma once

#include <string>
#include <string_view>

#include "greengames/core/diagnostic.hpp"
#include "greengames/import/asset.hpp"

/// The pieces that the workshop's panels are made of.
namespace gg::workshop {

/// Stands for a `const char*` until the end of the call that it is passed to.
struct WidgetId {
  std::string text;

  operator const char*() const { return text.c_str(); }
};

/// Writes a label on the left, and returns the ImGui id for the widget that follows and fills the rest of the row.
WidgetId field(std::string_view label);

/// A row of a list, with a dim detail on the right. True when it is clicked. No character of the text is special.
[[nodiscard]] bool choice(int id, std::string_view text, std::string_view detail, bool selected);

/// A bar for each limit, with what the source used where that was more, then each change that fitting made.
void draw_meters(const import::Asset& asset);

void draw_diagnostics(const Diagnostics& diagnostics);

}  // namespace gg::workshop
