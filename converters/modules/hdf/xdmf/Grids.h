// The parts of a uniform <Grid>.
#pragma once

#include "converters/modules/hdf/xdmf/Items.h"

namespace vizlet::converters::detail::xdmf {

/// The cells of an unstructured <Topology> over so many points. They are not validated.
cont::UnknownCellSet ReadCells(ItemReader& items, const Node& topology, Id points);

/// A grid's validated cells and points, without fields.
DataSet ReadMesh(ItemReader& items, const Node& grid);

/// The <Attribute> and <Set> elements of a grid.
Nodes ListFieldNodes(const Node& grid);

/// The field that such an element makes, without values.
Field GetFieldForm(const Node& node);

/// Adds those of the elements that a request wants. Finite element functions may give the mesh more points.
void AddFields(ItemReader& items, const Nodes& nodes, const DataRequest& request, DataSet& data);

/// Whether an <Attribute> holds the degrees of freedom of a finite element function.
inline bool IsFunction(const Node& node) { return node.Has("ItemType", "FiniteElementFunction"); }

/// The mesh with the functions among `nodes` that a request wants. Its cells become quadratic if one is, and
/// get their own points if one is discontinuous; the fields that it has go along.
DataSet WithFunctions(ItemReader& items, const Nodes& nodes, const DataRequest& request, const DataSet& mesh);

}  // namespace vizlet::converters::detail::xdmf
