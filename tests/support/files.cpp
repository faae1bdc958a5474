#include "tests/support/files.h"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/storage/descriptor.h"

namespace dyad::testing {

namespace fs = std::filesystem;

std::string Folder::write(const std::string& name, std::string_view content) const {
  fs::create_directories((path_ / name).parent_path());
  fs::remove(path_ / name);
  std::ofstream(path_ / name, std::ios::binary) << content;
  return path_ / name;
}

std::string Folder::read(const std::string& name) const { return read_file(path_ / name); }

std::vector<std::string> Folder::files(const std::string& subfolder) const {
  std::vector<std::string> names;
  if (!fs::exists(path_ / subfolder)) return names;
  for (const auto& entry : fs::recursive_directory_iterator(path_ / subfolder)) {
    if (!entry.is_directory()) names.push_back(fs::relative(entry.path(), path_ / subfolder));
  }
  std::sort(names.begin(), names.end());
  return names;
}

Output Folder::run(const std::string& command) const {
  const Folder streams;
  const std::string script =
      fmt::format("cd '{}'\nexport PATH='{}:{}':$PATH HF_HUB_OFFLINE=1 DYAD_MIRROR= DYAD_DATA='{}'\n{}\n",
                  path_.native(), fs::path(DYAD_PROGRAM).parent_path().native(),
                  fs::path(DYAD_MISBEHAVE).parent_path().native(), *this / "cache", command);
  const int status = std::system(fmt::format("bash -o pipefail '{}' </dev/null >'{}' 2>'{}'",
                                             streams.write("script", script), streams / "out", streams / "err")
                                     .c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams.read("out"), streams.read("err")};
}

std::string Folder::output_of(const std::string& command) const {
  const Output output = run(command);
  if (output.status != 0) throw std::runtime_error(fmt::format("'{}' gave {}: {}", command, output.status, output.err));
  return output.out;
}

std::string source_file(const std::string& name) { return fs::path(DYAD_SOURCE) / name; }

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

std::vector<std::vector<std::string>> parse_tsv(std::string_view text) {
  std::vector<std::vector<std::string>> table;
  while (!text.empty()) table.push_back(split(take_until(text, '\n'), '\t'));
  return table;
}

}  // namespace dyad::testing
