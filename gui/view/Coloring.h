#pragma once

#include <string>
#include <vector>

#include "gui/engine/Engine.h"

namespace vizlet::gui {

/// What the surfaces are coloured by.
struct Coloring {
  /// Beside a component's index: the length of the values, and bytes that are colours themselves.
  static constexpr IdComponent Magnitude = -1;
  static constexpr IdComponent Direct = -2;

  std::string Field;
  /// `Any` for one plain colour.
  cont::Field::Association Place = cont::Field::Association::Any;
  IdComponent Component = 0;

  bool IsPlain() const { return Place == cont::Field::Association::Any; }
  bool operator==(const Coloring&) const = default;
};

/// The components that a field can be coloured by, the most useful first.
std::vector<IdComponent> ListComponents(const cont::Field& field);
/// "magnitude", "x", or the name that the file gave.
std::string NameComponent(const cont::Field& field, IdComponent component);

/// The colouring that tells most: a field that varies before one that does not, then one that the last filter
/// made, the active scalars, and other scalars before vectors. Ids and normals are never chosen.
Coloring ChooseColoring(const Answer& answer);

/// The value at each point or cell of `surface`; none if it lacks the field.
std::vector<Float64> ExtractValues(const cont::DataSet& surface, const Coloring& coloring);

/// The values that the colour map spans. It has no length for a field that is constant but for rounding.
Range FindColorRange(const Answer& answer, const Coloring& coloring);

}  // namespace vizlet::gui
