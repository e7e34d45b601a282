// The values of <DataItem> elements, wherever they are kept.
#pragma once

#include "converters/modules/hdf/h5/Input.h"
#include "converters/modules/hdf/xdmf/Document.h"

namespace vizlet::converters::detail::xdmf {

using h5::ConvertExactly;

struct Item {
  /// With one component.
  UnknownArrayHandle Values;
  h5::Shape Shape;

  Id GetCount() const { return Values.GetNumberOfValues(); }
};

/// Reads items during one `h5::Session`, and keeps the last HDF5 file open.
class ItemReader {
public:
  /// With a `type`, the numbers come as that; one that an integer type does not hold is an error.
  Item Read(const Node& item, std::optional<ScalarType> type = {});
  /// The one item in a <Topology>, an <Attribute> or the like.
  Item ReadOnly(const Node& parent, std::optional<ScalarType> type = {});
  std::vector<Float64> ReadNumbers(const Node& item);

private:
  Item ReadPart(const Node& item, std::optional<ScalarType> type, const h5::Slab* part, Id depth);
  Item ReadHdf(const Node& item, std::optional<ScalarType> type, const h5::Slab* part);
  Item ReadDerived(const Node& item, const std::string& kind, std::optional<ScalarType> type, Id depth);

  std::string openPath_;
  std::optional<h5::Group> open_;
  /// How many items went into the one that is being read.
  Id parts_ = 0;
};

/// The integers in an attribute, such as `Dimensions`; none if it is absent.
h5::Shape ParseShape(std::string_view text);

/// The values at `indices`, which must be valid.
UnknownArrayHandle Pick(const UnknownArrayHandle& values, std::span<const Id> indices);

/// Columns of equal length, side by side. They are doubles unless they have one type.
UnknownArrayHandle Interlace(std::vector<UnknownArrayHandle> columns);

/// The value of a `Function`, in which `$0` is the first of `arguments`.
Item Evaluate(std::string_view function, std::span<const Item> arguments);

}  // namespace vizlet::converters::detail::xdmf
