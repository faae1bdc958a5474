#include "python/interruptible.h"

#include <nanobind/nanobind.h>

#include <atomic>
#include <future>
#include <optional>
#include <vector>

#include "core/base/parallel.h"

namespace dyad::python {

namespace nb = nanobind;

void run_interruptibly(size_t threads, const std::function<void(const Observer&)>& work) {
  std::atomic<bool> is_cancelled = false;
  std::mutex mutex;
  std::vector<std::string> warnings;
  const Observer observer{.warn =
                              [&](const std::string& warning) {
                                const std::lock_guard lock(mutex);
                                warnings.push_back(warning);
                              },
                          .progress =
                              [&](std::string_view, uint64_t, uint64_t) {
                                if (is_cancelled) throw std::runtime_error("cancelled");
                              }};
  std::future<void> done = std::async(std::launch::async, [&] { with_threads(threads, [&] { work(observer); }); });
  const auto has_ended = [&] {
    const nb::gil_scoped_release release;
    return done.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
  };
  // Python handles signals only on its main thread, and only when asked.
  while (!has_ended()) {
    if (!is_cancelled && PyErr_CheckSignals() != 0) is_cancelled = true;
  }
  if (is_cancelled) throw nb::python_error();
  done.get();
  for (const std::string& warning : warnings) {
    if (PyErr_WarnEx(PyExc_UserWarning, warning.c_str(), 2) != 0) throw nb::python_error();
  }
}

}  // namespace dyad::python
