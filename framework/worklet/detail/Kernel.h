#pragma once

#include <vizlet/exec/ConnectivityStructured.h>
#include <vizlet/worklet/Mask.h>
#include <vizlet/worklet/detail/Pack.h>
#include <vizlet/worklet/detail/Signature.h>

namespace vizlet::worklet::detail {

/// The arrays of a worklet's scatter and mask, on the device.
template <typename Scatter, typename Mask>
struct IndexMaps {
  decltype(std::declval<const Scatter&>().GetOutputToInputMap(Id{}).ReadPortal()) OutputToInput;
  decltype(std::declval<const Scatter&>().GetVisitArray(Id{}).ReadPortal()) Visits;
  decltype(std::declval<const Mask&>().GetThreadToOutputMap(Id{}).ReadPortal()) ThreadToOutput;
};

template <typename Tag>
concept HasPartner = requires {
  typename Tag::PartnerTag;
};

/// What an execution tag fetches from, where its argument is an `Object`.
template <typename KernelType, typename Tag, typename Object>
struct FetchedObject {
  using type = Object;
};
template <typename KernelType, HasPartner Tag, typename Object>
struct FetchedObject<KernelType, Tag, Object> {
  using type = exec::arg::WithPartner<Object, typename KernelType::template FetchOf<typename Tag::PartnerTag>,
                                      typename KernelType::template ObjectOf<typename Tag::PartnerTag>>;
};

/// A worklet with its execution objects: all that a device needs. `Objects` starts with the device.
template <typename WorkletType, typename... Objects>
struct Kernel {
  using Scatter = typename WorkletType::ScatterType;
  using Mask = typename WorkletType::MaskType;
  using ResultTag = typename ExecutionSignature<WorkletType>::ResultTag;
  using ParameterTags = typename ExecutionSignature<WorkletType>::ParameterTags;
  template <typename Tag>
  using ObjectOf = typename FetchedObject<Kernel, Tag, ListAt<List<Objects...>, Tag::INDEX>>::type;
  template <typename Tag>
  using FetchOf = exec::arg::Fetch<typename ControlTagAt<WorkletType, Tag::INDEX>::FetchTag,
                                   typename Tag::AspectTag, ObjectOf<Tag>>;

  WorkletType Worklet;
  IndexMaps<Scatter, Mask> Maps;
  Pack<Objects...> Arguments;

  template <typename Tag>
  VIZLET_EXEC decltype(auto) GetObject() const {
    const auto& own = Get<static_cast<std::size_t>(Tag::INDEX)>(Arguments);
    if constexpr (HasPartner<Tag>) {
      return ObjectOf<Tag>{own, GetObject<typename Tag::PartnerTag>()};
    } else {
      return own;
    }
  }

  VIZLET_EXEC auto GetThreadIndices(Id thread) const {
    return Worklet.GetThreadIndices(thread, Maps.OutputToInput, Maps.Visits, Maps.ThreadToOutput,
                                    GetObject<typename WorkletType::InputDomain>());
  }

  /// Starts loading a later run's part of the input domain, if that knows how.
  VIZLET_EXEC void Prefetch([[maybe_unused]] Id thread) const {
    if constexpr (const auto& domain = GetObject<typename WorkletType::InputDomain>();
                  requires { domain.Prefetch(thread); }) {
      domain.Prefetch(Maps.OutputToInput.Get(Maps.ThreadToOutput.Get(thread)));
    }
  }

  /// One run of the worklet: load, call, store.
  VIZLET_EXEC void Run(const auto& indices) const { Load(indices, ParameterTags{}); }

  /// Calls `visit(indices)` for each thread in `[begin, end)`. `range` is the input domain's.
  template <typename Range, typename Visit>
  void ForEachThread(Id begin, Id end, const Range& range, const Visit& visit) const {
    const auto& domain = GetObject<typename WorkletType::InputDomain>();
    if constexpr (std::is_same_v<Range, Id3> && std::is_same_v<Scatter, ScatterIdentity> &&
                  std::is_same_v<Mask, MaskNone> && requires {
                    Worklet.GetThreadIndices(begin, range, Maps.OutputToInput, Maps.Visits,
                                             Maps.ThreadToOutput, domain);
                  }) {
      for (Id3 row = exec::LogicalIndex(begin, range); begin < end;
           row = row[1] + 1 < range[1] ? Id3(0, row[1] + 1, row[2]) : Id3(0, 0, row[2] + 1)) {
        const Id count = range[0] - row[0] < end - begin ? range[0] - row[0] : end - begin;
        for (Id i = 0; i < count; ++i) {
          visit(Worklet.GetThreadIndices(begin + i, Id3(row[0] + i, row[1], row[2]), Maps.OutputToInput,
                                         Maps.Visits, Maps.ThreadToOutput, domain));
        }
        begin += count;
      }
    } else {
      for (Id thread = begin; thread < end; ++thread) visit(GetThreadIndices(thread));
    }
  }

private:
  template <typename... Tags>
  VIZLET_EXEC void Load([[maybe_unused]] const auto& indices, List<Tags...> tags) const {
    Call(indices, tags, FetchOf<Tags>{}.Load(indices, GetObject<Tags>())...);
  }

  template <typename... Tags>
  VIZLET_EXEC void Call([[maybe_unused]] const auto& indices, List<Tags...>, auto&&... values) const {
    if constexpr (std::is_void_v<ResultTag>) {
      Worklet(values...);
      (FetchOf<Tags>{}.Store(indices, GetObject<Tags>(), values), ...);
    } else {
      // The result is stored last, so that it counts where it goes to an argument that is a parameter too.
      const auto result = Worklet(values...);
      (FetchOf<Tags>{}.Store(indices, GetObject<Tags>(), values), ...);
      FetchOf<ResultTag>{}.Store(indices, GetObject<ResultTag>(), result);
    }
  }
};

/// The worklet as its kernel holds it. viskores/ThreadIndicesBasic3D.h has the one exception.
template <typename Worklet, typename Domain>
struct KernelWorklet {
  using type = Worklet;
};

template <typename Worklet, typename Device, typename Tags, typename... Arguments>
struct KernelType;
template <typename Worklet, typename Device, typename... Tags, typename... Arguments>
struct KernelType<Worklet, Device, List<Tags...>, Arguments...> {
  using Domain = ListAt<List<Arguments...>, Worklet::InputDomain::INDEX - 1>;
  using type = Kernel<typename KernelWorklet<Worklet, Domain>::type, KernelDevice<Worklet, Device>,
                      typename TransportFor<Tags, Arguments, Device>::ExecObjectType...>;
};

/// The kernel that runs a worklet on these arguments.
template <typename Worklet, typename Device, typename... Arguments>
using KernelFor = typename KernelType<Worklet, Device, ControlTags<Worklet>, Arguments...>::type;

}  // namespace vizlet::worklet::detail
