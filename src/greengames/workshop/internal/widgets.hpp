#pragma once

#include <string>
#include <string_view>

#include "greengames/core/diagnostic.hpp"
#include "greengames/import/asset.hpp"

/// The pieces that the workshop's panels are made of.
namespace gg::workshop {

/// Writes a label on the left, and returns the ImGui id for the widget that follows and fills the rest of the row.
/// The id lasts until the next call.
const char* field(std::string_view label);

/// A row of a list, with a dim detail on the right. True when it is clicked. No character of the text is special.
[[nodiscard]] bool choice(int id, std::string_view text, std::string_view detail, bool selected);

/// A bar for each limit, with what the source used where that was more, then each change that fitting made.
void draw_meters(const import::Asset& asset);

void draw_diagnostics(const Diagnostics& diagnostics);

}  // namespace gg::workshop
