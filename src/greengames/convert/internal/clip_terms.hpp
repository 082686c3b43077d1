#pragma once

#include <span>
#include <string>
#include <vector>

#include "greengames/convert/internal/namer.hpp"

namespace gg::convert {

/// One clip that a choice names, or a range of it.
struct ClipTerm {
  std::size_t clip = 0;
  std::string wish;  ///< The id that it gets unless the user gives one.
  bool from_pattern = false;
  std::optional<CutClip> range;  ///< In the clip's own times.
};

/// Reads `ClipChoice::wanted`. Whatever it is given must outlive it.
class ClipFinder {
 public:
  ClipFinder(std::span<const Clip> clips, const DefaultNames& names, std::span<const float> frame_rates,
             const profile::Profile& profile, std::string file)
      : clips_(clips), names_(names), frame_rates_(frame_rates), profile_(profile), file_(std::move(file)) {}

  struct Found {
    std::vector<ClipTerm> terms;
    bool joined = false;  ///< They were joined with "+", rather than being the matches of one pattern.
  };

  /// Throws GB852 and GB834.
  [[nodiscard]] Found find(const std::string& wanted) const;

 private:
  [[nodiscard]] std::optional<ClipTerm> called(const std::string& name) const;
  [[nodiscard]] std::vector<ClipTerm> matching(const std::string& pattern) const;
  [[nodiscard]] std::vector<ClipTerm> read_term(const std::string& text) const;
  [[nodiscard]] CutClip read_range(std::size_t index, const std::string& text) const;
  [[noreturn]] void refuse_unknown(const std::string& name) const;

  std::span<const Clip> clips_;
  const DefaultNames& names_;
  std::span<const float> frame_rates_;
  const profile::Profile& profile_;
  std::string file_;
};

}  // namespace gg::convert
