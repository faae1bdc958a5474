#pragma once

#include <filesystem>
#include <string>

#include "core/base/observer.h"
#include "core/base/options.h"

namespace dyad {

struct RemoteFile {
  std::filesystem::path path;
  /// Empty if it is not known.
  std::string sha256;
  std::string url;
};

struct Reply {
  long status = 0;
  /// By their names in lower case. Those of a redirect are kept, unless a later answer has them too.
  Settings headers = {};
};

/// Asks for the headers alone. Throws if no server answers.
Reply ask_about(const std::string& url);

/// Fetches file.url over HTTP or HTTPS, trying again after a passing fault. What has come is kept as <path>.part, and
/// a later try or run goes on from there. The file appears only if it is whole, is no web page, and has the right
/// checksum.
void download(const RemoteFile& file, const Observer& observer);

}  // namespace dyad
