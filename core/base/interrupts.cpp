#include "core/base/interrupts.h"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace dyad {
namespace {

std::atomic<int> caught = 0;

}  // namespace

void defer_interrupts() {
  struct sigaction action {};
  action.sa_handler = [](int signal) { caught = signal; };
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before {};
    sigaction(signal, &action, &before);
    // nohup must keep working.
    if (signal == SIGHUP && before.sa_handler == SIG_IGN) sigaction(signal, &before, nullptr);
  }
}

void throw_if_interrupted() {
  if (caught != 0) throw Interrupted(caught);
}

}  // namespace dyad
