#pragma once

#include "greengames/obj/internal/parse.hpp"

namespace gg::obj {

/// Gives normals, by their smoothing groups, to the corners that have none. It does nothing where no group needs any.
void add_group_normals(Parsed& parsed);

}  // namespace gg::obj
