#include "cli/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "core/base/strings.h"
#include "core/storage/file_lock.h"
#include "core/storage/same_file.h"

namespace dyad::cli {
namespace {

class ProgressBar {
 public:
  void update(std::string_view stage, uint64_t done, uint64_t total) {
    if (!is_terminal_) return;
    const std::lock_guard lock(mutex_);
    // A stage may name its current step after a colon; the clock runs on across steps.
    const bool is_new = stage.substr(0, stage.find(':')) != std::string_view(stage_).substr(0, stage_.find(':'));
    if (is_new || done < done_) in_stage_.lap();
    done_ = done;
    if (stage == stage_ && is_drawn_ && since_drawn_.seconds() < 0.1) return;
    stage_ = stage;
    since_drawn_.lap();
    winsize terminal{};
    const size_t width = ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal) == 0 && terminal.ws_col > 0 ? terminal.ws_col : 80;
    std::fprintf(stderr, "\r%s\x1b[K", printable(describe(done, total)).substr(0, width - 1).c_str());
    is_drawn_ = true;
  }

  void clear() {
    const std::lock_guard lock(mutex_);
    if (std::exchange(is_drawn_, false)) std::fputs("\r\x1b[K", stderr);
  }

 private:
  std::string describe(uint64_t done, uint64_t total) const {
    if (total == 0) return fmt::format("{} ... {}", stage_, format_duration(in_stage_.seconds()));
    const double share = std::min(1.0, static_cast<double>(done) / static_cast<double>(total));
    const std::string left = share > 0 ? format_duration(in_stage_.seconds() * (1 - share) / share) : "?";
    return fmt::format("[{:<20}] {:3.0f}%  {} left  {}", std::string(static_cast<size_t>(20 * share), '#'), 100 * share,
                       left, stage_);
  }

  const bool is_terminal_ = isatty(STDERR_FILENO) != 0;
  std::mutex mutex_;
  std::string stage_;
  uint64_t done_ = 0;
  Stopwatch in_stage_;
  Stopwatch since_drawn_;
  bool is_drawn_ = false;
};

ProgressBar& bar() {
  static ProgressBar instance;
  return instance;
}

}  // namespace

void clear_progress() { bar().clear(); }

bool prints_to_terminal() { return isatty(STDOUT_FILENO) != 0; }

void print(std::string_view text) {
  static const bool shares_terminal = prints_to_terminal();
  if (shares_terminal) clear_progress();
  const std::string shown = shares_terminal ? printable(text) : "";
  if (shares_terminal) text = shown;
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    fail_system("write", "standard output");
  }
}

void tell(std::string_view line) {
  clear_progress();
  std::fprintf(stderr, "%s\n", printable(line).c_str());
}

const Observer& console() {
  static const Observer observer{
      [](const std::string& note) { tell(note); }, [](const std::string& warning) { tell("warning: " + warning); },
      [](std::string_view stage, uint64_t done, uint64_t total) { bar().update(stage, done, total); }};
  return observer;
}

void require_distinct(const std::string& output, const std::string& input) {
  if (is_within(output, input == "-" ? "/dev/stdin" : input)) fail("{}: the output would replace the input", output);
}

void require_distinct_from_vectors(const std::string& output, const Settings& layout) {
  if (layout.contains("vectors")) require_distinct(output, layout.at("vectors"));
}

Descriptor take_turn_to_write(const std::string& model) {
  return lock_if_present(model, [&] { tell("waiting for another command that writes " + model); });
}

std::string this_program() { return std::filesystem::canonical("/proc/self/exe"); }

}  // namespace dyad::cli
