#include "experiments/process/machine_load.h"

#include <unistd.h>

#include <fstream>
#include <string>

namespace dyad {

double machine_cpu_seconds() {
  std::string name;
  double user = 0;
  double nice = 0;
  double system = 0;
  std::ifstream("/proc/stat") >> name >> user >> nice >> system;
  return (user + nice + system) / static_cast<double>(sysconf(_SC_CLK_TCK));
}

}  // namespace dyad
