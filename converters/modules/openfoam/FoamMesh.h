#pragma once

#include "converters/modules/common/FaceCells.h"
#include "converters/modules/openfoam/FoamFile.h"

namespace vizlet::converters::detail {

/// An entry of a mesh's `boundary` file.
struct FoamPatch {
  std::string Name;
  std::string Type;
  std::vector<std::string> Groups;
  /// The patch of the whole case that its faces belong to; empty for the faces between subdomains.
  std::string Whole;
  /// The subdomain on its other side, or -1.
  Id Neighbour;
  Id Start;
  Id Count;
};

std::vector<FoamPatch> ReadFoamPatches(const FoamPath& boundary);

/// The `polyMesh` folders that hold a mesh's files at some time.
struct FoamMeshPlaces {
  FoamPath Points;
  FoamPath Faces;
  FoamPath Boundary;
};

/// The checked contents of a mesh's `faces`, `owner` and `neighbour`.
struct FoamFaceLists {
  FoamFaceLists(const FoamPath& folder, Id pointCount);

  MeshFaces Faces;
  Id Cells = 0;
  /// What `Faces` refers to.
  std::array<cont::ArrayHandle<Int32>, 4> Arrays;
};

/// A patch with points of its own.
struct FoamSurface {
  FoamPatch Patch;
  Lists Faces;
  /// Each of its points in the volume, and the cell behind each face.
  cont::ArrayHandle<Id> Points;
  cont::ArrayHandle<Id> Cells;
  DataSet Mesh;
};

/// The mesh of one region of one subdomain, without fields.
struct FoamMesh {
  /// Reads the files that are not those that it has.
  void Update(const FoamMeshPlaces& places);

  DataSet Volume;
  /// The patches that have faces and are a part of the whole case's.
  std::vector<FoamSurface> Surfaces;
  /// The highest subdomain that it touches, or -1.
  Id LastNeighbour = -1;
  FoamMeshPlaces Places;
  /// The flags of its zones once they have been read, and the notes on those that have none.
  std::optional<std::vector<Field>> Zones;
  std::vector<std::string> UnreadZones;
  /// Kept only for particles, which are placed by faces.
  std::optional<FoamFaceLists> FaceLists;
};

}  // namespace vizlet::converters::detail
