#include <algorithm>

#include "greengames/fbx/internal/motion/motion.hpp"

namespace gg::fbx {

Dial::Dial(const ObjectGraph& document, const Take& take, int target, double rest) : rest_(rest) {
  for (const DialDrive& drive : take.dials_of(target)) {
    inputs_.push_back({drive.layer == 0 ? nullptr : &take.layers[drive.layer], Curve(document, drive.curve, rest)});
  }
}

double Dial::at(double seconds) const {
  double result = rest_;
  for (const auto& [layer, curve] : inputs_) {
    const double value = curve.at(seconds);
    const double weight = layer == nullptr ? 1 : layer->weight_at(seconds);
    const bool adds = layer != nullptr && layer->blend == Layer::Blend::add;
    result = adds ? result + value * weight : std::lerp(result, value, weight);
  }
  return result;
}

void Dial::add_breaks(const ObjectGraph& document, Span span, std::vector<double>& times) const {
  for (const auto& [layer, curve] : inputs_) {
    document.spend(times.size() / 16);
    curve.add_breaks(document, span, times);
    if (layer != nullptr) layer->percent.add_breaks(document, span, times);
  }
}

}  // namespace gg::fbx
