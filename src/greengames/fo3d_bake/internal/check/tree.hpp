#pragma once

#include <vector>

#include "greengames/fo3d_bake/internal/check/checker.hpp"

/// Which files of a folder are descriptions in their own right.
namespace gg::fo3d_bake {

[[nodiscard]] bool is_template_name(const Path& path);

/// The `.fo3d` files at or below a folder, in order, apart from hidden ones and those inside the folder `skipped`.
/// Throws FO120 where there are none.
[[nodiscard]] std::vector<Path> find_descriptions(const Locator& locator, const Path& folder, const Path& skipped = {});

/// Whether the file is a baked description. One that cannot be read is left for the parser to report.
[[nodiscard]] bool is_baked_file(FileCache& cache, const Path& path);

/// Drops, with a warning, the verdicts on files that cannot stand alone but that others use. `used` holds the paths
/// that descriptions outside `verdicts` depend on.
void drop_fragments(std::vector<Verdict>& verdicts, std::set<std::string> used, Findings& findings);

}  // namespace gg::fo3d_bake
