#include "core/input/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/base/unicode.h"

namespace dyad {
namespace {

std::string encoding_of(std::string_view head, std::string given) {
  UErrorCode status = U_ZERO_ERROR;
  const char* marked = ucnv_detectUnicodeSignature(head.data(), static_cast<int32_t>(head.size()), nullptr, &status);
  if (marked != nullptr && (marked != std::string_view("UTF-8") || !given.empty())) return marked;
  if (!given.empty() || head.size() < 4) return given;
  if (head[0] != 0 && head[1] == 0 && head[2] != 0 && head[3] == 0) return "UTF-16LE";
  return head[0] == 0 && head[1] != 0 && head[2] == 0 && head[3] != 0 ? "UTF-16BE" : "";
}

}  // namespace

Decoder::Decoder(std::string_view head, std::string encoding)
    : encoding_(encoding_of(head, std::move(encoding))), converter_(nullptr, ucnv_close) {
  UErrorCode status = U_ZERO_ERROR;
  converter_.reset(ucnv_open(encoding_.empty() ? "windows-1252" : encoding_.c_str(), &status));
  ucnv_setToUCallBack(converter_.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  if (U_FAILURE(status))
    fail("unknown encoding {}; --encoding takes names such as utf-8, windows-1251 and shift_jis", excerpt(encoding_));
}

bool Decoder::convert(std::string_view bytes, bool is_last, std::string& text) {
  // No byte gives more than two units, and a few may be left over from the piece before.
  std::u16string units(2 * bytes.size() + 16, 0);
  char16_t* end = units.data();
  const char* source = bytes.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_toUnicode(converter_.get(), &end, end + units.size(), &source, source + bytes.size(), nullptr,
                 static_cast<UBool>(is_last), &status);
  icu::UnicodeString(units.data(), static_cast<int32_t>(end - units.data())).toUTF8String(text);
  return U_SUCCESS(status) != 0;
}

bool Decoder::append_piece(std::string_view bytes, bool is_last, std::string& text) {
  if (encoding_.empty()) text += bytes;
  return encoding_.empty() || convert(bytes, is_last, text);
}

void Decoder::append_lines(std::string_view lines, std::string& text) {
  while (!lines.empty()) {
    // Files that were joined with cat keep their marks.
    for (; lines.starts_with(byte_order_mark); has_mark_ = true) lines.remove_prefix(byte_order_mark.size());
    const std::string_view line = lines.substr(0, std::min(lines.find('\n'), lines.size() - 1) + 1);
    lines.remove_prefix(line.size());
    if (is_utf8(line)) {
      text += line;
    } else {
      convert(line, true, text);
      ++legacy_lines_;
    }
  }
}

}  // namespace dyad
