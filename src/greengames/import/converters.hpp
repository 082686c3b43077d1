#pragma once

#include "greengames/import/asset.hpp"

/// The kinds of `convert`. Each gets an asset with its kind, id, first source and byte limit, and `path` without an
/// extension, and fills in the rest.
namespace gg::import {

void convert_model(Asset& asset, const Path& game, const Options& options, Diagnostics& log);
void convert_texture(Asset& asset, const Options& options);
void convert_sound(Asset& asset);

}  // namespace gg::import
