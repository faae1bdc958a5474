#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dyad {

/// A spreadsheet's number format, such as 0000, 00-0000 or #,##0.00.
class NumberFormat {
 public:
  explicit NumberFormat(std::string_view code);

  /// The number as the sheet shows it, but that dates and times follow ISO 8601, and that fractions, exponents and the
  /// format General show all the digits, however narrow the column.
  std::string show(double number) const { return spell(number, false); }
  /// The same where that rounds nothing off, and otherwise all the digits, or a date with its time.
  std::string show_unrounded(double number) const { return spell(number, true); }

  bool is_date() const { return sections_[0].has_date; }

 private:
  /// A digit's place (0, # or ?), the decimal point, the whole number (G), or else literal text.
  struct Piece {
    char place = 0;
    std::string text = {};
  };

  /// One of the parts between semicolons.
  struct Section {
    std::vector<Piece> pieces;
    /// As in [<=9999]: the signs, and the number after them.
    std::string comparison;
    double bound = 0;
    int power_of_ten = 0;
    bool groups_thousands = false;
    bool has_date = false;
    bool has_time = false;
    bool is_duration = false;
    bool is_general = false;

    void add_bracket(std::string_view content);
    /// Removes a piece or a mark from the start of `code`.
    void take_piece(std::string_view& code);
    bool suits(double number) const;
    std::string show_moment(double days, bool keeps_all) const;
    /// Empty if it would show nothing, or not all that must be kept.
    std::string show_digits(double size, bool keeps_all) const;
  };

  std::string spell(double number, bool keeps_all) const;

  std::vector<Section> sections_;
};

/// The code of a format that workbooks know by its number alone.
std::string_view built_in_format(uint32_t number);

}  // namespace dyad
