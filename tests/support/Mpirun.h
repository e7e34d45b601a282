#pragma once

#include <string>

namespace vizlet::test {

/// The start of a shell line that runs a program on ranks of this machine alone, whoever the user is and
/// however few its cores are. One that hangs is ended. Open MPI 5 refuses the loopback for its launchers,
/// of which one machine has only one.
inline std::string Mpirun() {
  return "mpirun --allow-run-as-root --bind-to none --timeout 240 --host localhost:64 --mca pml ob1 "
         "--mca btl self,vader "
         "$(command mpirun --version | grep -q 'MPI) 4' && echo --mca oob_tcp_if_include lo) ";
}

inline std::string Mpirun(int ranks) { return Mpirun() + "-n " + std::to_string(ranks) + ' '; }

}  // namespace vizlet::test
