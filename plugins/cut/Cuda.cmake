set(cuda_sources
  plugin.cpp
  clip/Clip.cpp clip/ClipByTable.cpp clip/ClipMesh.cpp
  common/Cells.cpp common/Distance.cpp
  contour/Assemble.cpp contour/Contour.cpp contour/CutCells.cpp contour/CutFaces.cpp contour/CutGrid.cpp
  contour/CutSolids.cpp contour/FindLevel.cpp contour/Normals.cpp contour/Orient.cpp contour/Slice.cpp
  contour/Tidy.cpp
  select/Threshold.cpp
  surface/AssembleFacets.cpp surface/DropSharedFacets.cpp surface/ListFacets.cpp surface/MarkSkinPoints.cpp
  surface/OpposedFacets.cpp surface/Surface.cpp)

# These derive tables, and cut the cells that have none.
set(host_sources
  clip/BoundaryCells.cpp clip/Cases.cpp clip/ClipByParts.cpp clip/ClipSolid.cpp
  contour/AlongFaces.cpp contour/CaseTable.cpp contour/CutFace.cpp contour/CutParts.cpp contour/CutSolid.cpp
  contour/Model.cpp contour/Parts.cpp contour/Uncovered.cpp
  curved/CurvedCut.cpp curved/Filling.cpp curved/KeepTypes.cpp curved/Refine.cpp curved/Thin.cpp
  surface/ShowDuplicates.cpp
  surface/contact/ApplyVerdicts.cpp surface/contact/BentJoints.cpp surface/contact/Contact.cpp
  surface/contact/Faces.cpp surface/contact/HideCovered.cpp surface/contact/JudgeFaces.cpp
  surface/contact/Shadow.cpp)
