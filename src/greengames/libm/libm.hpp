#pragma once

// The build gives openlibm's symbols these names, so that they neither replace the host's nor are replaced by them.
extern "C" {
double gg_libm_sin(double x);
double gg_libm_cos(double x);
double gg_libm_acos(double x);
double gg_libm_asin(double x);
double gg_libm_atan2(double y, double x);
double gg_libm_hypot(double x, double y);
double gg_libm_cbrt(double x);
double gg_libm_exp(double x);
double gg_libm_log(double x);
double gg_libm_log10(double x);
double gg_libm_pow(double base, double exponent);
}

/// The maths that decides a hash or a byte. The system's varies with its release and with the processor; these give the
/// same bits everywhere. Square roots, rounding and remainders are exact, so they come from <cmath>.
namespace gg::libm {

inline constexpr auto& sin = gg_libm_sin;
inline constexpr auto& cos = gg_libm_cos;
inline constexpr auto& acos = gg_libm_acos;
inline constexpr auto& asin = gg_libm_asin;
inline constexpr auto& atan2 = gg_libm_atan2;
inline constexpr auto& hypot = gg_libm_hypot;
inline constexpr auto& cbrt = gg_libm_cbrt;
inline constexpr auto& exp = gg_libm_exp;
inline constexpr auto& log = gg_libm_log;
inline constexpr auto& log10 = gg_libm_log10;
inline constexpr auto& pow = gg_libm_pow;

/// The quaternion that turns about a unit axis, as glm's `angleAxis` gives it from the system's maths.
template <class Quaternion, class Axis>
[[nodiscard]] Quaternion turn(const Axis& axis, double radians) {
  using Number = typename Quaternion::value_type;
  return {static_cast<Number>(cos(radians / 2)), axis * static_cast<Number>(sin(radians / 2))};
}

}  // namespace gg::libm
