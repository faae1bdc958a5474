#include "experiments/process/supervisor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "core/base/strings.h"
#include "core/storage/descriptor.h"
#include "experiments/process/process.h"
#include "experiments/process/process_tree.h"

namespace dyad {
namespace {

/// Returns only if the program cannot be started.
void become(std::vector<std::string>& words, const std::string& log, const Limits& limits) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  if (limits.memory_bytes > 0) setenv("DYAD_MEMORY_LIMIT", std::to_string(limits.memory_bytes).c_str(), 1);
  const int output = open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) < 0) return;
  if (dup2(output, STDOUT_FILENO) < 0 || dup2(output, STDERR_FILENO) < 0) return;
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  execvp(arguments[0], arguments.data());
}

/// The child, or -1 with errno set.
pid_t start(std::vector<std::string> words, const std::string& log, const Limits& limits) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return -1;
  const Descriptor failure(ends[0], "a pipe");
  Descriptor reporter(ends[1], "a pipe");
  const pid_t child = fork();
  if (child == 0) {
    become(words, log, limits);
    reporter.write_all(std::to_string(errno));
    _exit(127);
  }
  if (child < 0) return -1;
  reporter.close();
  const auto error = parse_number<int>(failure.read_to_end());
  if (error) errno = *error;
  return error ? -1 : child;
}

/// Reaps what has ended; true if the main child has.
bool reap(pid_t child, ProcessResult& result) {
  int status = 0;
  for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
    if (ended != child) continue;
    result.ending = WIFEXITED(status) ? Ending::exited : Ending::signalled;
    result.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    return true;
  }
  return false;
}

/// False if the harness has gone or someone wants this process to stop.
bool watch(pid_t child, const Limits& limits, int signals, const Stopwatch& clock, ProcessResult& result) {
  for (double pause = 0.01; !reap(child, result);) {
    std::array<pollfd, 2> events = {{{STDIN_FILENO, POLLIN, 0}, {signals, POLLIN, 0}}};
    if (poll(events.data(), events.size(), static_cast<int>(1000 * pause)) > 0) {
      signalfd_siginfo caught{};
      if (events[0].revents != 0 || read(signals, &caught, sizeof caught) < 0 || caught.ssi_signo != SIGCHLD)
        return false;
    } else {
      const Stopwatch sampling;
      result.peak_bytes = std::max(result.peak_bytes, resident_bytes(descendants()));
      // Watching may take a fiftieth of one core.
      pause = std::clamp(50 * sampling.seconds(), 0.01, 0.5);
    }
    const bool over_time = limits.seconds > 0 && clock.seconds() > limits.seconds;
    if (over_time) result.ending = Ending::over_time;
    if (over_time || (limits.memory_bytes > 0 && result.peak_bytes > limits.memory_bytes)) break;
  }
  return true;
}

void kill_all() {
  // A process may fork while it is being killed, so go on until there is no child to wait for.
  for (pid_t ended = 0; (ended = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
    if (ended > 0) continue;
    for (const pid_t process : descendants()) kill(process, SIGKILL);
    usleep(1000);
  }
}

double seconds_of(const timeval& time) {
  return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
}

}  // namespace

int supervise(std::vector<std::string> words) {
  if (words.size() < 6) fail("{} is for the harness alone", supervisor_command);
  const Limits limits{parse_number<double>(words[0]).value_or(0), parse_number<uint64_t>(words[1]).value_or(0)};
  if (chdir(words[3].c_str()) != 0) fail_system("enter", words[3]);
  for (const char* name : {"OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"})
    setenv(name, words[4].c_str(), 1);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  std::signal(SIGCHLD, SIG_DFL);
  sigset_t watched;
  sigemptyset(&watched);
  for (const int signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) sigaddset(&watched, signal);
  sigprocmask(SIG_BLOCK, &watched, nullptr);
  const Descriptor signals(signalfd(-1, &watched, SFD_CLOEXEC), "signals");

  ProcessResult result;
  const Stopwatch clock;
  const pid_t child = start({words.begin() + 5, words.end()}, words[2], limits);
  if (child < 0) result = {Ending::not_started, errno};
  const bool is_wanted = child < 0 || watch(child, limits, signals.number(), clock, result);
  result.wall_seconds = clock.seconds();
  kill_all();
  if (!is_wanted) return 1;

  // Sampling sees the sum over processes but can miss a spike; the kernel's mark has the largest process exactly.
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  result.cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
  result.peak_bytes = std::max(result.peak_bytes, static_cast<uint64_t>(usage.ru_maxrss) * 1024);
  if (child > 0 && limits.memory_bytes > 0 && result.peak_bytes > limits.memory_bytes)
    result.ending = Ending::over_memory;
  Descriptor(STDIN_FILENO, "the harness")
      .write_all(fmt::format("{} {} {} {} {}\n", static_cast<int>(result.ending), result.code, result.wall_seconds,
                             result.cpu_seconds, result.peak_bytes));
  return 0;
}

}  // namespace dyad
