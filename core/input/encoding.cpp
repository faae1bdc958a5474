#include "core/input/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/ustring.h>

#include <optional>

#include "core/base/error.h"

namespace dyad {

bool is_ascii(std::string_view text) {
  unsigned char all = 0;
  for (const char c : text) all |= static_cast<unsigned char>(c);
  return all < 0x80;
}

bool is_utf8(std::string_view text) {
  if (is_ascii(text)) return true;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, text.data(), static_cast<int32_t>(text.size()), &status);
  return status != U_INVALID_CHAR_FOUND;
}

size_t repair_legacy_lines(std::string& text) {
  if (is_utf8(text)) return 0;
  Transcoder legacy("windows-1252");
  std::string repaired;
  size_t count = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
    rest.remove_prefix(line.size());
    if (is_utf8(line)) {
      repaired += line;
    } else {
      legacy.append(line, false, repaired);
      ++count;
    }
  }
  text = std::move(repaired);
  return count;
}

const char* wide_encoding_of(std::string_view head) {
  using namespace std::string_view_literals;
  if (head.starts_with("\xff\xfe\0\0"sv)) return "UTF-32LE";
  if (head.starts_with("\0\0\xfe\xff"sv)) return "UTF-32BE";
  if (head.starts_with("\xff\xfe")) return "UTF-16LE";
  if (head.starts_with("\xfe\xff")) return "UTF-16BE";
  if (head.size() < 4) return nullptr;
  if (head[0] != 0 && head[1] == 0 && head[2] != 0 && head[3] == 0) return "UTF-16LE";
  if (head[0] == 0 && head[1] != 0 && head[2] == 0 && head[3] != 0) return "UTF-16BE";
  return nullptr;
}

Transcoder::Converter Transcoder::open(const char* encoding) {
  UErrorCode status = U_ZERO_ERROR;
  Converter converter(ucnv_open(encoding, &status), ucnv_close);
  if (converter) ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  if (U_FAILURE(status)) fail("ICU cannot convert {}: {}", encoding, u_errorName(status));
  return converter;
}

Transcoder::Transcoder(const char* encoding) : from_(open(encoding)), to_(open("UTF-8")) {}

bool Transcoder::append(std::string_view bytes, bool is_last, std::string& output) {
  const size_t start = output.size();
  // No byte grows past three, and a few may be left over from the piece before.
  output.resize(start + 3 * bytes.size() + 16);
  char* target = &output[start];
  const char* source = bytes.empty() ? "" : bytes.data();
  char16_t* pivot_read = pivot_.data() + pivot_read_;
  char16_t* pivot_written = pivot_.data() + pivot_written_;
  UErrorCode status = U_ZERO_ERROR;
  ucnv_convertEx(to_.get(), from_.get(), &target, output.data() + output.size(), &source, source + bytes.size(),
                 pivot_.data(), &pivot_read, &pivot_written, pivot_.data() + pivot_.size(), 0,
                 static_cast<UBool>(is_last), &status);
  pivot_read_ = pivot_read - pivot_.data();
  pivot_written_ = pivot_written - pivot_.data();
  output.resize(target - output.data());
  return U_SUCCESS(status) != 0;
}

}  // namespace dyad
