#pragma once

#include <map>

#include "converters/modules/exodus/ExodusTypes.h"
#include "converters/modules/exodus/NetCdfFile.h"

namespace vizlet::converters::detail {

/// An element block, a side set or a node set of one file.
struct ExodusPart : MeshPart {
  /// Of a side set: the element, from 0, of each of the file's sides, and which of those have cells.
  std::vector<Int32> Elements = {};
  cont::ArrayHandle<Id> Kept = {};
  /// Of a side set: the elements whose front (1) or back (2) is in it, but has no cell.
  std::vector<std::pair<Int32, UInt8>> ShellFaces = {};
  /// What its cells lack of the file's elements.
  std::string Unread = {};
};

/// The parts of one file, each made when it is first asked for. They count from 0.
class ExodusMesh {
public:
  /// Without solids, the faces of shells would cover the model a second time, so they get no cells.
  ExodusMesh(const NetCdfFile& file, bool hasSolids);

  const ExodusPart& GetBlock(const NetCdfFile& file, Id block);
  const ExodusPart& GetSideSet(const NetCdfFile& file, Id set);
  const ExodusPart& GetNodeSet(const NetCdfFile& file, Id set);

  Id GetNodeCount() const { return nodeCount_; }
  /// The first element of each block, and then the count of all.
  const std::vector<Id>& GetFirstElements() const { return firsts_; }
  Id FindBlockOf(Id element) const;
  /// Frees what only the making of parts needs.
  void DropElements() { elements_.clear(); }

private:
  /// Lists of nodes, or for polyhedra of faces.
  struct Elements {
    std::optional<ExodusType> Type;
    bool ArePolyhedra = false;
    Id Width = 0;
    std::vector<Id> Offsets;
    std::vector<Int32> Items;

    std::span<const Int32> Get(Id element) const;
  };

  const Elements& GetElements(const NetCdfFile& file, Id block);
  const Elements& GetFaces(const NetCdfFile& file);
  /// False if the side gets no cell.
  bool AddSide(const NetCdfFile& file, Int32 element, Int32 side, CellsBuilder& cells);

  Id nodeCount_;
  bool hasSolids_;
  PartMaker maker_;
  std::vector<Id> firsts_ = {0};
  /// The faces of polyhedra are at -1.
  std::map<Id, Elements> elements_;
  std::map<Id, ExodusPart> blocks_, sideSets_, nodeSets_;
};

}  // namespace vizlet::converters::detail
