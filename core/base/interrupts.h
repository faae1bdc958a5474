#pragma once

#include <exception>

namespace dyad {

/// Unwinds the harness after Ctrl-C, so that it removes its temporary files and stops its children.
struct Interrupted : std::exception {
  explicit Interrupted(int number) : signal(number) {}
  int signal;
};

/// From now on SIGINT, SIGTERM and SIGHUP only set a mark. A second one ends the process at once.
void defer_interrupts();
void throw_if_interrupted();

}  // namespace dyad
