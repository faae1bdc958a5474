#include "core/data/npy.h"

#include <map>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/data/number_types.h"

namespace dyad {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
/// The numbers begin at a multiple of this.
constexpr size_t alignment = 64;

/// Removes the header from `bytes`, and returns its text: a Python dict.
std::string_view take_header(std::string_view& bytes) {
  if (bytes.starts_with("PK")) fail("this is an .npz archive; save one matrix with numpy.save");
  if (!bytes.starts_with(magic) || bytes.size() < magic.size() + 2) fail("this is no .npy file; see numpy.save");
  const size_t length_bytes = bytes[magic.size()] == 1 ? 2 : 4;
  bytes.remove_prefix(magic.size() + 2);
  if (bytes.size() < length_bytes) fail("the file is cut short");
  size_t length = 0;
  for (size_t at = length_bytes; at-- > 0;) length = length << 8 | static_cast<unsigned char>(bytes[at]);
  if (bytes.size() - length_bytes < length) fail("the file is cut short");
  const std::string_view header = bytes.substr(length_bytes, length);
  bytes.remove_prefix(length_bytes + length);
  return header;
}

/// What follows the key's colon.
std::string_view value_of(std::string_view header, std::string_view key) {
  const size_t colon = header.find(':', header.find(key));
  if (colon == header.npos) fail("the header is damaged: it lacks '{}'", key);
  return trim(header.substr(colon + 1));
}

NumberType type_of(std::string_view header) {
  static const std::map<std::string_view, NumberType> types = {{"<f2", NumberType::float16},
                                                               {"<f4", NumberType::float32},
                                                               {"<f8", NumberType::float64},
                                                               {"|i1", NumberType::int8}};
  std::string_view rest = value_of(header, "descr");
  take_until(rest, '\'');
  const std::string_view name = take_until(rest, '\'');
  if (!types.contains(name)) fail("its numbers are of type {}; save them with .astype('float32')", excerpt(name));
  return types.at(name);
}

std::pair<size_t, size_t> shape_of(std::string_view header) {
  std::string_view rest = value_of(header, "shape");
  take_until(rest, '(');
  const std::string_view shape = take_until(rest, ')');
  rest = shape;
  const auto rows = parse_number<uint32_t>(trim(take_until(rest, ',')));
  const auto columns = parse_number<uint32_t>(trim(take_until(rest, ',')));
  if (!rows || !columns || !trim(rest).empty())
    fail("its shape is {}, and not that of a matrix with one vector a row", excerpt(fmt::format("({})", shape)));
  require_vector_size(*columns);
  return {*rows, *columns};
}

DenseRows parse(std::string_view bytes) {
  const std::string_view header = take_header(bytes);
  const NumberType type = type_of(header);
  const auto [rows, columns] = shape_of(header);
  if (bytes.size() != rows * columns * size_of(type)) {
    fail("the file is damaged or cut short: {} of {} take {} bytes, and it has {}", count_of(rows, "row"), columns,
         rows * columns * size_of(type), bytes.size());
  }
  const bool is_by_columns = value_of(header, "fortran_order").starts_with("True");
  std::vector<float> values(rows * columns);
  if (!is_by_columns) read_numbers(bytes.data(), type, values);
  for (size_t row = 0; row < rows; ++row) {
    const std::span<float> vector = std::span(values).subspan(row * columns, columns);
    for (size_t column = 0; is_by_columns && column < columns; ++column)
      read_numbers(&bytes[(column * rows + row) * size_of(type)], type, vector.subspan(column, 1));
    if (!are_finite(vector)) fail("vector {} holds a value that is not a finite 32-bit number", row + 1);
  }
  return {std::move(values), columns};
}

}  // namespace

DenseRows parse_npy(std::string_view bytes, const std::string& name) {
  try {
    return parse(bytes);
  } catch (const Error& error) {
    fail("{}: {}", name, error.what());
  }
}

void write_npy(const DenseRows& rows, AtomicFile& file) {
  std::string header =
      fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}), }}", rows.size(), rows.columns);
  // The version and the header's length take two bytes each.
  const size_t start = magic.size() + 4;
  header.resize(round_up(start + header.size() + 1, alignment) - start, ' ');
  header.back() = '\n';
  file.write(magic);
  file.write(std::string{1, 0, static_cast<char>(header.size()), 0});
  file.write(header);
  file.write({reinterpret_cast<const char*>(rows.values.data()), rows.values.size() * sizeof(float)});
  file.commit();
}

}  // namespace dyad
