#pragma once

// SLEEF's versions in plain C, without fused multiply-adds. Its own header declares thousands, and loads intrinsics.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
double Sleef_sind1_u10purec(double x);
double Sleef_cosd1_u10purec(double x);
double Sleef_acosd1_u10purec(double x);
double Sleef_asind1_u10purec(double x);
double Sleef_atan2d1_u10purec(double y, double x);
double Sleef_hypotd1_u05purec(double x, double y);
double Sleef_cbrtd1_u10purec(double x);
double Sleef_expd1_u10purec(double x);
double Sleef_logd1_u10purec(double x);
double Sleef_log10d1_u10purec(double x);
double Sleef_powd1_u10purec(double base, double exponent);
}
// NOLINTEND(readability-identifier-naming)

/// The maths that decides a hash or a byte. The system's varies with its release and with the processor; these give the
/// same bits everywhere. Square roots, rounding and remainders are exact, so they come from <cmath>.
namespace gg::libm {

inline constexpr auto& sin = Sleef_sind1_u10purec;
inline constexpr auto& cos = Sleef_cosd1_u10purec;
inline constexpr auto& acos = Sleef_acosd1_u10purec;
inline constexpr auto& asin = Sleef_asind1_u10purec;
inline constexpr auto& atan2 = Sleef_atan2d1_u10purec;
inline constexpr auto& hypot = Sleef_hypotd1_u05purec;
inline constexpr auto& cbrt = Sleef_cbrtd1_u10purec;
inline constexpr auto& exp = Sleef_expd1_u10purec;
inline constexpr auto& log = Sleef_logd1_u10purec;
inline constexpr auto& log10 = Sleef_log10d1_u10purec;
inline constexpr auto& pow = Sleef_powd1_u10purec;

/// The quaternion that turns about a unit axis, as glm's `angleAxis` gives it from the system's maths.
template <class Quaternion, class Axis>
[[nodiscard]] Quaternion turn(const Axis& axis, double radians) {
  using Number = typename Quaternion::value_type;
  return {static_cast<Number>(cos(radians / 2)), axis * static_cast<Number>(sin(radians / 2))};
}

}  // namespace gg::libm
