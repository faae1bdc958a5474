#include "core/base/error.h"

#include <cerrno>
#include <system_error>

namespace dyad {

void fail_system(std::string_view action, std::string_view path) {
  const int code = errno;
  throw SystemError(fmt::format("cannot {} {}: {}", action, path, std::generic_category().message(code)), code);
}

}  // namespace dyad
