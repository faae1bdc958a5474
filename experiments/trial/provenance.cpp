#include "experiments/trial/provenance.h"

#include <hwy/highway.h>
#include <oneapi/tbb/version.h>
#include <unicode/uvernum.h>
#include <unistd.h>

#include <Eigen/Core>
#include <fstream>
#include <set>

#include "core/base/strings.h"
#include "core/linear/liblinear.h"
#include "core/storage/sha256.h"
#include "experiments/build_info.h"
#include "experiments/file_names.h"
#include "experiments/process/temporary_folder.h"

namespace dyad {
namespace {

namespace fs = std::filesystem;

Json toolchain() {
  return {{"compiler", build_info().compiler},
          {"flags", without_paths(build_info().flags)},
          {"libraries",
           {{"eigen", fmt::format("{}.{}.{}", EIGEN_WORLD_VERSION, EIGEN_MAJOR_VERSION, EIGEN_MINOR_VERSION)},
            {"highway", fmt::format("{}.{}.{}", HWY_MAJOR, HWY_MINOR, HWY_PATCH)},
            {"icu", U_ICU_VERSION},
            {"liblinear", fmt::format("{:.2f}", liblinear::version() / 100.0)},
            {"tbb", TBB_runtime_version()}}}};
}

std::optional<fs::path> find_executable(const std::string& name, const fs::path& folder) {
  const char* path = std::getenv("PATH");
  const bool is_searched = name.find('/') == std::string::npos && path != nullptr;
  for (const std::string& place : is_searched ? split(path, ':') : std::vector<std::string>{""}) {
    fs::path file = folder / place / name;
    if (access(file.c_str(), X_OK) == 0 && is_regular_file(file)) return file;
  }
  return std::nullopt;
}

/// Other files that a command names may be its output, which must not count.
bool is_script(const fs::path& file, size_t place) {
  const std::array endings = {".py", ".sh", ".R", ".jl", ".jar", ".js", ".pl", ".rb"};
  std::error_code no_file;
  return is_regular_file(file, no_file) &&
         (place == 1 || std::find(endings.begin(), endings.end(), file.extension()) != endings.end());
}

/// Hidden files, Python's caches and result folders come and go while the code stays the same. `seen` has the folders
/// so far, for links may run in a circle.
void add_source(const fs::path& source, std::set<fs::path>& seen, Sha256& code) {
  if (is_regular_file(source)) code.add(source.filename().native() + '\n' + sha256_of_file(source));
  if (!is_directory(source) || exists(source / suite_pointer) || !seen.insert(canonical(source)).second) return;
  for (const fs::path& entry : std::set<fs::path>(fs::directory_iterator(source), fs::directory_iterator())) {
    const std::string name = entry.filename();
    if (!name.starts_with('.') && name != "__pycache__") add_source(entry, seen, code);
  }
}

std::optional<std::string> program_version(const Program& program, const fs::path& dyad_program) {
  Sha256 code;
  code.add(build_info().harness_code + program.input + (program.takes_sets ? " sets" : ""));
  for (const auto& command : {program.train, program.predict}) {
    const auto executable = find_executable(command[0], program.folder);
    if (!executable) return std::nullopt;
    code.add(sha256_of_file(*executable));
    // An edited script is a new version, even if nobody says so.
    for (size_t place = 1; place < command.size(); ++place) {
      const fs::path file = program.folder / command[place];
      code.add(command[place] + '\n' + (is_script(file, place) ? sha256_of_file(file) : ""));
    }
  }
  std::set<fs::path> seen;
  for (const fs::path& source : program.sources) add_source(source, seen, code);
  std::string version = program.version;
  if (!program.version_command.empty()) {
    const TemporaryFolder scratch;
    const ProcessRequest request{program.version_command, scratch.path() / "log", {.seconds = 120}, program.folder};
    if (!run_measured(dyad_program, request).succeeded()) return std::nullopt;
    const std::string printed = read_file(request.log);
    code.add(printed);
    version = without_paths(trim(printed).substr(0, std::min<size_t>(80, trim(printed).find('\n'))));
  }
  return fmt::format("{} ({})", version, code.finish().substr(0, 16));
}

}  // namespace

std::string cpu_model() {
  static const std::string model = [] {
    Settings fields;
    std::ifstream lines("/proc/cpuinfo");
    for (std::string line; std::getline(lines, line) && !line.empty();) {
      std::string_view rest = line;
      const std::string name(trim(take_until(rest, ':')));
      fields[name] = trim(rest);
    }
    // Virtual machines often give one name to several generations.
    if (fields.contains("cpu family"))
      return fmt::format("{} (family {}, model {})", fields["model name"], fields["cpu family"], fields["model"]);
    return fields.contains("CPU part") ? fmt::format("Arm {} {}", fields["CPU implementer"], fields["CPU part"])
                                       : "unknown";
  }();
  return model;
}

Json provenance() {
  Json all = {{"commit", build_info().commit}};
  all.update(toolchain());
  all["cpu"] = cpu_model();
  return all;
}

std::optional<std::string> method_version(const MethodSpec& method, const fs::path& dyad_program) {
  if (method.program) return program_version(*method.program, dyad_program);
  const BuildInfo& build = build_info();
  const auto own = build.method_code.find(method.name);
  const std::string& code = own == build.method_code.end() ? build.all_methods_code : own->second;
  return sha256_of(code + build.harness_code + toolchain().dump()).substr(0, 16);
}

std::string without_paths(std::string_view text) {
  constexpr std::string_view boundaries = " \t\n\"'=([,";
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  std::string cleaned;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, std::max<size_t>(1, text.find_first_of(boundaries)));
    text.remove_prefix(word.size());
    const size_t slash = word.find('/');
    const bool is_path = slash == 0 || (word.starts_with('-') && slash != std::string_view::npos);
    cleaned += is_path ? word.substr(word.rfind('/') + 1) : (word == host.data() ? "(host)" : word);
  }
  return cleaned;
}

}  // namespace dyad
