#include "baselines/liblinear/worker_processes.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <list>

#include "core/base/error.h"
#include "core/storage/descriptor.h"

namespace dyad {
namespace {

class Worker {
 public:
  explicit Worker(const std::function<void(const Descriptor&)>& work) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_system("start", "a worker process");
    results_ = Descriptor(ends[0], "a worker process");
    const Descriptor output(ends[1], "the parent process");
    // Results are read in order, so a roomy pipe lets one worker run ahead of another.
    fcntl(output.number(), F_SETPIPE_SZ, 1 << 20);
    id_ = fork();
    if (id_ < 0) fail_system("start", "a worker process");
    if (id_ > 0) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    results_.close();
    try {
      work(output);
    } catch (...) {
      _exit(1);
    }
    _exit(0);
  }

  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  ~Worker() {
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }

  void read_exactly(char* buffer, size_t size) const {
    for (size_t done = 0; done < size;) {
      const size_t count = results_.read_some(buffer + done, size - done);
      if (count == 0) fail("a worker process died; it may have run out of memory");
      done += count;
    }
  }

 private:
  Descriptor results_;
  pid_t id_;
};

}  // namespace

void map_in_processes(size_t count, size_t workers, const std::function<std::string(size_t)>& compute,
                      const std::function<void(size_t, const std::string&)>& receive) {
  std::list<Worker> pool;
  for (size_t first = 0; first < std::min(workers, count); ++first) {
    pool.emplace_back([&](const Descriptor& output) {
      for (size_t item = first; item < count; item += workers) {
        const std::string result = compute(item);
        const size_t size = result.size();
        output.write_all(std::string(reinterpret_cast<const char*>(&size), sizeof size) + result);
      }
    });
  }
  std::string result;
  for (size_t item = 0; item < count; ++item) {
    size_t size = 0;
    pool.front().read_exactly(reinterpret_cast<char*>(&size), sizeof size);
    result.resize(size);
    pool.front().read_exactly(result.data(), size);
    receive(item, result);
    pool.splice(pool.end(), pool, pool.begin());
  }
}

}  // namespace dyad
