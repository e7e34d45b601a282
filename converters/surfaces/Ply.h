#pragma once

#include <array>

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// The older name of each `ScalarType`, in order; the newer ones are ours. PLY has no 64-bit integers.
inline constexpr std::string_view PlyTypeNames[] = {"char", "uchar", "short", "ushort", "int",
                                                    "uint", "",      "",      "float",  "double"};

/// Starts a comment that names a part of the mesh: `comment part: solid 0 inlet`.
inline constexpr std::string_view PlyPartComment = "part:";

/// Properties that are the components of one field, which has the name that VTK gives it.
struct PlyGroup {
  const char* Name;
  FieldRole Role;
  IdComponent Components;
  std::array<std::string_view, 4> Properties;
};
inline constexpr PlyGroup PlyNormals{"Normals", FieldRole::Normals, 3, {"nx", "ny", "nz"}};
inline constexpr PlyGroup PlyTexture{"TCoords", FieldRole::TextureCoordinates, 2, {"u", "v"}};
inline constexpr PlyGroup PlyRgba{"RGBA", FieldRole::Scalars, 4, {"red", "green", "blue", "alpha"}};
inline constexpr PlyGroup PlyRgb{"RGB", FieldRole::Scalars, 3, {"red", "green", "blue"}};
inline constexpr PlyGroup PlyGroups[] = {
    PlyNormals,
    PlyTexture,
    PlyRgba,
    PlyRgb,
    {"TCoords", FieldRole::TextureCoordinates, 2, {"texture_u", "texture_v"}},
    {"TCoords", FieldRole::TextureCoordinates, 2, {"s", "t"}},
    {"RGB", FieldRole::Scalars, 3, {"diffuse_red", "diffuse_green", "diffuse_blue"}}};

}  // namespace vizlet::converters::detail
