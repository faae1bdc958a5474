#include "experiments/process/process.h"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <sstream>

#include "core/base/error.h"
#include "core/storage/descriptor.h"
#include "experiments/process/supervisor.h"

namespace dyad {
namespace {

/// Closing the line tells the supervisor to kill what it runs.
class Supervisor {
 public:
  explicit Supervisor(std::vector<std::string> words) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_system("start", words[0]);
    line_ = Descriptor(ends[0], "the supervisor");
    const Descriptor far_end(ends[1], "the harness");
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, far_end.number(), STDIN_FILENO);
    // In a group of its own it outlives a signal to ours, and can clean up.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error = posix_spawn(&id_, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    errno = error;
    if (error != 0) fail_system("start", words[0]);
  }

  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;

  ~Supervisor() {
    line_.close();
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  const Descriptor& line() const { return line_; }

 private:
  Descriptor line_;
  pid_t id_ = 0;
};

}  // namespace

ProcessResult run_measured(const std::filesystem::path& dyad_program, const ProcessRequest& request,
                           const std::function<void()>& tick) {
  std::vector<std::string> words = {dyad_program,
                                    supervisor_command,
                                    fmt::format("{}", request.limits.seconds),
                                    std::to_string(request.limits.memory_bytes),
                                    absolute(request.log),
                                    request.folder,
                                    std::to_string(request.threads)};
  words.insert(words.end(), request.arguments.begin(), request.arguments.end());
  const Supervisor supervisor(std::move(words));
  for (pollfd waiting{supervisor.line().number(), POLLIN, 0}; poll(&waiting, 1, 200) <= 0;) {
    if (tick) tick();
  }
  std::istringstream report(supervisor.line().read_to_end());
  ProcessResult result;
  int ending = 0;
  if (!(report >> ending >> result.code >> result.wall_seconds >> result.cpu_seconds >> result.peak_bytes)) {
    fail("the supervisor of {} died", request.arguments.at(0));
  }
  result.ending = static_cast<Ending>(ending);
  return result;
}

}  // namespace dyad
