# `cpack -G DEB`, in the build folder, makes one package of all that is installed.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Vizlet team")
set(CPACK_PACKAGE_DESCRIPTION
  "A window and a command line that open, filter and convert VTK data,\nand the C++20 framework in which their filters are written as plugins.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# What the programs start or load, beside the libraries that they link.
set(needs cmake g++ ninja-build)
if(VIZLET_WITH_MPI)
  list(APPEND needs openmpi-bin)
endif()
if(VIZLET_BUILD_GUI)
  list(APPEND needs fonts-dejavu-core libgl1-mesa-dri xvfb)
endif()
if(VIZLET_BUILD_PYTHON)
  list(APPEND needs python3 python3-numpy)
endif()
list(JOIN needs ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bash-completion, ffmpeg, shared-mime-info")

include(CPack)
