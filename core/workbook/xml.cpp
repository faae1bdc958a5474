#include "core/workbook/xml.h"

#include <unicode/uchar.h>

#include <orcus/sax_parser.hpp>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/base/unicode.h"

namespace dyad {
namespace {

/// Workbooks nest about ten deep, and have a few dozen attributes to an element.
constexpr size_t most_depth = 64;
constexpr size_t most_attributes = 1000;

/// liborcus aborts the program at a character that Unicode lacks.
void check_characters(std::string_view xml) {
  if (!is_utf8(xml)) fail_as_damaged("its XML is not in UTF-8");
  for (size_t at = xml.find("&#"); at != xml.npos; at = xml.find("&#", at + 1)) {
    const bool is_hex = xml.substr(at).starts_with("&#x");
    uint32_t point = 0;
    const auto [end, error] = std::from_chars(xml.begin() + at + (is_hex ? 3 : 2), xml.end(), point, is_hex ? 16 : 10);
    if (error != std::errc() || end == xml.end() || *end != ';' || point > UCHAR_MAX_VALUE || U_IS_SURROGATE(point))
      fail_as_damaged(fmt::format("{} is no character", excerpt(xml.substr(at, xml.find(';', at) - at))));
  }
}

class Handler : public orcus::sax_handler {
 public:
  explicit Handler(const std::function<void(const XmlElement&)>& visit) : visit_(visit) {}

  void end_declaration(std::string_view /*name*/) { open_[depth_].attributes.clear(); }

  /// An element's attributes come before its start.
  void attribute(const orcus::sax::parser_attribute& attribute) {
    if (open_[depth_].attributes.size() == most_attributes) fail_as_damaged("an element has too many attributes");
    open_[depth_].attributes.emplace_back(attribute.name, attribute.value);
  }

  void start_element(const orcus::sax::parser_element& element) {
    if (depth_ == most_depth) fail_as_damaged("its XML is nested too deeply");
    open_[depth_].name = element.name;
    open_[depth_].parent = depth_ == 0 ? "" : open_[depth_ - 1].name;
    ++depth_;
  }

  void characters(std::string_view text, bool /*is_transient*/) {
    if (depth_ > 0) open_[depth_ - 1].text += text;
  }

  void end_element(const orcus::sax::parser_element& element) {
    XmlElement& closed = open_[--depth_];
    if (closed.name != element.name) fail_as_damaged(fmt::format("{} is never closed", excerpt(closed.name)));
    visit_(closed);
    closed.attributes.clear();
    closed.text.clear();
  }

 private:
  const std::function<void(const XmlElement&)>& visit_;
  std::vector<XmlElement> open_{most_depth + 1};
  size_t depth_ = 0;
};

/// Versions of liborcus differ in how they take the text.
template <class Parser>
void parse(std::string_view xml, Handler& handler) {
  if constexpr (std::is_constructible_v<Parser, std::string_view, Handler&>) {
    Parser(xml, handler).parse();
  } else {
    Parser(xml.data(), xml.size(), handler).parse();
  }
}

}  // namespace

void fail_as_damaged(std::string_view cause) { fail("the workbook is damaged: {}", cause); }

std::string_view XmlElement::attribute(std::string_view wanted) const {
  const auto found = std::ranges::find(attributes, wanted, [](const auto& each) { return each.first; });
  return found == attributes.end() ? std::string_view() : found->second;
}

void for_each_element(std::string xml, const std::function<void(const XmlElement&)>& visit) {
  check_characters(xml);
  // liborcus reads on past the end of a part that was cut short. This tail ends any entity or quoted value, and is
  // then an error wherever it is met.
  xml += R"( ;"' <<<<<<<<<<<<<<<<)";
  Handler handler(visit);
  try {
    parse<orcus::sax_parser<Handler>>(xml, handler);
  } catch (const orcus::general_error&) {
    fail_as_damaged("its XML is malformed or cut short");
  }
}

}  // namespace dyad
