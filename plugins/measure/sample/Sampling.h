#pragma once

#include <vizlet/vizlet.h>

namespace vizlet::measure {

/// The parameter that `Sampling` reads.
plugin::Parameter ToleranceParameter();

/// How far single precision may have moved the points of a mesh that was made from the sampled one.
Float64 FindRounding(const std::vector<cont::CoordinateSystem>& lists);

/// Reads all the blocks of a filter's input, on all the ranks. Every rank makes the same calls.
class Sampling {
public:
  /// `rounding` is how far the places may be from where they were meant, and `lift` is that of
  /// `SamplerOptions`. Refuses an input without a mesh.
  Sampling(const cont::DataTree& input, const plugin::Arguments& arguments, Float64 rounding = 0,
           Float64 lift = 0);

  /// On the first rank, the field `valid` and then the input's fields at the places. The others get none.
  std::vector<cont::Field> Read(const cont::CoordinateSystem& places) const;
  /// What `Read` gives for each list of places. The input's blocks are prepared only once.
  std::vector<std::vector<cont::Field>> ReadEach(const std::vector<cont::CoordinateSystem>& lists) const;

  /// On the first rank, `table` with a column for each of those fields. The others get an empty table.
  cont::DataSet AddColumns(const cont::DataSet& table) const;

private:
  const plugin::Arguments& arguments_;
  cont::MeshSampler sampler_;
};

/// `table` with the columns that `Sampling::AddColumns` gives it, from the slabs that hold its places.
cont::DataSet AddColumnsOfSlabs(const cont::DataSet& table, const plugin::Slabs& input,
                                const plugin::Arguments& arguments);

/// `Filter::Needs` for a filter whose table has a column for each field of its input.
plugin::DataRequest NeedsSampledFields(const plugin::DataRequest& wanted, const plugin::Settings& given);

/// On the first rank, `table` with a column for each field that `Read` gave. The others get an empty table.
cont::DataSet WithColumns(cont::DataSet table, const std::vector<cont::Field>& samples);

/// Adds the columns `x`, `y` and `z` to a table.
void AddPlaceColumns(const cont::ArrayHandle<Vec3f_64>& places, cont::DataSet& table);

}  // namespace vizlet::measure
