#pragma once

#include <sstream>

#include "tests/converters/Support.h"
#include "tests/formats/fem/FemSamples.h"

namespace vizlet::testing {

using ::testing::DoubleNear;
using ::testing::IsNan;
using ::testing::Pointwise;

inline std::vector<Float64> ValuesOf(const cont::DataSet& data, const std::string& field) {
  return NumbersOf(data.GetField(field).GetData());
}

inline std::vector<Float64> PlacesOf(const cont::DataSet& data) {
  return NumbersOf(data.GetCoordinateSystem().GetData());
}

inline std::vector<Id> PointsOfCell(const cont::DataSet& data, Id cell) {
  std::vector<Id> points(static_cast<std::size_t>(data.GetCellSet().GetNumberOfPointsInCell(cell)));
  data.GetCellSet().GetCellPointIds(cell, points.data());
  return points;
}

class FemTest : public FileTest {
protected:
  cont::TimeSeries Open(const std::string& name, std::string_view bytes,
                        const plugin::Settings& options = {}) const {
    return converters::OpenFile(GetFormats(), Folder.Put(name, bytes), options);
  }

  /// Expects a refusal at each length, but for those after which a whole file could end.
  void ExpectCutsRefused(const std::string& name, const std::string& whole,
                         const std::function<bool(std::string_view kept)>& mayBeWhole) const {
    for (std::size_t size = 1; size < whole.size(); ++size) {
      const std::string kept = whole.substr(0, size);
      if (mayBeWhole(std::string_view(kept).substr(0, kept.find_last_not_of(" \n") + 1))) continue;
      ASSERT_THAT(ErrorOf([&] { Open(name, kept).Read(0); }), HasSubstr(name)) << "cut to " << size;
    }
  }
};

}  // namespace vizlet::testing
