// A baked description or model, given a right checksum so that the input reaches the decoder and then the runtime.

#include "greengames/fo3d/baked/baked.hpp"

#include "../baked_wardrobe.hpp"
#include "../target.hpp"
#include "greengames/fo3d/baked/container.hpp"
#include "greengames/fo3d/instance.hpp"

namespace gg::fuzz {

namespace {

/// The wardrobe with its description or, after an odd first byte, its jacket replaced. A first byte from 128 up
/// chooses format 1.
fo3d::Bundle bundle_with(ByteView input) {
  static const Path path = baked_wardrobe();
  const std::uint32_t format = input[0] < 128 ? fo3d::baked_version : 1;
  if (input[0] % 2 == 0) {
    return fo3d::decode_description(fo3d::seal(fo3d::BakedKind::description, input.subspan(1), format), "a.fo3d",
                                    [](const Path& blob) { return read_file(path.parent_path() / blob); });
  }
  static const fo3d::Bundle original = fo3d::read_baked(path);
  fo3d::Bundle bundle = original;
  bundle.models.at("jacket.glb") = std::make_shared<const Model>(
      fo3d::decode_model(fo3d::seal(fo3d::BakedKind::model, input.subspan(1), format), "a"));
  return bundle;
}

}  // namespace

void try_input(ByteView input, Diagnostics& /*log*/) {
  if (input.empty()) return;
  const auto character = std::make_shared<const fo3d::Character>(bundle_with(input));
  fo3d::Instance instance(character);
  instance.play({fo3d::states::unarmed, fo3d::actions::walk},
                fo3d::parse_layers("0=1,1=1,2=1,3=1", character->settings()));
  instance.advance(0.4F);
}

}  // namespace gg::fuzz
