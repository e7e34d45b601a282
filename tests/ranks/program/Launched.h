#pragma once

#include <vizlet/cont/Seams.h>

#include "cli/Program.h"
#include "converters/Files.h"
#include "support/Cubes.h"
#include "support/Mpirun.h"
#include "support/Pieces.h"
#include "support/SameData.h"

namespace vizlet::test {

/// Runs the real program under the real mpirun. It starts with `mesh.pvtu`, in four pieces without ghosts.
class Launched : public ProgramTest {
protected:
  Launched() {
    converters::RegisterFormats(formats_);
    Save(InPieces(MakeMeshWithField("tetrahedra"), 4), "mesh.pvtu");
  }

  static cont::DataSet MakeMeshWithField(const std::string& kind, Float64 time = 0) {
    return WithField(MakeCube(kind, {5, 4, 8}), "heat", [time](const Vec3f_64& at) {
      return Sin(3 * at[0] + time) * Cos(2 * at[1]) + 0.7 * at[2] * at[2];
    });
  }

  void Save(const cont::DataTree& data, const std::string& name) const {
    converters::WriteFile(formats_, data, PathOf(name));
  }
  cont::TimeSeries Open(const std::string& name) const {
    return converters::OpenFile(formats_, PathOf(name));
  }

  /// A line that runs `vizlet run` with these words.
  static std::string On(int ranks, const std::string& words) {
    return Mpirun(ranks) + "vizlet run --plugin '" VIZLET_REMOTE "' " + words;
  }

  /// Writes `one` and `many`, both ending in `extension`, and compares every time step of them.
  void ExpectAgreement(int ranks, const std::string& words, const std::string& extension) const {
    SCOPED_TRACE(words + " -o many" + extension);
    Output("vizlet run --plugin '" VIZLET_REMOTE "' " + words + " -o one" + extension);
    Output(On(ranks, words + " -o many" + extension));
    const cont::TimeSeries one = Open("one" + extension);
    const cont::TimeSeries many = Open("many" + extension);
    ASSERT_EQ(many.Times, one.Times);
    for (std::size_t step = 0; step < one.GetNumberOfSteps(); ++step) {
      const cont::DataTree wanted = one.Read(step).MapLeaves(CloseSeams);
      EXPECT_TRUE(wanted.GetNumberOfCells() > 0 || extension == ".csv");
      EXPECT_EQ(FindDifference(wanted, many.Read(step).MapLeaves(CloseSeams)), "");
    }
  }

private:
  plugin::Registry formats_;
};

}  // namespace vizlet::test
