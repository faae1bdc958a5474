#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dyad::chart {

inline constexpr double canvas_width = 460;

struct Point {
  double x;
  double y;
};

/// For the text and the attributes of HTML and SVG.
std::string escape(std::string_view text);

/// At least the width of the text as the canvas writes it.
double width_of(std::string_view text);

/// The palette of Okabe and Ito, which readers with any common colour blindness can tell apart.
const char* colour(size_t number);
/// Then it starts again.
inline constexpr size_t colour_count = 7;

/// An SVG picture; y runs down.
class Canvas {
 public:
  /// The title takes the first 30 units.
  explicit Canvas(const std::string& title);

  void text(Point at, std::string_view content, std::string_view anchor = "start");
  void line(const std::vector<Point>& points, std::string_view stroke, double width = 1, bool is_dashed = false);
  void box(Point corner, Point size, std::string_view fill);
  void dot(Point at, std::string_view fill, bool is_hollow = false);
  std::string finish(double height) const;

 private:
  std::string title_;
  std::string body_;
};

}  // namespace dyad::chart
