#pragma once

#include "greengames/import/asset.hpp"
#include "greengames/import/internal/ledger.hpp"

namespace gg::import {

/// Makes smaller versions of one of a game's assets.
class Shrinker {
 public:
  struct Version {
    std::string path;
    Bytes bytes;
    float loss = 0;  ///< From 0 to about 100, and comparable between kinds of asset.
    bool from_source = false;
  };

  /// `memory` is null where the game remembers no import of it.
  /// A model of a wardrobe is never made from its source, and keeps every node that has a name.
  Shrinker(std::string path, ByteView bytes, const Remembered* memory, Path game, bool is_of_wardrobe);

  /// The asset as it is, which is asked for first. It settles whether the source can still be used: only where neither
  /// that nor the asset has changed since the import.
  [[nodiscard]] Version original(const Host& host);
  /// Nothing where it cannot be made so small.
  [[nodiscard]] std::optional<Version> within(std::uint64_t bytes, const Host& host) const;

 private:
  [[nodiscard]] Asset from_source(std::uint64_t bytes, const Host& host) const;
  [[nodiscard]] Asset from_own_file(std::uint64_t bytes, const Host& host) const;
  [[nodiscard]] float loss_of(const Asset& asset) const;

  std::string path_;
  game::AssetName name_;
  ByteView bytes_;
  const Remembered* memory_;
  Path game_;
  bool is_of_wardrobe_;
};

}  // namespace gg::import
