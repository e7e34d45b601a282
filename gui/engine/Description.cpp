#include "gui/engine/Description.h"

#include <algorithm>

#include <vizlet/cont/ArrayRange.h>

namespace vizlet::gui {

Range FieldDescription::GetRange() const {
  Range whole;
  for (const Range& range : Ranges) whole.Include(range);
  return whole;
}

const FieldDescription* DataDescription::FindField(const std::string& name,
                                                   cont::Field::Association place) const {
  const auto found = std::ranges::find_if(Fields, [&](const FieldDescription& field) {
    return field.Header.GetName() == name &&
           (place == cont::Field::Association::Any || field.Header.GetAssociation() == place);
  });
  return found == Fields.end() ? nullptr : &*found;
}

DataDescription Describe(const std::vector<cont::DataSet>& blocks) {
  DataDescription data;
  data.IsTable = !blocks.empty() && std::ranges::all_of(blocks, &cont::DataSet::IsTable);
  for (const cont::DataSet& block : blocks) {
    data.Points += block.GetNumberOfPoints();
    data.Cells += block.GetNumberOfCells();
    data.HasGhosts = data.HasGhosts || block.HasField(cont::GhostFieldName);
    if (block.GetNumberOfCoordinateSystems() > 0) data.Box.Include(block.GetCoordinateSystem().GetBounds());
    for (const cont::Field& field : block.GetFields()) {
      if (field.IsWholeDataSetField() || !IsNumeric(field.GetComponentType()) ||
          field.GetName() == cont::GhostFieldName) {
        continue;
      }
      const std::vector<Range> ranges = cont::ComputeRanges(field.GetData());
      const FieldDescription* known = data.FindField(field.GetName(), field.GetAssociation());
      if (known == nullptr) {
        data.Fields.push_back({field.WithData(field.GetData().NewInstanceBasic()), ranges});
      } else if (known->Ranges.size() == ranges.size()) {
        std::vector<Range>& all = data.Fields[static_cast<std::size_t>(known - data.Fields.data())].Ranges;
        std::ranges::transform(all, ranges, all.begin(), &Range::Union);
      }
    }
  }
  return data;
}

}  // namespace vizlet::gui
