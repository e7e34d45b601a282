vizlet_add_format_module(openfoam LIBRARIES vizlet_vtk_reading ZLIB::ZLIB)
