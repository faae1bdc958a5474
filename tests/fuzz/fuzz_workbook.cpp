// The parts of a workbook, which no change to a zip archive's bytes would reach. The first byte chooses the part.
#include <cstring>

#include "core/workbook/number_format.h"
#include "core/workbook/workbook.h"
#include "tests/fuzz/fuzzing.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  using namespace dyad;
  if (size < 1) return 0;
  const std::string part(bytes + 1, size - 1);
  const Allowance allowance({.unpacked_bytes = 1 << 24, .cells = 1 << 20});
  WorkbookTables tables{{"a", ""}, {"General", "00-00.0#", "d/m/y"}, {0, 1, 2}, size % 2 == 0};
  fuzzing::allowing_errors([&] {
    double number = 0;
    switch (bytes[0] & 3) {
      case 0:
        read_cells(part, tables, allowance);
        break;
      case 1:
        tables.read_strings(part, allowance);
        tables.read_styles(part);
        break;
      case 2:
        if (part.size() < sizeof number) break;
        std::memcpy(&number, part.data(), sizeof number);
        NumberFormat(part.substr(sizeof number)).show(number);
        break;
      default:
        read_workbook(part, "", {.unpacked_bytes = 1 << 24});
    }
  });
  return 0;
}
