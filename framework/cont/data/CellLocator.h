#pragma once

#include <memory>

#include <vizlet/cont/data/CoordinateSystem.h>
#include <vizlet/cont/data/UnknownCellSet.h>
#include <vizlet/exec/CellLocator.h>

namespace vizlet::cont {

/// Lets a worklet, which takes it as an `ExecObject`, find the cell at a place in any mesh of linear
/// cells. Uniform and rectilinear grids need no search structure; other meshes get two levels of bins.
/// Copies share what was built.
class VIZLET_EXPORT CellLocatorGeneral : public ExecutionObjectBase {
public:
  using ExecObjType = exec::CellLocator;
  using LastCell = exec::CellLocator::LastCell;

  CellLocatorGeneral();

  const UnknownCellSet& GetCellSet() const { return cells_; }
  void SetCellSet(const UnknownCellSet& cells);
  const CoordinateSystem& GetCoordinates() const { return coordinates_; }
  void SetCoordinates(const CoordinateSystem& coordinates);
  void SetCoordinates(const UnknownArrayHandle& points) { SetCoordinates({"coords", points}); }

  /// Builds the search structure now, instead of at its first use. Throws `ErrorBadValue` if the cells
  /// and coordinates do not belong together, or there are strips, polyhedra or curved cells.
  void Update() const;

  exec::CellLocator PrepareForExecution(DeviceAdapterId device, Token& token) const;

protected:
  /// A locator that throws `ErrorBadType` for anything but a grid of this kind.
  explicit CellLocatorGeneral(CoordinatesKind required);

private:
  struct Built;

  bool IsGrid() const;

  UnknownCellSet cells_;
  CoordinateSystem coordinates_;
  CoordinatesKind required_;
  std::shared_ptr<Built> built_;
};

/// The locator for uniform grids only, rotated or not.
struct CellLocatorUniformGrid : CellLocatorGeneral {
  CellLocatorUniformGrid() : CellLocatorGeneral(CoordinatesKind::Uniform) {}
};

/// The locator for rectilinear grids only.
struct CellLocatorRectilinearGrid : CellLocatorGeneral {
  CellLocatorRectilinearGrid() : CellLocatorGeneral(CoordinatesKind::Rectilinear) {}
};

/// Viskores' other locators are all the general one. Their tuning is taken and has no effect, since
/// the bins size themselves to the mesh.
struct CellLocatorTwoLevel : CellLocatorGeneral {
  void SetDensityL1(FloatDefault) {}
  void SetDensityL2(FloatDefault) {}
};
struct CellLocatorUniformBins : CellLocatorGeneral {
  void SetDims(const Id3&) {}
};
struct CellLocatorBoundingIntervalHierarchy : CellLocatorGeneral {
  explicit CellLocatorBoundingIntervalHierarchy(IdComponent = 0, IdComponent = 0) {}
  void SetNumberOfSplittingPlanes(IdComponent) {}
  void SetMaxLeafSize(IdComponent) {}
};

}  // namespace vizlet::cont
