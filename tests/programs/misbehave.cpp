// A program for the harness to supervise. Its arguments are steps, taken in order.
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <string>

namespace {

void hold_mebibytes(size_t count) {
  const size_t size = count << 20;
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) std::abort();
  std::memset(memory, 1, size);
}

/// Starts a process in this one's memory, as posix_spawn does until its child has a program of its own.
void share_memory() {
  alignas(16) static std::array<char, 1 << 16> stack;
  const auto wait = [](void*) { return pause(); };
  if (clone(wait, stack.data() + stack.size(), CLONE_VM | SIGCHLD, nullptr) < 0) std::abort();
}

void answer_every_line(const char* input, const char* output, const char* label) {
  std::ifstream rows(input);
  std::ofstream answers(output);
  for (std::string row; std::getline(rows, row);) answers << label << '\n';
}

}  // namespace

int main(int count, char** words) {
  for (int at = 1; at < count; ++at) {
    const std::string step = words[at];
    const auto number = [&] { return std::stoi(words[++at]); };
    if (step == "hold") hold_mebibytes(number());
    if (step == "sleep") usleep(1000 * number());
    if (step == "exit") return number();
    if (step == "crash") std::raise(SIGKILL);
    if (step == "say") std::puts(words[++at]);
    if (step == "fork") (void)!fork();
    if (step == "share") share_memory();
    if (step == "detach") setsid();
    if (step == "note-pid") std::ofstream(words[++at], std::ios::app) << getpid() << '\n' << std::flush;
    if (step == "write") {
      std::ofstream(words[at + 1]) << words[at + 2];
      at += 2;
    }
    if (step == "copy") {
      std::ofstream(words[at + 2], std::ios::app) << std::ifstream(words[at + 1]).rdbuf();
      at += 2;
    }
    if (step == "answer") {
      answer_every_line(words[at + 1], words[at + 2], words[at + 3]);
      at += 3;
    }
    while (step == "hang") pause();
  }
  return 0;
}
