#pragma once

#include "converters/modules/cgns/CgnsModel.h"
#include "converters/modules/common/MeshParts.h"

namespace vizlet::converters::detail {

/// The types of sections whose elements have no one size: MIXED, NGON_n and NFACE_n.
enum CgnsSectionType : Int32 { CgnsMixed = 20, CgnsPolygons = 22, CgnsPolyhedra = 23 };

struct SectionGlimpse {
  /// The highest of its elements.
  int Dimension;
  /// The nodes, from 1, of its first element if that is below the cells' dimension.
  std::vector<Int32> FirstNodes = {};
};

/// Reads no more of a section of cells than its first number.
SectionGlimpse GlimpseSection(const CgnsFile& file, const CgnsSection& section, int cellDimension);

/// The dimension of each element of a MIXED section.
std::vector<UInt8> ReadMixedDimensions(const CgnsFile& file, const CgnsSection& section);

/// The elements of an unstructured zone.
class CgnsElements {
public:
  CgnsElements(const CgnsFile& file, const CgnsZone& zone);

  /// The elements of the highest dimension, in the order of their numbers.
  cont::UnknownCellSet MakeCells() const;
  /// The elements that a boundary lists. For one of nodes, the faces that have only those, or else vertices.
  cont::UnknownCellSet MakeBoundary(const CgnsBoundary& boundary) const;
  /// For each cell, 1 if the region lists it.
  std::vector<UInt8> FlagCells(const CgnsBoundary& region) const;

private:
  struct Section {
    const CgnsSection* Header;
    /// Of a section whose elements differ: where each starts, and for MIXED each one's type.
    std::vector<Int32> Offsets = {};
    std::vector<UInt8> Types = {};
    /// Nodes from 0, or the faces of polyhedra by their numbers, which are negative if they point inwards.
    std::span<Int32> Items = {};
    cont::ArrayHandle<Int32> Memory = {};
    /// The cell behind each face, and then the one before each.
    std::vector<Int32> Parents = {};

    Id GetCount() const { return Header->Last - Header->First + 1; }
    Int32 GetType(Id index) const { return Types.empty() ? Header->Type : Types[AsSize(index)]; }
    std::span<const Int32> Get(Id index) const;
  };

  Section ReadSection(const CgnsFile& file, const CgnsSection& header) const;
  const Section& FindSection(Id element) const;
  void Add(const Section& section, Id index, CellsBuilder& cells) const;
  /// Nothing unless whole sections are the cells, with their nodes in VTK's order.
  std::optional<cont::UnknownCellSet> TakeWholeSections() const;
  cont::UnknownCellSet MakeCellsOfParents() const;
  /// The nodes or elements of a list or a range.
  std::vector<Int32> ListNumbers(const CgnsBoundary& boundary) const;
  cont::UnknownCellSet MakeBoundaryOfNodes(std::vector<Int32> nodes) const;

  const CgnsZone& zone_;
  std::vector<Section> sections_;
  int dimension_ = 0;
  /// Whether the cells are known only as the parents of faces.
  bool hasOnlyParents_ = false;
};

}  // namespace vizlet::converters::detail
