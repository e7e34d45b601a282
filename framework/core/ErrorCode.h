#pragma once

#include <vizlet/core/Types.h>

namespace vizlet {

/// How a function on the execution side ended, since nothing can be thrown there.
enum class ErrorCode {
  Success,
  InvalidShapeId,
  InvalidNumberOfPoints,
  InvalidCellMetric,
  WrongShapeIdForTagType,
  InvalidPointId,
  InvalidEdgeId,
  InvalidFaceId,
  SolutionDidNotConverge,
  MatrixFactorizationFailed,
  DegenerateCellDetected,
  MalformedCellDetected,
  OperationOnEmptyCell,
  CellNotFound,
  InvalidNumberOfIndices,
  Unsupported,
  UnknownError,
  NeedsPolyhedronFaces
};

/// The code's name in words, ready for `RaiseError`.
VIZLET_EXEC constexpr const char* ErrorString(ErrorCode code) {
  // clang-format off
  switch (code) {
    case ErrorCode::Success: return "Success";
    case ErrorCode::InvalidShapeId: return "Invalid shape id";
    case ErrorCode::InvalidNumberOfPoints: return "Invalid number of points";
    case ErrorCode::InvalidCellMetric: return "Invalid cell metric";
    case ErrorCode::WrongShapeIdForTagType: return "Wrong shape id for tag type";
    case ErrorCode::InvalidPointId: return "Invalid point id";
    case ErrorCode::InvalidEdgeId: return "Invalid edge id";
    case ErrorCode::InvalidFaceId: return "Invalid face id";
    case ErrorCode::SolutionDidNotConverge: return "Solution did not converge";
    case ErrorCode::MatrixFactorizationFailed: return "Matrix factorization failed";
    case ErrorCode::DegenerateCellDetected: return "Degenerate cell detected";
    case ErrorCode::MalformedCellDetected: return "Malformed cell detected";
    case ErrorCode::OperationOnEmptyCell: return "Operation on empty cell";
    case ErrorCode::CellNotFound: return "Cell not found";
    case ErrorCode::InvalidNumberOfIndices: return "Invalid number of indices";
    case ErrorCode::Unsupported: return "Unsupported operation";
    case ErrorCode::NeedsPolyhedronFaces:
      return "A polyhedron's edges and faces do not follow from its shape; take a CellEdgesIn argument, or CellParts";
    default: return "Unknown error";
  }
  // clang-format on
}

}  // namespace vizlet

/// Returns the call's code from the function around it, unless it is `Success`.
#define VIZLET_RETURN_ON_ERROR(...)                                                                       \
  do {                                                                                                    \
    if (const ::vizlet::ErrorCode vizletCode = (__VA_ARGS__); vizletCode != ::vizlet::ErrorCode::Success) \
      return vizletCode;                                                                                  \
  } while (false)
