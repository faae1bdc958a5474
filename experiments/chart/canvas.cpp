#include "experiments/chart/canvas.h"

#include <fmt/core.h>

#include <array>

namespace dyad::chart {

std::string escape(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '&' || c == '<' || c == '>' || c == '"' || c == '\'') {
      escaped += fmt::format("&#{};", int{c});
    } else {
      escaped += static_cast<unsigned char>(c) < ' ' && c != '\n' ? ' ' : c;
    }
  }
  return escaped;
}

double width_of(std::string_view text) {
  double width = 0;
  for (const char c : text) {
    if (std::string_view(" ,.:()-ijlrtf").find(c) != std::string_view::npos) {
      width += 4.8;
    } else if ((c & 0xC0) != 0x80) {
      width += (c >= 'A' && c <= 'Z') || c == 'm' || c == 'w' || c == '=' || c == '+' || c == '%' || (c & 0x80) != 0
                   ? 11.8
                   : 7.7;
    }
  }
  return width;
}

const char* colour(size_t number) {
  constexpr std::array<const char*, colour_count> palette = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                             "#e69f00", "#56b4e9", "#000000"};
  return palette[number % palette.size()];
}

Canvas::Canvas(const std::string& title) : title_(escape(title)) {
  const double size = std::min(14.0, 12 * (canvas_width - 16) / (1.15 * width_of(title) + 1));
  body_ = fmt::format("<text x=\"8\" y=\"20\" font-size=\"{:.1f}\" font-weight=\"bold\">{}</text>\n", size, title_);
}

void Canvas::text(Point at, std::string_view content, std::string_view anchor) {
  body_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n", at.x, at.y + 4, anchor,
                       escape(content));
}

void Canvas::line(const std::vector<Point>& points, std::string_view stroke, double width, bool is_dashed) {
  body_ += "<polyline points=\"";
  for (const Point point : points) body_ += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
  body_ += fmt::format("\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\"{}/>\n", stroke, width,
                       is_dashed ? " stroke-dasharray=\"5 4\"" : "");
}

void Canvas::box(Point corner, Point size, std::string_view fill) {
  body_ += fmt::format("<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\" fill=\"{}\"/>\n", corner.x,
                       corner.y, size.x, size.y, fill);
}

void Canvas::dot(Point at, std::string_view fill, bool is_hollow) {
  body_ +=
      fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"3.5\" fill=\"{}\" stroke=\"{}\" stroke-width=\"1.5\"/>\n",
                  at.x, at.y, is_hollow ? "white" : fill, fill);
}

std::string Canvas::finish(double height) const {
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1:.0f}\" viewBox=\"0 0 {0} {1:.0f}\" "
      "role=\"img\" "
      "font-family=\"Helvetica, Arial, sans-serif\" font-size=\"12\">\n<title>{2}</title>\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{3}</svg>\n",
      canvas_width, height, title_, body_);
}

}  // namespace dyad::chart
